using static Berm.Tests.Program;

namespace Berm.Tests;

internal static class QueryTests
{
    public static void ACuttingHasItsGeometry()
    {
        using World world = Cutting();
        using Snapshot ground = world.Snapshot();
        Equal(ground.Sample((100, 7.5))?.GroundClass, GroundClass.Cut);
        Near(ground.Raycast(new((100, 7, 50), (0, 0, -1)))?.Distance, 44);
        Equal(ground.Raycast(new((100, 7, 50), (0, 0, 1))), null);
        Near(ground.Raycast(new() { Origin = (100, 7, 50) })?.Distance, 44);
        Equal(ground.Floor((100, 0, 6))?.Feature, "line");
        Equal(ground.RaycastScene(new((100, 0, 50), (0, 0, -1)), Meet.Ground)?.Kind, HitKind.Ground);
        Equal(ground.Visible((100, 0, 5), (100, 40, 10.5)), false);
        Near(ground.Intervals("line", 50)[1].CutM3, 50 * 6 * (8 + (1.5 * 6)), 10);
        Near(ground.Stations("line", 0.1)[1500].Position.X, 150);
        Near(ground.Locate((30, 9))?.Offset, 9);
        Equal(ground.LinesNear((30, 9), 5).Length, 0);
        Equal(ground.TightestCurve("line").Radius, double.PositiveInfinity);

        using Snapshot preview = ground.With(new Corridor { Name = "lane", Lanes = 2, Points = { (100, -50, 4), (100, 50, 4) } });
        Junction crossing = preview.Junctions().Single();
        Equal((crossing.Kind, crossing.Arms.Length, crossing.Features[1]), (JunctionKind.LevelCrossing, 4, "lane"));
        Equal((preview.Applied().Changed, preview.ChangedFeatures(ground).Single().Running), (true, "road"));
    }

    public static void SpansAreFilledWithoutAllocating()
    {
        using World world = Cutting();
        using Snapshot ground = world.Snapshot();
        ReadOnlySpan<Vec2> points = [(100, 0), (100, 7)];
        Span<double> heights = stackalloc double[2];
        Span<Sample> samples = stackalloc Sample[2];
        Span<Hit> hits = stackalloc Hit[1];
        ReadOnlySpan<RayQuery> rays = [new((100, 0, 9), (0, 0, -1))];
        long before = 0;
        for (int round = 0; round < 2; ++round)
        {
            before = GC.GetAllocatedBytesForCurrentThread();
            ground.Heights(points, heights);
            ground.Samples(points, samples);
            ground.Raycasts(rays, hits);
        }
        Equal(GC.GetAllocatedBytesForCurrentThread(), before);
        Equal((heights[1], samples[1].Height, hits[0].Distance), (6, 6, 5));
        Throws<ArgumentException>(() => ground.Heights(new Vec2[3], new double[2]), "holds 2");
        ground.Samples([], []);
    }

    public static void ADisposedHandleSaysSoAndTheOthersGoOn()
    {
        World world = Cutting();
        Snapshot ground = world.Snapshot();
        world.Dispose();
        world.Dispose();
        Throws<ObjectDisposedException>(world.Undo, "This World has been disposed");
        Near(ground.Height((100, 7)), 6);
        ground.Dispose();
        Throws<ObjectDisposedException>(() => ground.Height((0, 0)), "This Snapshot has been disposed");
    }

    public static void FilesHaveAnyNameAndDamageIsReported()
    {
        string file = Path.Combine(Pinned, "vallée 谷.berm");
        using World world = Cutting();
        world.SaveAs(file);
        Equal(Throws<BermException>(() => World.Create().SaveAs(file), "vallée 谷").Code, ErrorCode.AlreadyExists);
        world.Apply(new Sea { Level = 1 });
        world.Save();
        using (World again = World.Open(file)) Equal((again.Hash(), World.CheckFile(file).Length), (world.Hash(), 0));

        byte[] bytes = world.ToBytes();
        Equal(Throws<BermException>(() => World.FromBytes(bytes.AsMemory(0, bytes.Length / 2))).Code, ErrorCode.Damaged);
        var stream = new MemoryStream("no world"u8.ToArray());
        Throws<BermException>(() => World.FromStream(stream));
        Equal(stream.CanRead, false);
    }
}
