namespace Berm;

// Making, opening and saving worlds.
public sealed unsafe partial class World
{
    /// <summary>A height in millimetres where there is no ground.</summary>
    public const int NoData = int.MinValue;

    /// <summary>
    /// Endless ground, from a preset such as "hills" or "alpine", or a recipe in JSON. With null it has
    /// blocks alone, each as large as the spacing, which is otherwise that of the posts, in metres.
    /// </summary>
    public static World Create(
        string? recipe = "flat", ulong seed = 0, double spacing = 1, bool withFoliage = false, HostSettings? host = null) =>
        new(host, (Native.Host* own, out WorldHandle made) =>
        {
            fixed (byte* text = Utf8.Of(recipe))
            {
                Native.WorldSettings settings = Native.WorldSettings.Defaults with
                {
                    Recipe = text,
                    Seed = seed,
                    Spacing = spacing,
                    WithFoliage = Convert.ToByte(withFoliage),
                };
                return Native.berm_world_create(&settings, own, out made);
            }
        });

    /// <summary>Finite ground from a grid of measured heights.</summary>
    public static World FromSamples(SampleGrid samples, HostSettings? host = null) => new(host, samples.Make);

    /// <summary>A world with no ground, and all of another's blocks.</summary>
    public static World OfBlocks(Snapshot source, HostSettings? host = null) =>
        new(host, (Native.Host* own, out WorldHandle made) => Native.berm_world_of_blocks(source.Handle, own, out made));

    /// <summary>Opens a .berm file, and reads from it as it needs to.</summary>
    public static World Open(string file, HostSettings? host = null) =>
        new(host, (Native.Host* own, out WorldHandle made) => Native.berm_world_open(Utf8.Of(file), own, out made));

    /// <summary>Opens a copy of a .berm file's bytes.</summary>
    public static World FromBytes(ReadOnlyMemory<byte> bytes, HostSettings? host = null) =>
        new(host, (Native.Host* own, out WorldHandle made) =>
        {
            fixed (byte* first = bytes.Span) return Native.berm_world_from_bytes(first, (nuint)bytes.Length, own, out made);
        });

    /// <summary>
    /// The same with no copy. The world takes the stream for its own, and disposes of it once the world
    /// and its snapshots have gone.
    /// </summary>
    public static World FromStream(Stream stream, HostSettings? host = null) =>
        new(host, (Native.Host* own, out WorldHandle made) =>
        {
            Native.ByteSource source = StreamSource.Of(stream);
            return Native.berm_world_from_source(&source, own, out made);
        });

    /// <summary>A new world, as it was at a <see cref="SaveGame"/> of that same shipped one.</summary>
    public static World LoadGame(Snapshot shipped, ReadOnlyMemory<byte> saved, HostSettings? host = null) =>
        new(host, (Native.Host* own, out WorldHandle made) =>
        {
            fixed (byte* first = saved.Span)
                return Native.berm_world_load_game(shipped.Handle, first, (nuint)saved.Length, own, out made);
        });

    /// <summary>Reads all of a file, and gives a line for each thing that is damaged.</summary>
    public static string[] CheckFile(string file) => Lent.Texts((take, user) => Native.berm_file_check(Utf8.Of(file), take, user));

    /// <summary>Copies what is sound in a damaged file, and gives a line for each thing that is lost.</summary>
    public static string[] Salvage(string damaged, string copy, bool replace = false) =>
        Lent.Texts((take, user) => Native.berm_file_salvage(Utf8.Of(damaged), Utf8.Of(copy), replace, take, user));

    /// <summary>Writes what changed to the world's file, which is whole whatever happens.</summary>
    public void Save() => Alone(() => Native.berm_world_save(Handle));

    /// <summary>Writes the world to a new file, which becomes its own.</summary>
    public void SaveAs(string file, bool replace = false) => Alone(() => Native.berm_world_save_as(Handle, Utf8.Of(file), replace));

    /// <summary>The bytes of a .berm file.</summary>
    public byte[] ToBytes(bool history = true)
    {
        using (Gate.Enter()) return Lent.Bytes((take, user) => Native.berm_world_to_bytes(Handle, history, take, user));
    }

    /// <summary>Only what differs from the world that was shipped.</summary>
    public byte[] SaveGame(Snapshot shipped, bool history = true)
    {
        using (Gate.Enter())
            return Lent.Bytes((take, user) => Native.berm_world_save_game(Handle, shipped.Handle, history, take, user));
    }
}
