using static Berm.Calls;

namespace Berm;

/// <summary>Finds where a replica has drifted from its source, in a few questions.</summary>
public sealed unsafe class Repair : IDisposable
{
    private readonly RepairHandle handle;
    private readonly Gate gate = new(nameof(Repair));

    public Repair(Snapshot replica) => Check(Native.berm_repair_create(replica.Handle, out handle));

    public bool IsDone
    {
        get
        {
            byte isDone;
            using (gate.Enter()) Check(Native.berm_repair_done(Handle, &isDone));
            return isDone != 0;
        }
    }

    private RepairHandle Handle => BermHandle.Live(handle, nameof(Repair));

    /// <summary>The source's side. All of one repair's answers must come from one snapshot.</summary>
    public static byte[] Answer(Snapshot source, byte[] question) => Lent.Bytes((take, user) =>
    {
        fixed (byte* first = question) return Native.berm_repair_answer(source.Handle, first, (nuint)question.Length, take, user);
    });

    public void Dispose() => handle.Dispose();

    public byte[] Question()
    {
        using (gate.Enter()) return Lent.Bytes((take, user) => Native.berm_repair_question(Handle, take, user));
    }

    public void Take(ReadOnlySpan<byte> answer)
    {
        using (gate.Enter())
            fixed (byte* first = answer) Check(Native.berm_repair_take(Handle, first, (nuint)answer.Length));
    }

    /// <summary>Once it is done, for the replica's <see cref="World.ApplyPatch"/>.</summary>
    public byte[] Patch()
    {
        using (gate.Enter()) return Lent.Bytes((take, user) => Native.berm_repair_patch(Handle, take, user));
    }
}
