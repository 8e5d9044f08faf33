using static Berm.Calls;

namespace Berm;

/// <summary>What a host needs, beside the tiles themselves, to draw them as Berm does.</summary>
public static unsafe class Look
{
    /// <summary>The index buffer of every tile of images; with a skip of 1 to 3, of fewer triangles.</summary>
    public static ushort[] TileGrid(int skip = 0) =>
        Listed<ushort>((buffer, capacity, count) => Native.berm_tile_grid(skip, buffer, capacity, count));

    /// <summary>For the shipped shaders: three rows of RGBA.</summary>
    public static byte[] PaletteTexture(Snapshot ground) =>
        Listed<byte>((buffer, capacity, count) => Native.berm_snapshot_palette_texture(ground.Handle, buffer, capacity, count));

    /// <summary>For the shipped shaders: two square layers of RGBA.</summary>
    public static byte[] PatternTexture() => Listed<byte>(Native.berm_pattern_texture);

    /// <summary>The linear colour of a ground class, a paint layer or a structure's material.</summary>
    public static (double Red, double Green, double Blue) AlbedoOf(string name)
    {
        double* albedo = stackalloc double[3];
        Check(Native.berm_albedo_of(Utf8.Of(name), albedo));
        return (albedo[0], albedo[1], albedo[2]);
    }
}
