using static Berm.Calls;

namespace Berm;

public delegate void MeshTaker(MeshView mesh);

public delegate void BlockMeshTaker(BlockMeshView mesh);

public delegate void ModelTaker(ModelView model);

// Meshes, instances and blocks, for programs that need no streamer.
public sealed unsafe partial class Snapshot
{
    /// <summary>Lends the triangles of a tile.</summary>
    public void Mesh(TileKey tile, MeshTaker take) => Meshes(take, (taker, user) => Native.berm_snapshot_mesh(Handle, tile, taker, user));

    /// <summary>Lends the track and road, walls, bridges and tunnels, cut to an area.</summary>
    public void Structures(Area area, MeshTaker take) =>
        Meshes(take, (taker, user) => Native.berm_snapshot_structures(Handle, area, taker, user));

    /// <summary>Lends the built-in model of a type, from detail 0, which is the finest, to 3.</summary>
    public void InstanceModel(uint type, int detail, MeshTaker take) =>
        Meshes(take, (taker, user) => Native.berm_snapshot_instance_model(Handle, type, detail, taker, user));

    /// <summary>Lends the model that an edit gave to a type; nothing if it has a built-in one.</summary>
    public void OwnModel(uint type, ModelTaker take) =>
        Lent.Each(at => take(new((Native.Model*)at)), (taker, user) => Native.berm_snapshot_own_model(Handle, type, taker, user));

    public Instance Instance(ulong id)
    {
        Instance answer;
        Check(Native.berm_snapshot_instance(Handle, id, Sized(&answer)));
        return answer;
    }

    /// <summary>All in an area, hidden or not.</summary>
    public Instance[] Instances(Area area) =>
        Listed<Instance>((buffer, capacity, count) => Native.berm_snapshot_instances(Handle, area, buffer, capacity, count));

    /// <summary>Since another snapshot of the same world.</summary>
    public InstanceChanges InstanceChanges(Snapshot earlier) =>
        Lent.All(
            at => new InstanceChanges((Native.InstanceChanges*)at),
            (take, user) => Native.berm_snapshot_instance_changes(Handle, earlier.Handle, take, user))[0];

    public PlacedBlock Block(BlockIndex at)
    {
        PlacedBlock block;
        Check(Native.berm_snapshot_block(Handle, at, &block));
        return block;
    }

    public BlockSummary BlockSummary()
    {
        BlockSummary answer;
        Check(Native.berm_snapshot_block_summary(Handle, Sized(&answer)));
        return answer;
    }

    /// <summary>The first block that a ray enters. It passes through the ground.</summary>
    public BlockHit? RaycastBlocks(RayQuery ray)
    {
        BlockHit hit;
        Check(Native.berm_snapshot_raycast_blocks(Handle, &ray, Sized(&hit)));
        return hit.IsHit ? hit : null;
    }

    /// <summary>All that hold blocks.</summary>
    public ChunkKey[] Chunks() =>
        Listed<ChunkKey>((buffer, capacity, count) => Native.berm_snapshot_chunks(Handle, null, buffer, capacity, count));

    /// <summary>Lends a chunk's still mesh and its animated one, where it has them.</summary>
    public void BlockMeshes(ChunkKey chunk, BlockMeshTaker take, BlockMeshSettings? settings = null) =>
        Lent.Each(at => take(new((Native.BlockMesh*)at)), (taker, user) =>
        {
            Native.BlockMeshSettings own = (settings ?? new()).ToNative();
            return Native.berm_snapshot_block_meshes(Handle, chunk, &own, taker, user);
        });

    public BlockLook BlockLook(ushort type, ulong phase = 0)
    {
        BlockLook answer;
        Check(Native.berm_snapshot_block_look(Handle, type, phase, Sized(&answer)));
        return answer;
    }

    /// <summary>A square of pixels, four bytes each.</summary>
    public byte[] BlockTexture(ushort atlas, ushort tile) =>
        Listed<byte>((buffer, capacity, count) => Native.berm_snapshot_block_texture(Handle, atlas, tile, buffer, capacity, count));

    private static void Meshes(MeshTaker take, Lent.Call call) => Lent.Each(at => take(new((Native.Mesh*)at)), call);
}
