using System.Runtime.CompilerServices;
using static Berm.Tests.Program;

namespace Berm.Tests;

internal static class StreamerTests
{
    private static readonly Viewer Eye = new() { Eye = (100, 0, 30) };

    public static void AnEditReachesTheHostWithAllOfItsParts()
    {
        using World world = Cutting();
        var host = new Keeper();
        var streamer = new Streamer(world, host, Everything());
        streamer.Finish(Eye);
        Near(host.Lowest, 4);
        Equal(host.Materials.Contains("rail"), true);

        world.Apply([
            new Remove { Name = "line" },
            new InstanceType { Name = "pine" },
            new Place { Type = "pine", At = (90, 30) },
            new Blocks { From = (90, 0, 12), To = (90, 0, 12), Type = "stone" }]);
        while (!streamer.Tick(Eye, 0.1).IsBuilt) Thread.Yield();
        Near(host.Lowest, 10);
        Equal((host.Trees, host.Chunks), (1, 1));
        Equal(streamer.RenderedAt((100, 0)) is { } key && host.Tiles.ContainsKey(key), true);
        Equal(host.LastGround?.Info().Hash, world.Hash());

        long before = GC.GetAllocatedBytesForCurrentThread();
        streamer.Tick(Eye, 0.1);
        Equal(GC.GetAllocatedBytesForCurrentThread(), before);
        streamer.Dispose();
        Equal((host.Tiles.Count, host.Chunks), (0, 0));
        Throws<ObjectDisposedException>(() => streamer.Tick(Eye, 0), "This Streamer");
    }

    public static void APreviewIsShownUntilItIsTakenAway()
    {
        using World world = Cutting();
        var host = new Keeper();
        using var streamer = new Streamer(world, host, Everything());
        using (Snapshot ground = world.Snapshot(), preview = ground.With(new Remove { Name = "line" })) streamer.Show(preview);
        streamer.Finish(Eye);
        Near(host.Lowest, 10);
        streamer.Show(null);
        streamer.Finish(Eye);
        Near(host.Lowest, 4);
    }

    public static void WhatAHostThrowsComesOutOfTheTickAndTheNextGoesOn()
    {
        using World world = Cutting();
        var host = new Keeper { OnCreate = () => throw new IOException("no room") };
        using var streamer = new Streamer(world, host, Everything());
        Throws<IOException>(() => streamer.Finish(Eye), "no room");
        host.OnCreate = () => streamer.Tick(Eye, 0);
        Throws<InvalidOperationException>(() => streamer.Finish(Eye), "own callback");
        host.OnCreate = null;
        Equal((int)streamer.Finish(Eye).Tiles, host.Tiles.Count);
        Near(host.Lowest, 4);
    }

    public static void AHostMayAskTheGroundWhileAFailedChangeIsTakenBack()
    {
        using World world = Cutting();
        using Snapshot ground = world.Snapshot();
        var host = new Keeper { OnRemove = () => Near(ground.Height((100, 0)), 4) };
        using var streamer = new Streamer(world, host, Everything());
        streamer.Finish(Eye);
        world.Apply(new Raise { At = (100, 0), Radius = 100, Amount = 5 });
        int created = 0;
        host.OnCreate = () => Equal(++created == 3, false);
        Throws<InvalidDataException>(() => streamer.Finish(Eye), "True is not False");
        Equal((int)streamer.Finish(Eye).Tiles, host.Tiles.Count);
    }

    public static void OneThatIsForgottenIsCollectedInSilence()
    {
        var host = new Keeper();
        WeakReference forgotten = Forget(host);
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Equal((forgotten.IsAlive, host.Tiles.Count > 0), (false, true));
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static WeakReference Forget(Keeper host)
    {
        var streamer = new Streamer(Cutting(), host, Everything());
        streamer.Finish(Eye);
        return new(streamer);
    }

    private static StreamSettings Everything() =>
        new() { Ground = GroundForm.Images, ViewDistance = 2000, StructureDistance = 500, InstanceDistance = 1000 };

    private sealed class Keeper : MeshHost
    {
        public Dictionary<TileKey, (double Lowest, int Trees)> Tiles { get; } = [];
        public HashSet<string?> Materials { get; } = [];
        public Action? OnCreate { get; set; }
        public Action? OnRemove { get; set; }
        public Snapshot? LastGround { get; private set; }
        public int Chunks { get; private set; }
        public double Lowest => Tiles.Values.Min(tile => tile.Lowest);
        public int Trees => Tiles.Values.Sum(tile => tile.Trees);

        public override void Create(TileView tile)
        {
            OnCreate?.Invoke();
            Equal((tile.Mesh.Exists, tile.Images.Heights.Length), (false, 65 * 65));
            foreach (MeshView structure in tile.Structures) Materials.Add(structure.Material);
            int trees = 0;
            foreach (InstanceBatchView batch in tile.Batches) trees += batch.Transforms.Length / 12;
            Tiles.Add(tile.Key, (tile.Images.Origin.Z + tile.Images.Heights.ToArray().Min(), trees));
            LastGround?.Dispose();
            LastGround = tile.TakeSnapshot();
        }

        public override void Remove(TileKey key)
        {
            OnRemove?.Invoke();
            Equal(Tiles.Remove(key), true);
        }

        public override void CreateChunk(ChunkView chunk) => Chunks += chunk.Meshes[0].Indices.Length / 36;

        public override void RemoveChunk(ChunkKey key) => --Chunks;
    }
}
