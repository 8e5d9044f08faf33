namespace Berm;

/// <summary>An edit that goes to the library as it is, and not as JSON.</summary>
public abstract class ArrayEdit : Edit
{
    private protected ArrayEdit(string op) : base(op) { }

    private protected override bool IsKeys => false;

    /// <summary>The library reads as many values as the edit's sizes say, so there must be as many, or none.</summary>
    internal static ReadOnlySpan<T> Exactly<T>(ReadOnlyMemory<T> values, long count, string name) =>
        values.IsEmpty || values.Length == count
            ? values.Span
            : throw new ArgumentException($"{name} has {values.Length} values, and must have {count}.");
}

/// <summary>Sets a window's posts. Each array is empty, or has a value for each post.</summary>
public sealed unsafe class SetPosts(PostWindow window) : ArrayEdit("set_posts")
{
    public ReadOnlyMemory<int> HeightsMm { get; set; }
    public ReadOnlyMemory<PaintMix> Paint { get; set; }
    public ReadOnlyMemory<GroundClass> Classes { get; set; }

    /// <summary>With a name, the edit is that extension's, and may have cover, such as snow.</summary>
    public string? Extension { get; set; }
    public ReadOnlyMemory<int> CoverMm { get; set; }

    private protected override Status AddTo(EditsHandle list)
    {
        long posts = (long)window.Width * window.Height;
        fixed (int* heights = Exactly(HeightsMm, posts, nameof(HeightsMm)), cover = Exactly(CoverMm, posts, nameof(CoverMm)))
        fixed (PaintMix* paint = Exactly(Paint, posts, nameof(Paint)))
        fixed (GroundClass* classes = Exactly(Classes, posts, nameof(Classes)))
        fixed (byte* extension = Utf8.Of(Extension))
        {
            Native.Arrays arrays = Native.Arrays.Defaults with
            {
                Window = window,
                HeightsMm = heights,
                Paint = paint,
                Classes = (byte*)classes,
                Extension = extension,
                CoverMm = cover,
            };
            return Native.berm_edits_add_arrays(list, &arrays);
        }
    }
}

/// <summary>Adds a heightmap to the ground under a brush.</summary>
public sealed unsafe class StampHeights(ReadOnlyMemory<int> heightsMm, int columns, int rows) : ArrayEdit("stamp_heights")
{
    public Vec2 At { get; set; }
    public double Radius { get; set; } = Native.Stamp.Defaults.Radius;
    public double Hardness { get; set; } = Native.Stamp.Defaults.Hardness;

    private protected override Status AddTo(EditsHandle list)
    {
        fixed (int* heights = Exactly(heightsMm, (long)columns * rows, nameof(heightsMm)))
        {
            Native.Stamp stamp = Native.Stamp.Defaults with
            {
                At = At,
                Radius = Radius,
                Hardness = Hardness,
                HeightsMm = heights,
                Columns = columns,
                Rows = rows,
            };
            return Native.berm_edits_add_stamp(list, &stamp);
        }
    }
}

/// <summary>As <see cref="Place"/>, and far faster for thousands.</summary>
public sealed unsafe class PlaceMany(string type, IEnumerable<Placement> placements) : ArrayEdit("place_many")
{
    private readonly Native.Placement[] all = [.. placements.Select(each => each.ToNative())];

    private protected override Status AddTo(EditsHandle list)
    {
        fixed (Native.Placement* first = all)
            return Native.berm_edits_add_placements(list, Utf8.Of(type), first, (nuint)all.Length);
    }
}

/// <summary>Each block's type is an index into the types.</summary>
public sealed unsafe class PlaceBlocks(IReadOnlyList<string> types, ReadOnlyMemory<PlacedBlock> blocks) : ArrayEdit("place_blocks")
{
    private protected override Status AddTo(EditsHandle list)
    {
        byte[][] names = [.. types.Select(type => Utf8.Of(type) ?? throw new ArgumentException("A type is null."))];
        var starts = new IntPtr[names.Length];
        fixed (byte* text = names.SelectMany(name => name).ToArray())
        fixed (IntPtr* first = starts)
        fixed (PlacedBlock* each = blocks.Span)
        {
            for (int index = 0, at = 0; index < names.Length; at += names[index++].Length) starts[index] = (IntPtr)(text + at);
            return Native.berm_edits_add_blocks(list, (byte**)first, (nuint)names.Length, each, (nuint)blocks.Length);
        }
    }
}

/// <summary>Adds a sheet of tiles for blocks, with four bytes to a pixel.</summary>
public sealed unsafe class Atlas(string name, ReadOnlyMemory<byte> rgba, int width, int height) : ArrayEdit("atlas")
{
    public int TileSize { get; set; } = Native.Atlas.Defaults.TileSize;

    /// <summary>From one tile to the next, in pixels; 0 for a tile's size.</summary>
    public int Pitch { get; set; }
    public int Margin { get; set; }

    private protected override Status AddTo(EditsHandle list)
    {
        fixed (byte* text = Utf8.Of(name), pixels = Exactly(rgba, 4L * width * height, nameof(rgba)))
        {
            Native.Atlas atlas = Native.Atlas.Defaults with
            {
                Name = text,
                Rgba = pixels,
                Width = width,
                Height = height,
                TileSize = TileSize,
                Pitch = Pitch,
                Margin = Margin,
            };
            return Native.berm_edits_add_atlas(list, &atlas);
        }
    }
}

/// <summary>Gives textures to a paint layer, a class or a structure's material. What is not set stays as it is.</summary>
public sealed unsafe class SetTextures(string material, int width, int height) : ArrayEdit("set_textures")
{
    /// <summary>Each has four bytes to a pixel, row by row from the top.</summary>
    public ReadOnlyMemory<byte> Albedo { get; set; }
    public ReadOnlyMemory<byte> Normal { get; set; }
    public ReadOnlyMemory<byte> Roughness { get; set; }

    /// <summary>The metres from one repeat to the next.</summary>
    public double Scale { get; set; }

    private protected override Status AddTo(EditsHandle list)
    {
        long bytes = 4L * width * height;
        fixed (byte* name = Utf8.Of(material), albedo = Exactly(Albedo, bytes, nameof(Albedo)))
        fixed (byte* normal = Exactly(Normal, bytes, nameof(Normal)), roughness = Exactly(Roughness, bytes, nameof(Roughness)))
        {
            Native.Textures textures = Native.Textures.Defaults with
            {
                Material = name,
                Albedo = albedo,
                Normal = normal,
                Roughness = roughness,
                Width = width,
                Height = height,
                Scale = Scale,
            };
            return Native.berm_edits_add_textures(list, &textures);
        }
    }
}
