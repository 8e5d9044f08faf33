using static Berm.Calls;

namespace Berm;

// Heights and rays. Those that fill a span allocate nothing.
public sealed unsafe partial class Snapshot
{
    /// <summary>In metres; null where there is no data.</summary>
    public double? Height(Vec2 point)
    {
        double height;
        Check(Native.berm_snapshot_heights(Handle, &point, 1, &height));
        return double.IsNaN(height) ? null : height;
    }

    /// <summary>Several times faster than one at a time. NaN where there is no data.</summary>
    public void Heights(ReadOnlySpan<Vec2> points, Span<double> heights)
    {
        fixed (Vec2* first = points)
        fixed (double* answers = heights)
            Check(Native.berm_snapshot_heights(Handle, first, Count(points.Length, heights.Length), answers));
    }

    /// <summary>The height, normal, slope and materials; null where there is no data.</summary>
    public Sample? Sample(Vec2 point)
    {
        Sample sample;
        Check(Native.berm_snapshot_samples(Handle, &point, 1, Sized(&sample)));
        return sample.HasData ? sample : null;
    }

    public void Samples(ReadOnlySpan<Vec2> points, Span<Sample> samples)
    {
        fixed (Vec2* first = points)
        fixed (Sample* answers = samples)
            Check(Native.berm_snapshot_samples(Handle, first, Count(points.Length, samples.Length), Sized(answers)));
    }

    /// <summary>The best height that tiles in memory give. It never waits.</summary>
    public Estimate Estimate(Vec2 point)
    {
        Estimate answer;
        Check(Native.berm_snapshot_estimate(Handle, point, Sized(&answer)));
        return answer;
    }

    /// <summary>Nearness to the layout's zones, and the biome.</summary>
    public Context Context(Vec2 point)
    {
        Context answer;
        Check(Native.berm_snapshot_context(Handle, point, Sized(&answer)));
        return answer;
    }

    public AreaSummary Summarise(Area area)
    {
        AreaSummary answer;
        Check(Native.berm_snapshot_summarise(Handle, area, Sized(&answer)));
        return answer;
    }

    /// <summary>Makes an area's tiles ahead of queries.</summary>
    public void Load(Area area, int level = 0) => Check(Native.berm_snapshot_load(Handle, area, level));

    /// <summary>In millimetres, or <see cref="World.NoData"/>: from west to east, and then from south to north.</summary>
    public void ReadHeights(PostWindow window, Span<int> values)
    {
        nuint count;
        fixed (int* first = values)
            Check(Native.berm_snapshot_read_heights(Handle, &window, first, (nuint)values.Length, &count));
    }

    /// <summary>Of the cell to the north-east of each post.</summary>
    public void ReadClasses(PostWindow window, Span<GroundClass> values)
    {
        nuint count;
        fixed (GroundClass* first = values)
            Check(Native.berm_snapshot_read_classes(Handle, &window, first, (nuint)values.Length, &count));
    }

    /// <summary>The four strongest layers on each post.</summary>
    public void ReadPaint(PostWindow window, Span<PaintMix> values)
    {
        nuint count;
        fixed (PaintMix* first = values)
            Check(Native.berm_snapshot_read_paint(Handle, &window, first, (nuint)values.Length, &count));
    }

    /// <summary>What the ground looks like at each post, by the indices of <c>Names.GroundMaterials</c>.</summary>
    public void ReadMaterials(PostWindow window, Span<MaterialMix> values)
    {
        nuint count;
        fixed (MaterialMix* first = values)
            Check(Native.berm_snapshot_read_materials(Handle, &window, first, (nuint)values.Length, &count));
    }

    /// <summary>1 where the cell to the north-east of a post is a hole.</summary>
    public void ReadHoles(PostWindow window, Span<byte> values)
    {
        nuint count;
        fixed (byte* first = values)
            Check(Native.berm_snapshot_read_holes(Handle, &window, first, (nuint)values.Length, &count));
    }

    /// <summary>The depths of one extension's cover, in millimetres.</summary>
    public void ReadCover(string extension, PostWindow window, Span<int> values)
    {
        nuint count;
        fixed (int* first = values)
            Check(Native.berm_snapshot_read_cover(Handle, Utf8.Of(extension), &window, first, (nuint)values.Length, &count));
    }

    /// <summary>Where a ray first meets the ground, if it does.</summary>
    public Hit? Raycast(RayQuery ray)
    {
        Hit hit;
        Check(Native.berm_snapshot_raycasts(Handle, &ray, 1, Sized(&hit)));
        return hit.IsHit ? hit : null;
    }

    /// <summary>The same for many rays, on the world's threads.</summary>
    public void Raycasts(ReadOnlySpan<RayQuery> rays, Span<Hit> hits)
    {
        fixed (RayQuery* first = rays)
        fixed (Hit* answers = hits)
            Check(Native.berm_snapshot_raycasts(Handle, first, Count(rays.Length, hits.Length), Sized(answers)));
    }

    /// <summary>This meets structures, blocks and water too.</summary>
    public SceneHit? RaycastScene(RayQuery ray, Meet filter = Meet.Solids) => RaycastsScene([ray], filter)[0];

    public SceneHit?[] RaycastsScene(ReadOnlySpan<RayQuery> rays, Meet filter = Meet.Solids)
    {
        fixed (RayQuery* pinned = rays)
        {
            RayQuery* first = pinned;
            var count = (nuint)rays.Length;
            return Lent.All(ReadHit, (take, user) => Native.berm_snapshot_raycasts_scene(Handle, first, count, filter, take, user));
        }
    }

    /// <summary>What a wheel or a foot stands on, on a deck or in a tunnel too.</summary>
    public SceneHit? Floor(Vec3 point, Meet filter = Meet.Solids, double stepUp = 0.5) => Floors([point], filter, stepUp)[0];

    public SceneHit?[] Floors(ReadOnlySpan<Vec3> points, Meet filter = Meet.Solids, double stepUp = 0.5)
    {
        fixed (Vec3* pinned = points)
        {
            Vec3* first = pinned;
            var count = (nuint)points.Length;
            return Lent.All(ReadHit, (take, user) => Native.berm_snapshot_floors(Handle, first, count, filter, stepUp, take, user));
        }
    }

    /// <summary>Whether the ground leaves the line between two points clear.</summary>
    public bool Visible(Vec3 from, Vec3 to)
    {
        byte isVisible;
        Check(Native.berm_snapshot_visible(Handle, from, to, &isVisible));
        return isVisible != 0;
    }

    private static SceneHit? ReadHit(IntPtr at) => ((Native.SceneHit*)at)->Hit != 0 ? new((Native.SceneHit*)at) : null;
}
