using System.Globalization;
using static Berm.Tests.Program;

namespace Berm.Tests;

internal static class EditTests
{
    public static void TypedEditsAreTheirJsonInAnyCulture()
    {
        CultureInfo.CurrentCulture = (CultureInfo)CultureInfo.InvariantCulture.Clone();
        CultureInfo.CurrentCulture.NumberFormat.NumberDecimalSeparator = ",";
        CultureInfo.CurrentCulture.NumberFormat.NegativeSign = "\u2212";
        using World typed = World.Create(), written = World.Create();
        var road = new Corridor
        {
            Name = "\"Ö\"\\路",
            Running = CorridorRunning.Road,
            HalfWidth = (3.5, 4.25),
            Points = { (0, 0), new Corner { At = new Vec2(150, -0.1), Radius = 40 }, new Vec3(200, 90, 3) },
            Profile = new() { MaxGrade = 0.1 },
            Spans = new Span[] { new() { Kind = SpanKind.Tunnel, From = 20, To = 60, Entry = null } },
        };
        Equal(road.Levels.Count, 0);
        typed.Apply([road,
            new Blocks { From = (-1, 0, 9), To = (1, 1, 9), Type = "stone" },
            new InstanceType { Name = "mast", Mode = InstanceTypeMode.HideOnly },
            new Sea { Level = -2 },
            new Sea { Level = null }]);
        written.Apply(Edit.FromJson("""
            [{"op": "corridor", "name": "\"Ö\"\\路", "running": "road", "half_width": [3.5, 4.25],
              "points": [[0, 0], {"at": [150, -0.1], "radius": 40}, [200, 90, 3]], "profile": {"max_grade": 0.1},
              "spans": [{"kind": "tunnel", "from": 20, "to": 60, "entry": null}]},
             {"op": "blocks", "from": [-1, 0, 9], "to": [1, 1, 9], "type": "stone"},
             {"op": "instance_type", "name": "mast", "mode": "hide_only"}]
            """));
        Equal(typed.Hash(), written.Hash());
        using Snapshot ground = typed.Snapshot();
        Equal(ground.Features()[0].Name, road.Name);
        Equal(typed.Apply(Edit.FromJson(ground.FeatureJson(road.Name))).Changed, false);
    }

    public static void ARefusalNamesItsEditAndChangesNothing()
    {
        using World world = Cutting();
        string before = world.Hash();
        var hill = new Raise { At = (0, 50), Radius = 9, Amount = 2 };
        Equal(Throws<BermException>(() => world.Apply([hill, new Remove { Name = "lane" }]), "edit 2").Code, ErrorCode.NotFound);
        Throws<BermException>(() => world.Apply(new Raise { At = (0, 0), Amount = 1 }), "radius");
        Throws<BermException>(() => world.Apply(new Sea { Level = double.NaN }), "level");
        Throws<ArgumentException>(() => world.Apply(hill, label: "a\0b"), "zero");
        Throws<ArgumentException>(() => world.Apply(new SetPosts(new(0, 0, 9, 9, 0)) { HeightsMm = new int[80] }), "81");
        Equal(world.Hash(), before);
    }

    public static void ArraysAreEditsToo()
    {
        using World world = Cutting();
        Applied applied = world.Apply([
            new SetPosts(new(0, 50, 2, 1, 0)) { HeightsMm = (int[])[11_000, 12_000], Extension = "snow", CoverMm = (int[])[0, 300] },
            new StampHeights((int[])[500, 500, 500, 500], 2, 2) { At = (0, 100) },
            new InstanceType { Name = "mast", Kind = InstanceTypeKind.Mesh },
            new PlaceMany("mast", [new() { At = (5, 60) }, new() { At = (6, 60), Offset = 2 }]),
            new Atlas("sheet", (byte[])[1, 2, 3, 255], 1, 1) { TileSize = 1 },
            new SetTextures("cut", 1, 1) { Albedo = (byte[])[0, 255, 0, 255] },
            new PlaceBlocks(["stone", "#c08040"], new PlacedBlock[] { new((0, 70, 20), 1, 0) })]);
        using Snapshot ground = world.Snapshot();
        Near(ground.Height((1, 50)), 12);
        Near(ground.Height((0, 100)), 10.5);
        Near(ground.Instance(applied.Placed[1]).Position.Z, 12);
        Equal(ground.Names(Names.BlockTypes)[ground.Block((0, 70, 20)).Type], "#c08040");
        Equal(Convert.ToHexString(ground.BlockTexture(1, 0)), "010203FF");
        byte[] art = [];
        Look.ArtTexture(ground, image => art = image.Rgba.ToArray());
        Equal(Convert.ToHexString(art, 0, 3), "00FF00");
        var shown = new MaterialMix[1];
        ground.ReadMaterials(new(100, 8, 1, 1, 0), shown);
        Equal(ground.Names(Names.GroundMaterials)[shown[0].Materials[0]], "cut");
        using Snapshot wet = ground.With(new River { Name = "brook", Points = [(-90, 100, 9), (-90, 200, 8)] });
        Equal(wet.Flow((-90, 150))?.River, "brook");
        Equal(wet.Flow((-50, 150))?.River, null);
        int[] cover = new int[2];
        ground.ReadCover("snow", new(0, 50, 2, 1, 0), cover);
        Equal(cover[1], 300);

        world.Apply(new Erase { Ids = { applied.Placed[0] } });
        using Snapshot later = world.Snapshot();
        Equal(later.InstanceChanges(ground).Erased.Single(), applied.Placed[0]);
    }

