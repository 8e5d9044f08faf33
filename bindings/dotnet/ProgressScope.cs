using System.Runtime.InteropServices;

namespace Berm;

/// <summary>
/// Until it is disposed of, this thread's long calls, such as edits and saves, report the share that
/// is done. One that is cancelled throws <see cref="OperationCanceledException"/>, and changes nothing.
/// </summary>
public readonly ref struct ProgressScope
{
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate byte Report(IntPtr user, double done);

    private static readonly IntPtr Reporter = Callback.PointerTo<Report>(OnProgress);

    [ThreadStatic]
    private static Action<double>? current;

    private readonly Action<double>? outer;

    public ProgressScope(Action<double>? report, CancellationToken cancellation = default)
    {
        outer = current;
        Become(done =>
        {
            report?.Invoke(done);
            cancellation.ThrowIfCancellationRequested();
        });
    }

    public void Dispose() => Become(outer);

    private static void Become(Action<double>? report)
    {
        current = report;
        Native.berm_set_progress(report == null ? IntPtr.Zero : Reporter, IntPtr.Zero);
    }

    [MonoPInvokeCallback(typeof(Report))]
    private static byte OnProgress(IntPtr user, double done) => Callback.Run(done, static own => current?.Invoke(own));
}
