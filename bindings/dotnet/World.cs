using static Berm.Calls;

namespace Berm;

/// <summary>
/// Ground that can be changed. Any thread may use it: changes and saves take turns, and
/// <see cref="Snapshot"/> never waits for them.
/// </summary>
public sealed unsafe partial class World : IDisposable
{
    private readonly WorldHandle handle;

    private World(HostSettings? host, HostSettings.Make make) => handle = (host ?? new()).Open(make);

    /// <summary>Of the native library, such as "0.2.0".</summary>
    public static string Version => Utf8.Read(Native.berm_version());

    internal Gate Gate { get; } = new(nameof(World));

    internal WorldHandle Handle => BermHandle.Live(handle, nameof(World));

    /// <summary>Its snapshots and streamers go on working.</summary>
    public void Dispose() => handle.Dispose();

    /// <summary>The world as it is now, for you to dispose of.</summary>
    public Snapshot Snapshot(Surface surface = Surface.Modified)
    {
        Check(Native.berm_world_snapshot(Handle, surface, out SnapshotHandle made));
        return new(made);
    }

    /// <summary>Equal worlds have equal hashes, on every machine.</summary>
    public string Hash()
    {
        using Snapshot ground = Snapshot();
        return ground.Info().Hash;
    }

    /// <summary>Makes an edit as one undo step, or throws and changes nothing.</summary>
    public Applied Apply(Edit edit, string? label = null, string? author = null, bool hideActors = false) =>
        Apply([edit], label, author, hideActors);

    /// <summary>Makes all of the edits as one undo step, or none.</summary>
    public Applied Apply(IEnumerable<Edit> edits, string? label = null, string? author = null, bool hideActors = false) =>
        Change(edits, label, author, hideActors, (list, settings, applied) =>
            Native.berm_world_apply_with(Handle, list, settings, applied));

    /// <summary>Takes back any one step, in a new step, unless later ones overlap it.</summary>
    public Applied Revert(ulong step, string? label = null, string? author = null, bool hideActors = false) =>
        Change([], label, author, hideActors, (_, settings, applied) => Native.berm_world_revert(Handle, step, settings, applied));

    /// <summary>Edits from here to the stroke's end each show at once, and together are one undo step.</summary>
    public void BeginStroke(string label, string author = "") =>
        Alone(() => Native.berm_world_begin_stroke_by(Handle, Utf8.Of(label), Utf8.Of(author)));

    public void EndStroke() => Alone(() => Native.berm_world_end_stroke(Handle));

    /// <summary>Ends the stroke by taking all of it back.</summary>
    public void CancelStroke() => Alone(() => Native.berm_world_cancel_stroke(Handle));

    public void Undo() => Alone(() => Native.berm_world_undo(Handle));

    public void Redo() => Alone(() => Native.berm_world_redo(Handle));

    /// <summary>The labels of what can be undone and redone.</summary>
    public History History()
    {
        using (Gate.Enter())
            return Lent.All(at => new History((Native.History*)at), (take, user) => Native.berm_world_history(Handle, take, user))[0];
    }

    /// <summary>Those that can be undone, the newest first.</summary>
    public Step[] Steps(ulong oldest = 0) => StepsOf((take, user) => Native.berm_world_steps(Handle, oldest, take, user));

    /// <summary>The later steps that keep one from being reverted.</summary>
    public Step[] StepsOverlapping(ulong step) => StepsOf((take, user) => Native.berm_world_steps_overlapping(Handle, step, take, user));

    /// <summary>The journal's entries after a sequence number, which moves past them.</summary>
    public Change[] ChangesSince(ref ulong sequence, Changed bits = Changed.Anything)
    {
        ulong[] cursor = [sequence];
        Change[] changes = Listed<Change>((buffer, capacity, count) =>
        {
            fixed (ulong* at = cursor) return Native.berm_world_changes_since(Handle, at, bits, buffer, capacity, count);
        });
        sequence = cursor[0];
        return changes;
    }

    /// <summary>What a replica needs that has this world as it was at a sequence number.</summary>
    public byte[] PatchSince(ulong sequence)
    {
        using (Gate.Enter())
            return Listed<byte>((buffer, capacity, count) => Native.berm_world_patch_since(Handle, sequence, buffer, capacity, count));
    }

    public void ApplyPatch(ReadOnlySpan<byte> patch)
    {
        using (Gate.Enter())
            fixed (byte* first = patch) Check(Native.berm_world_apply_patch(Handle, first, (nuint)patch.Length));
    }

    /// <summary>The source's sequence number at the end of the last patch; 0 before the first.</summary>
    public ulong SourceSequence()
    {
        ulong sequence;
        using (Gate.Enter()) Check(Native.berm_world_source_sequence(Handle, &sequence));
        return sequence;
    }

    private delegate Status Changer(EditsHandle list, Native.ApplySettings* settings, Native.Applied* applied);

    private Applied Change(IEnumerable<Edit> edits, string? label, string? author, bool hideActors, Changer change)
    {
        Native.Applied done;
        Native.Applied* applied = Sized(&done);
        // Its pointers last only until the next edit.
        using (Gate.Enter())
        {
            Edit.Lend(edits, label, author, hideActors, (list, settings) => change(list, settings, applied));
            return new(applied);
        }
    }

    private Step[] StepsOf(Lent.Call call)
    {
        using (Gate.Enter()) return Lent.All(at => new Step((Native.Step*)at), call);
    }

    private void Alone(Func<Status> call)
    {
        using (Gate.Enter()) Check(call());
    }
}