    public static void StepsAreUndoneRevertedAndJournalled()
    {
        using World world = Cutting();
        string before = world.Hash();
        ulong sequence = 0;
        Equal(world.ChangesSince(ref sequence, Changed.Features).Length > 0, true);
        world.BeginStroke("mound", "Zoë");
        for (int dab = 0; dab < 3; ++dab) world.Apply(new Raise { At = (0, 300), Radius = 5, Amount = 1 });
        world.EndStroke();
        Equal(world.ChangesSince(ref sequence).All(change => change.Area.Min.Y > 200), true);
        Step step = world.Steps()[0];
        Equal((step.Label, step.Author, world.StepsOverlapping(step.Id).Length), ("mound", "Zoë", 0));
        world.Undo();
        Equal((world.Hash(), world.History().Redo.Single()), (before, "mound"));
        world.Redo();
        world.Revert(step.Id);
        Equal(world.Hash(), before);
    }

    public static void AnEditIsCancelledAndItsWarningsAreLogged()
    {
        List<string> lines = [];
        using World world = Cutting(new() { Log = lines.Add });
        string before = world.Hash();
        using var cancellation = new CancellationTokenSource();
        using (new ProgressScope(_ => cancellation.Cancel(), cancellation.Token))
            Throws<OperationCanceledException>(() => world.Apply(new Raise { At = (0, 0), Radius = 300, Amount = 1 }));
        using (new ProgressScope(_ => world.Undo()))
            Throws<InvalidOperationException>(() => world.Apply(new Raise { At = (0, 0), Radius = 300, Amount = 1 }), "own callback");
        Equal(world.Hash(), before);

        world.Apply([new InstanceType { Name = "cow", Kind = InstanceTypeKind.Actor }, new Place { Type = "cow", At = (9, 90) }]);
        Applied applied = world.Apply(new Hole { At = (9, 90), Radius = 3 });
        Equal(applied.StrandedReasons.Single(), Visibility.HiddenHole);
        Equal(lines[^1], applied.Warnings.Single());
    }

    public static void AClientPredictsAndIsRepaired()
    {
        using World server = Cutting(), replica = World.FromBytes(server.ToBytes());
        using Snapshot shipped = server.Snapshot();
        ulong sequence = shipped.Info().Sequence;
        var hill = new Raise { At = (0, 90), Radius = 9, Amount = 2 };
        using (var prediction = new Prediction(replica, sequence))
        {
            ulong ticket = prediction.Add(hill);
            using Snapshot shown = prediction.Snapshot();
            Near(shown.Height((0, 90)), 12);
            Edit received = Edit.Decode(Edit.Encode(hill));
            Equal(received.List().Single()!.Contains("raise", StringComparison.Ordinal), true);
            server.Apply(received);
            prediction.TakePatch(server.PatchSince(sequence), ticket);
            Equal((replica.Hash(), (int)prediction.Figures().Pending), (server.Hash(), 0));
        }
        using World loaded = World.LoadGame(shipped, server.SaveGame(shipped));
        Equal(loaded.Hash(), server.Hash());

        replica.Apply(new Remove { Name = "line" });
        using Snapshot drifted = replica.Snapshot(), source = server.Snapshot();
        using var repair = new Repair(drifted);
        while (!repair.IsDone) repair.Take(Repair.Answer(source, repair.Question()));
        replica.ApplyPatch(repair.Patch());
        Equal(replica.Hash(), server.Hash());
    }

    public static void ThreadsTakeTurnsToEdit()
    {
        using World world = Cutting();
        Parallel.For(0, 200, new() { MaxDegreeOfParallelism = 4 }, _ =>
        {
            Equal(world.Apply(new Raise { At = (0, 90), Radius = 4, Amount = 0.01 }).Changed, true);
            using Snapshot own = world.Snapshot();
            Near(own.Height((100, 7)), 6);
        });
        using Snapshot ground = world.Snapshot();
        Near(ground.Height((0, 90)), 12);
    }
}
