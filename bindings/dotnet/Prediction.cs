using static Berm.Calls;

namespace Berm;

/// <summary>On a client: the server's world, with the player's own edits over it until they are answered.</summary>
public sealed unsafe class Prediction : IDisposable
{
    private readonly PredictionHandle handle;
    private readonly Gate gate;

    /// <summary>The replica is the server's world as it was at the server's sequence. Nothing else may change it.</summary>
    public Prediction(World replica, ulong sequence)
    {
        gate = replica.Gate;
        using (gate.Enter()) Check(Native.berm_prediction_create(replica.Handle, sequence, out handle));
    }

    private PredictionHandle Handle => BermHandle.Live(handle, nameof(Prediction));

    public void Dispose() => handle.Dispose();

    /// <summary>Shows the edits at once, and gives the ticket to send with them.</summary>
    public ulong Add(params Edit[] edits)
    {
        ulong ticket;
        ulong* place = &ticket;
        using (gate.Enter())
            Edit.Lend(edits, null, null, false, (list, settings) => Native.berm_prediction_add(Handle, list, settings, place));
        return ticket;
    }

    /// <summary>When the server made the patch, it had answered all tickets up to that one.</summary>
    public void TakePatch(ReadOnlySpan<byte> patch, ulong answered)
    {
        using (gate.Enter())
            fixed (byte* first = patch) Check(Native.berm_prediction_take_patch(Handle, first, (nuint)patch.Length, answered));
    }

    /// <summary>What to show, for you to dispose of.</summary>
    public Snapshot Snapshot()
    {
        using Gate.Passage alone = gate.Enter();
        Check(Native.berm_prediction_snapshot(Handle, out SnapshotHandle made));
        return new(made);
    }

    public PredictionFigures Figures()
    {
        PredictionFigures figures;
        using (gate.Enter()) Check(Native.berm_prediction_get_figures(Handle, Sized(&figures)));
        return figures;
    }
}
