using System.Text;
using static Berm.Calls;

namespace Berm;

// Roads, railways and plates.
public sealed unsafe partial class Snapshot
{
    private delegate Status AreaCall(Area* area, IntPtr take, IntPtr user);

    /// <summary>From the bottom of the stack: all of them, or those that reach an area.</summary>
    public FeatureInfo[] Features(Area? area = null) =>
        In(area, ReadFeature, (at, take, user) => Native.berm_snapshot_features_in(Handle, at, take, user));

    /// <summary>Since another snapshot of the same world. One that was removed has no kind.</summary>
    public FeatureInfo[] ChangedFeatures(Snapshot earlier) =>
        Lent.All(ReadFeature, (take, user) => Native.berm_snapshot_changed_features(Handle, earlier.Handle, take, user));

    /// <summary>The edit that would lay a feature as it stands, for <see cref="Edit.FromJson"/>.</summary>
    public string FeatureJson(string feature) =>
        Encoding.UTF8.GetString(Listed<byte>((buffer, capacity, count) =>
            Native.berm_snapshot_feature_json(Handle, Utf8.Of(feature), buffer, capacity, count)).AsSpan(..^1));

    /// <summary>Its cut and fill.</summary>
    public Quantities Quantities(string feature)
    {
        Quantities answer;
        Check(Native.berm_snapshot_quantities(Handle, Utf8.Of(feature), Sized(&answer)));
        return answer;
    }

    /// <summary>The same for each <paramref name="step"/> metres of a corridor.</summary>
    public Interval[] Intervals(string corridor, double step) =>
        Lent.All(at => *(Interval*)at, (take, user) => Native.berm_snapshot_intervals(Handle, Utf8.Of(corridor), step, take, user));

    public Wall[] Walls(string feature) =>
        Lent.All(at => new Wall((Native.Wall*)at), (take, user) => Native.berm_snapshot_walls(Handle, Utf8.Of(feature), take, user));

    /// <summary>Its long section, every <paramref name="step"/> metres and at its end.</summary>
    public SectionRow[] Stations(string corridor, double step) =>
        Listed<SectionRow>((buffer, capacity, count) =>
            Native.berm_snapshot_stations(Handle, Utf8.Of(corridor), step, buffer, capacity, count));

    public Curve TightestCurve(string corridor)
    {
        Curve answer;
        Check(Native.berm_snapshot_tightest_curve(Handle, Utf8.Of(corridor), Sized(&answer)));
        return answer;
    }

    /// <summary>Where a vehicle stands: on the formation, or on a lane or track, counted from 0 on the left.</summary>
    public LinePose Pose(string corridor, double station, int? lane = null)
    {
        LinePose pose;
        Check(Native.berm_snapshot_poses(Handle, Utf8.Of(corridor), lane ?? -1, &station, 1, Sized(&pose)));
        return pose;
    }

    /// <summary>The same for many, by their distances from the line's start.</summary>
    public void PosesAtDistances(string corridor, ReadOnlySpan<double> distances, Span<LinePose> poses, int? lane = null)
    {
        nuint count = Count(distances.Length, poses.Length);
        fixed (double* first = distances)
        fixed (LinePose* answers = poses)
            Check(Native.berm_snapshot_poses_at_distances(Handle, Utf8.Of(corridor), lane ?? -1, first, count, Sized(answers)));
    }

    /// <summary>The nearest place on that corridor, or on any; null if there is none.</summary>
    public LinePoint? Locate(Vec2 point, string? corridor = null)
    {
        LinePoint found = Lent.All(ReadPoint, (take, user) =>
        {
            Vec2 at = point;
            return Native.berm_snapshot_locate(Handle, Utf8.Of(corridor), &at, 1, take, user);
        })[0];
        return found.Feature == null ? null : found;
    }

    /// <summary>One for each corridor within <paramref name="reach"/> metres, the nearest first.</summary>
    public LinePoint[] LinesNear(Vec2 point, double reach) =>
        Lent.All(ReadPoint, (take, user) => Native.berm_snapshot_lines_near(Handle, point, reach, take, user));

    public Junction[] Junctions(Area? area = null) =>
        In(area, at => new Junction((Native.Junction*)at), (at, take, user) => Native.berm_snapshot_junctions(Handle, at, take, user));

    /// <summary>Where lines cannot be driven.</summary>
    public Conflict[] Conflicts(Area? area = null) =>
        In(area, at => new Conflict((Native.Conflict*)at), (at, take, user) => Native.berm_snapshot_conflicts(Handle, at, take, user));

    private static FeatureInfo ReadFeature(IntPtr at) => new((Native.FeatureInfo*)at);

    private static LinePoint ReadPoint(IntPtr at) => new((Native.LinePoint*)at);

    private static T[] In<T>(Area? area, Func<IntPtr, T> read, AreaCall call) => Lent.All(read, (take, user) =>
    {
        Area given = area.GetValueOrDefault();
        return call(area.HasValue ? &given : null, take, user);
    });
}
