using System.Runtime.InteropServices;
using static Berm.Calls;

namespace Berm;

/// <summary>Keeps a host supplied with the scene that its viewers see, as they move and as the world is edited.</summary>
public sealed unsafe class Streamer : IDisposable
{
    private readonly StreamerHandle handle;
    private readonly Gate gate = new(nameof(Streamer));
    private readonly MeshHost host;

    /// <summary>It keeps the world alive.</summary>
    public Streamer(World world, MeshHost host, StreamSettings? settings = null)
    {
        this.host = host ?? throw new ArgumentNullException(nameof(host));
        // Weak, so that a host that holds its streamer can still be collected.
        GCHandle user = GCHandle.Alloc(host, GCHandleType.Weak);
        try
        {
            Native.MeshHost methods = HostBridge.Of(user);
            Native.StreamSettings own = (settings ?? new()).ToNative();
            Check(Native.berm_streamer_create(world.Handle, &methods, &own, out handle));
            handle.AfterRelease = user.Free;
            handle.BeforeCollection = () => user.Target = null;
        }
        catch
        {
            user.Free();
            throw;
        }
    }

    private StreamerHandle Handle => BermHandle.Live(handle, nameof(Streamer));

    /// <summary>Waits for another thread's tick, and removes all of the host's tiles.
    /// One that is never disposed of leaves them, and tells the host nothing.</summary>
    public void Dispose()
    {
        gate.AfterOthers(handle.Dispose);
        GC.KeepAlive(host);
        Callback.ThrowEscaped();
    }

    /// <summary>Once a frame, with the time of the last frame in seconds. If it throws, the scene is still whole.</summary>
    public StreamFigures Tick(Viewer viewer, double frameTime) =>
        Advance(MemoryMarshal.CreateReadOnlySpan(ref viewer, 1), frameTime);

    /// <summary>For a split screen or a server.</summary>
    public StreamFigures Tick(ReadOnlySpan<Viewer> viewers, double frameTime) => Advance(viewers, frameTime);

    /// <summary>Builds all of the view before it returns, as behind a loading screen.</summary>
    public StreamFigures Finish(params Viewer[] viewers) => Advance(viewers, null);

    /// <summary>Shows a preview, which may then be disposed of; or with null, follows the world again.</summary>
    public void Show(Snapshot? preview)
    {
        using var none = new SnapshotHandle();
        using (gate.Enter()) Check(Native.berm_streamer_show(Handle, preview?.Handle ?? none));
    }

    /// <summary>Tiles in these want colliders too.</summary>
    public void SetCollisionAreas(ReadOnlySpan<Area> areas)
    {
        using (gate.Enter())
            fixed (Area* first = areas) Check(Native.berm_streamer_set_collision_areas(Handle, first, (nuint)areas.Length));
    }

    /// <summary>The world as the host's tiles show it, for you to dispose of.</summary>
    public Snapshot Snapshot()
    {
        using Gate.Passage alone = gate.Enter();
        Check(Native.berm_streamer_snapshot(Handle, out SnapshotHandle made));
        return new(made);
    }

    /// <summary>The host's tile over a point, if it has one.</summary>
    public TileKey? RenderedAt(Vec2 point)
    {
        TileKey key;
        using (gate.Enter()) Check(Native.berm_streamer_rendered_at(Handle, point, &key));
        return key.Level >= 0 ? key : null;
    }

    /// <summary>Whether the host has all the blocks over and under a point.</summary>
    public bool HasBlocksAt(Vec2 point)
    {
        byte hasBlocks;
        using (gate.Enter()) Check(Native.berm_streamer_has_blocks_at(Handle, point, &hasBlocks));
        return hasBlocks != 0;
    }

    private StreamFigures Advance(ReadOnlySpan<Viewer> viewers, double? frameTime)
    {
        Span<Native.Viewer> own = viewers.Length <= 16 ? stackalloc Native.Viewer[16] : new Native.Viewer[viewers.Length];
        for (int index = 0; index < viewers.Length; ++index)
            own[index] = (viewers[index] ?? throw new ArgumentNullException(nameof(viewers))).ToNative();
        StreamFigures figures;
        using Gate.Passage alone = gate.Enter();
        fixed (Native.Viewer* first = own)
        {
            Check(frameTime is { } seconds
                ? Native.berm_streamer_tick(Handle, first, (nuint)viewers.Length, seconds, Sized(&figures))
                : Native.berm_streamer_finish(Handle, first, (nuint)viewers.Length, Sized(&figures)));
        }
        GC.KeepAlive(host);
        return figures;
    }
}
