using System.Runtime.InteropServices;

namespace Berm;

/// <summary>One that is disposed of during a call, on any thread, is destroyed after that call.</summary>
internal abstract class BermHandle() : SafeHandle(IntPtr.Zero, ownsHandle: true)
{
    public Action? AfterRelease { get; set; }

    /// <summary>Runs first if it is the garbage collector, on its own thread, that releases it.</summary>
    public Action? BeforeCollection { get; set; }

    public override bool IsInvalid => handle == IntPtr.Zero;

    public static T Live<T>(T handle, string owner) where T : BermHandle =>
        handle.IsClosed
            ? throw new ObjectDisposedException(owner, $"This {owner} has been disposed, and cannot be used again.")
            : handle;

    /// <summary>Call <c>SetHandleAsInvalid</c> afterward, so that it is not destroyed.</summary>
    public void Borrow(IntPtr lent) => SetHandle(lent);

    protected abstract void Destroy();

    protected override void Dispose(bool disposing)
    {
        if (!disposing) BeforeCollection?.Invoke();
        base.Dispose(disposing);
    }

    protected override bool ReleaseHandle()
    {
        Destroy();
        AfterRelease?.Invoke();
        return true;
    }
}
