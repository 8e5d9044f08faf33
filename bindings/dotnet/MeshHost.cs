namespace Berm;

/// <summary>
/// Whatever draws, or collides with, the scene. It is called only within a tick, and as its streamer is
/// disposed of. If it throws, so does the tick. The next tick tries again to prepare or create a tile, but a
/// removal counts as done.
/// </summary>
public abstract class MeshHost
{
    /// <summary>Copy what you need, and show it. You have no tile of that key.</summary>
    public abstract void Create(TileView tile);

    public abstract void Remove(TileKey key);

    /// <summary>For a tile of images. Until this is first called, its morph is all zeros.</summary>
    public virtual void Morph(TileKey key, in TileMorph morph) { }

    /// <summary>Comes before each <see cref="Create"/>, and is spread over ticks: the place to upload, out of sight.</summary>
    public virtual void Prepare(TileView tile) { }

    /// <summary>A tile that was prepared will not be created.</summary>
    public virtual void Abandon(TileKey key) { }

    /// <summary>As <see cref="Create"/>, for blocks.</summary>
    public virtual void CreateChunk(ChunkView chunk) { }

    public virtual void RemoveChunk(ChunkKey key) { }
}
