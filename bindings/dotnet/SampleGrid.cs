namespace Berm;

/// <summary>Heights from west to east, and then from south to north. One may be <see cref="World.NoData"/>.</summary>
public sealed unsafe class SampleGrid(ReadOnlyMemory<int> heightsMm, int columns, int rows)
{
    /// <summary>Of the south-west sample.</summary>
    public Vec2 Origin { get; set; }

    /// <summary>Between samples, in metres.</summary>
    public double SampleSpacing { get; set; } = 1;

    /// <summary>Between posts: that of the samples, also written 0, or less.</summary>
    public double Spacing { get; set; }

    public string? Crs { get; set; }

    /// <summary>In JSON. It details, paints and plants the samples.</summary>
    public string? Recipe { get; set; }

    public ulong Seed { get; set; }

    internal Status Make(Native.Host* host, out WorldHandle world)
    {
        fixed (int* heights = ArrayEdit.Exactly(heightsMm, (long)columns * rows, nameof(heightsMm)))
        fixed (byte* crs = Utf8.Of(Crs), recipe = Utf8.Of(Recipe))
        {
            Native.SampleSettings settings = Native.SampleSettings.Defaults with
            {
                HeightsMm = heights,
                Columns = columns,
                Rows = rows,
                Origin = Origin,
                SampleSpacing = SampleSpacing,
                Spacing = Spacing,
                Crs = crs,
                Recipe = recipe,
                Seed = Seed,
            };
            return Native.berm_world_from_samples(&settings, host, out world);
        }
    }
}
