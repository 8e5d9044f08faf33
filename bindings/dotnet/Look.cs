using static Berm.Calls;

namespace Berm;

public delegate void ImageTaker(ImageView image);

/// <summary>What a host needs, beside the tiles themselves, to draw them as Berm does.</summary>
public static unsafe class Look
{
    /// <summary>The index buffer of every tile of images; with a skip of 1 to 3, of fewer triangles.</summary>
    public static ushort[] TileGrid(int skip = 0) =>
        Listed<ushort>((buffer, capacity, count) => Native.berm_tile_grid(skip, buffer, capacity, count));

    /// <summary>Lends the shaders' <c>berm_patterns</c>: the built-in textures, which every world has.</summary>
    public static void PatternTexture(ImageTaker take) => Lent.Each(at => take(new((Native.Image*)at)), Native.berm_pattern_texture);

    /// <summary>Lends <c>berm_art</c>: the world's own textures, made smaller if they would take more than so many bytes.</summary>
    public static void ArtTexture(Snapshot ground, ImageTaker take, ulong mostBytes = 128 << 20) =>
        Lent.Each(at => take(new((Native.Image*)at)), (taker, user) => Native.berm_snapshot_art_texture(ground.Handle, mostBytes, taker, user));

    /// <summary><c>berm_palette</c>: 272 by 3 texels of RGBA.</summary>
    public static float[] PaletteTexture(Snapshot ground) =>
        Listed<float>((buffer, capacity, count) => Native.berm_snapshot_palette_texture(ground.Handle, buffer, capacity, count));

    /// <summary>It changes whenever those two do, or any <see cref="Snapshot.OwnModel"/>.</summary>
    public static ulong HashOf(Snapshot ground)
    {
        ulong hash;
        Check(Native.berm_snapshot_look_hash(ground.Handle, &hash));
        return hash;
    }

    /// <summary>The linear colour of a ground class, a paint layer or a structure's material.</summary>
    public static (double Red, double Green, double Blue) AlbedoOf(string name)
    {
        double* albedo = stackalloc double[3];
        Check(Native.berm_albedo_of(Utf8.Of(name), albedo));
        return (albedo[0], albedo[1], albedo[2]);
    }
}
