using System.Runtime.InteropServices;

namespace Berm;

/// <summary>Passes the library's calls on to a <see cref="MeshHost"/>.</summary>
internal static unsafe class HostBridge
{
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate byte Give(IntPtr user, IntPtr part);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate void NameTile(IntPtr user, TileKey key);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate void NameChunk(IntPtr user, ChunkKey key);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate void Bend(IntPtr user, TileKey key, IntPtr morph);

    private static readonly Native.MeshHost Methods = Native.MeshHost.Defaults with
    {
        Prepare = Callback.PointerTo<Give>(OnPrepare),
        CreateTile = Callback.PointerTo<Give>(OnCreate),
        CreateWholeChunk = Callback.PointerTo<Give>(OnCreateChunk),
        Abandon = Callback.PointerTo<NameTile>(OnAbandon),
        Remove = Callback.PointerTo<NameTile>(OnRemove),
        RemoveChunk = Callback.PointerTo<NameChunk>(OnRemoveChunk),
        Morph = Callback.PointerTo<Bend>(OnMorph),
    };

    public static Native.MeshHost Of(GCHandle host) => Methods with { User = (void*)GCHandle.ToIntPtr(host) };

    /// <summary>The lambdas capture nothing, so a call allocates nothing.</summary>
    private static byte Tell<T>(IntPtr user, T value, Action<MeshHost, T> call) =>
        Callback.Target<MeshHost>(user) is { } host
            ? Callback.Run((host, value, call), static own => own.call(own.host, own.value))
            : (byte)1;

    [MonoPInvokeCallback(typeof(Give))]
    private static byte OnPrepare(IntPtr user, IntPtr tile) =>
        Tell(user, tile, static (host, at) => host.Prepare(new TileView((Native.Tile*)at)));

    [MonoPInvokeCallback(typeof(Give))]
    private static byte OnCreate(IntPtr user, IntPtr tile) =>
        Tell(user, tile, static (host, at) => host.Create(new TileView((Native.Tile*)at)));

    [MonoPInvokeCallback(typeof(Give))]
    private static byte OnCreateChunk(IntPtr user, IntPtr chunk) =>
        Tell(user, chunk, static (host, at) => host.CreateChunk(new ChunkView((Native.Chunk*)at)));

    [MonoPInvokeCallback(typeof(NameTile))]
    private static void OnAbandon(IntPtr user, TileKey key) => Tell(user, key, static (host, own) => host.Abandon(own));

    [MonoPInvokeCallback(typeof(NameTile))]
    private static void OnRemove(IntPtr user, TileKey key) => Tell(user, key, static (host, own) => host.Remove(own));

    [MonoPInvokeCallback(typeof(NameChunk))]
    private static void OnRemoveChunk(IntPtr user, ChunkKey key) =>
        Tell(user, key, static (host, own) => host.RemoveChunk(own));

    [MonoPInvokeCallback(typeof(Bend))]
    private static void OnMorph(IntPtr user, TileKey key, IntPtr morph) =>
        Tell(user, (key, morph), static (host, own) => host.Morph(own.key, *(TileMorph*)own.morph));
}
