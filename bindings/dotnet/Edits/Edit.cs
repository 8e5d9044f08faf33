using static Berm.Calls;

namespace Berm;

/// <summary>A change to a world, such as a <see cref="Corridor"/> or a <see cref="Raise"/>.</summary>
public abstract unsafe class Edit : Keys
{
    private protected Edit(string op) => Set("op", op);

    /// <summary>False for one that holds arrays or bytes.</summary>
    private protected virtual bool IsKeys => true;

    /// <summary>All that the text of an edit file holds.</summary>
    public static Edit FromJson(string json) => new Given(list => Native.berm_edits_add_json(list, Utf8.Of(json)));

    /// <summary>All that <see cref="Encode"/> was given. It is safe on any bytes, and reads no file.</summary>
    public static Edit Decode(byte[] bytes, int maxBytes = 64 << 20) => new Given(list =>
    {
        fixed (byte* first = bytes)
            return Native.berm_edits_add_encoded(list, first, (nuint)bytes.Length, checked((nuint)maxBytes));
    });

    /// <summary>Any edits as bytes, to send to a server.</summary>
    public static byte[] Encode(params Edit[] edits)
    {
        using EditsHandle list = Gather(edits);
        return Lent.Bytes((take, user) => Native.berm_edits_encode(list, take, user));
    }

    /// <summary>Each edit that this one stands for, as JSON; null for one that holds arrays.</summary>
    public string?[] List()
    {
        using EditsHandle list = Gather([this]);
        return Lent.All(at => Utf8.ReadOrNull((byte*)at), (take, user) => Native.berm_edits_list(list, take, user));
    }

    internal delegate Status Use(EditsHandle list, Native.ApplySettings* settings);

    internal static void Lend(IEnumerable<Edit> edits, string? label, string? author, bool hideActors, Use use)
    {
        using EditsHandle list = Gather([.. edits]);
        fixed (byte* labelText = Utf8.Of(label), authorText = Utf8.Of(author))
        {
            Native.ApplySettings settings = Native.ApplySettings.Defaults with
            {
                Label = labelText,
                Author = authorText,
                HideActors = Convert.ToByte(hideActors),
            };
            Check(use(list, &settings));
        }
    }

    private protected virtual Status AddTo(EditsHandle list) => Native.berm_edits_add_json(list, Utf8.Of(ToString()));

    private static EditsHandle Gather(Edit[] edits)
    {
        if (edits.Contains(null)) throw new ArgumentNullException(nameof(edits), "An edit is null.");
        // As one text where they can be, so that a message says which of them is wrong.
        if (edits.Length > 1 && edits.All(edit => edit.IsKeys)) edits = [FromJson($"[{string.Join<Edit>(", ", edits)}]")];
        Check(Native.berm_edits_create(out EditsHandle list));
        try
        {
            foreach (Edit edit in edits) Check(edit.AddTo(list));
            return list;
        }
        catch
        {
            list.Dispose();
            throw;
        }
    }

    private sealed class Given(Func<EditsHandle, Status> add) : ArrayEdit("given")
    {
        private protected override Status AddTo(EditsHandle list) => add(list);
    }
}
