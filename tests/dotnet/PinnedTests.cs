using System.Runtime.InteropServices;
using static Berm.Tests.Program;

namespace Berm.Tests;

/// <summary>The worlds and the digest of tests/released/scenario.cpp.</summary>
internal static class PinnedTests
{
    public static void ReleasedFilesGiveTheirHashesAndDigests()
    {
        foreach (string[] pinned in Lines())
        {
            using World world = World.FromStream(File.OpenRead(Path.Combine(Released, pinned[0] + ".berm")));
            Equal((world.Hash(), DigestOf(world)), (pinned[1], pinned[2]));
        }
    }

    public static void WorldsThatAreMadeHereGiveTheirsAndAreSaved()
    {
        foreach (string[] pinned in Lines())
        {
            using World world = Make(pinned[0]);
            Equal((world.Hash(), DigestOf(world)), (pinned[3], pinned[4]));
            world.SaveAs(Path.Combine(Pinned, pinned[0] + ".berm"));
        }
    }

    private static string[][] Lines()
    {
        string[][] lines = [.. File.ReadLines(Path.Combine(Pinned, "pinned.txt")).Select(line => line.Split())];
        Equal(lines.Length, 4);
        return lines;
    }

    private static World Make(string name)
    {
        Edit every = Edit.Decode(File.ReadAllBytes(Path.Combine(Pinned, "every.edits")));
        (World world, Edit edit) = name switch
        {
            "hills" => (World.Create(name, 7, 1, true), every),
            "alpine" => (World.Create(name, 7, 0.7, true), new Sea { Level = 600 }),
            "rooms" => (World.Create(name, 7, 2, true), new PaintLayer { Name = "moss" }),
            _ => (Sampled(), every),
        };
        world.Apply(edit);
        return world;
    }

    private static World Sampled()
    {
        int[] heights = [.. from y in Enumerable.Range(0, 66)
                            from x in Enumerable.Range(0, 90)
                            select x + y < 6 ? World.NoData : 95_000 + (x * (90 - x) * 9) + (y * 50) + (x * y % 7 * 40)];
        return World.FromSamples(new(heights, 90, 66)
        {
            Origin = (-0.25, 0.5),
            SampleSpacing = 3,
            Spacing = 1.25,
            Crs = "EPSG:32632",
            Recipe = """{"layers": [{"kind": "noise", "wavelength": 20, "amplitude": 0.3, "octaves": 2}]}""",
        });
    }

    private static string DigestOf(World world)
    {
        ulong state = 0xCBF29CE484222325;
        void Add<T>(params T[] values) where T : struct
        {
            foreach (byte each in MemoryMarshal.AsBytes(values.AsSpan())) state = (state ^ each) * 0x100000001B3;
        }

        using Snapshot ground = world.Snapshot();
        foreach (int level in (int[])[0, 1, 4])
        {
            var window = new PostWindow(-2, -2, (260 >> level) + 3, (196 >> level) + 3, level);
            int posts = window.Width * window.Height;
            var (heights, classes, paint, holes) = (new int[posts], new GroundClass[posts], new PaintMix[posts], new byte[posts]);
            foreach (Surface surface in Enum.GetValues<Surface>())
            {
                using Snapshot own = world.Snapshot(surface);
                own.ReadHeights(window, heights);
                Add(heights);
            }
            ground.ReadClasses(window, classes);
            ground.ReadPaint(window, paint);
            ground.ReadHoles(window, holes);
            Add(classes);
            Add(paint);
            Add(holes);
        }
        for (int i = 0; i < 100; ++i)
        {
            var at = new Vec2(20 + (i * 2.1), 170 - (i * 1.3));
            Add(ground.Height(at) ?? 0, ground.Sample(at)?.Slope ?? 0, ground.Raycast(new((at.X, at.Y, 300), (0.03, 0.02, -1), 400))?.Distance ?? 0);
        }
        foreach (FeatureInfo feature in ground.Features())
        {
            Quantities moved = ground.Quantities(feature.Name);
            Add(feature.Length, moved.CutM3, moved.FillM3, moved.HoleCells);
        }
        foreach (Instance instance in ground.Instances(new((0, 0), (256, 192))))
        {
            Add(instance.Id, instance.Hidden is Visibility.Visible or Visibility.HiddenWater ? 9 : (ulong)instance.Hidden - 1);
            Add(instance.Position, instance.Forward, instance.Up, instance.Scale);
        }
        BlockSummary blocks = ground.BlockSummary();
        Add(blocks.Count, blocks.Centroid.X, blocks.Centroid.Y, blocks.Centroid.Z);
        return $"{state:x}";
    }
}
