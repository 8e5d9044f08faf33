using static Berm.Calls;

namespace Berm;

/// <summary>
/// A world at one moment. It never changes, may be used by any number of threads at once, and may
/// outlive its world. It keeps tiles in memory, so dispose of it once you are done.
/// </summary>
public sealed unsafe partial class Snapshot : IDisposable
{
    private readonly SnapshotHandle handle;

    internal Snapshot(SnapshotHandle handle) => this.handle = handle;

    internal SnapshotHandle Handle => BermHandle.Live(handle, nameof(Snapshot));

    public void Dispose() => handle.Dispose();

    /// <summary>Its hash, its grid and its counts.</summary>
    public WorldInfo Info()
    {
        Native.Info info;
        Check(Native.berm_snapshot_info(Handle, Sized(&info)));
        return WhileHeld(&info, static at => new WorldInfo((Native.Info*)at));
    }

    public Extent Extent()
    {
        Extent answer;
        Check(Native.berm_snapshot_extent(Handle, Sized(&answer)));
        return answer;
    }

    /// <summary>What the indices of paint layers, instance types and the like stand for.</summary>
    public string[] Names(Names list)
    {
        IntPtr[] names = Listed<IntPtr>((buffer, capacity, count) =>
            Native.berm_snapshot_names(Handle, list, (byte**)buffer, capacity, count));
        return WhileHeld(null, _ => Array.ConvertAll(names, name => Utf8.Read((byte*)name)));
    }

    /// <summary>The edits that would define its types as they stand, each as JSON.</summary>
    public string[] Definitions() => Lent.Texts((take, user) => Native.berm_snapshot_definitions(Handle, take, user));

    /// <summary>The edits that would fill its lakes, each as JSON.</summary>
    public string[] Lakes() => Lent.Texts((take, user) => Native.berm_snapshot_lakes(Handle, take, user));

    /// <summary>A river's water at a point; null where there is none.</summary>
    public Flow? Flow(Vec2 at)
    {
        Flow flow = Lent.All(each => new Flow((Native.Flow*)each), (take, user) =>
        {
            Vec2 point = at;
            return Native.berm_snapshot_flows(Handle, &point, 1, take, user);
        })[0];
        return flow.River is null ? null : flow;
    }

    /// <summary>As JSON, or null if there is none.</summary>
    public string? Recipe() => Lent.Texts((take, user) => Native.berm_snapshot_recipe(Handle, take, user)).SingleOrDefault();

    /// <summary>A preview: the world as <c>Apply</c> would leave it, or the same refusal.</summary>
    public Snapshot With(params Edit[] edits)
    {
        SnapshotHandle? made = null;
        Edit.Lend(edits, null, null, false, (list, settings) => Native.berm_snapshot_with(Handle, list, settings, out made));
        return new(made!);
    }

    /// <summary>Of a preview, what <c>Apply</c> would have answered.</summary>
    public Applied Applied()
    {
        Native.Applied applied;
        Check(Native.berm_snapshot_applied(Handle, Sized(&applied)));
        return WhileHeld(&applied, static at => new Applied((Native.Applied*)at));
    }

    /// <summary>The journal's entries for going from another snapshot of the same world to this one.</summary>
    public Change[] ChangesSince(Snapshot earlier) =>
        Lent.All(at => *(Change*)at, (take, user) => Native.berm_snapshot_changes_since(Handle, earlier.Handle, take, user));

    internal static Snapshot Copy(IntPtr lent)
    {
        var borrowed = new SnapshotHandle();
        borrowed.Borrow(lent);
        Status status = Native.berm_snapshot_copy(borrowed, out SnapshotHandle copy);
        borrowed.SetHandleAsInvalid();
        Check(status);
        return new(copy);
    }

    /// <summary>For reading what points into the snapshot, which another thread might dispose of meanwhile.</summary>
    private T WhileHeld<T>(void* values, Func<IntPtr, T> read)
    {
        bool isHeld = false;
        try
        {
            Handle.DangerousAddRef(ref isHeld);
            return read((IntPtr)values);
        }
        finally
        {
            if (isHeld) handle.DangerousRelease();
        }
    }
}
