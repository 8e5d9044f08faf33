using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Berm;

/// <summary>Compilers that work ahead of time, such as IL2CPP, look for an attribute of this name.</summary>
[AttributeUsage(AttributeTargets.Method)]
internal sealed class MonoPInvokeCallbackAttribute(Type signature) : Attribute
{
    public Type Signature { get; } = signature;
}

/// <summary>
/// The library calls only static methods, whose delegates are never collected, and which find their
/// object by its <c>user</c>. What they throw waits here until the library has returned.
/// </summary>
internal static class Callback
{
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate void Take(IntPtr user, IntPtr value);

    private static readonly List<Delegate> Kept = [];

    [ThreadStatic]
    private static ExceptionDispatchInfo? escaped;

    public static IntPtr PointerTo<T>(T method) where T : Delegate
    {
        lock (Kept) Kept.Add(method);
        return Marshal.GetFunctionPointerForDelegate(method);
    }

    public static T? Target<T>(IntPtr user) where T : class => (T?)GCHandle.FromIntPtr(user).Target;

    /// <summary>Runs a user's code, and gives C's bool for whether it returned.</summary>
    public static byte Run<T>(T state, Action<T> work)
    {
        // That code may call Berm, and must not be thrown what an earlier callback threw.
        ExceptionDispatchInfo? earlier = escaped;
        escaped = null;
        try
        {
            work(state);
            return 1;
        }
        catch (Exception exception)
        {
            earlier ??= ExceptionDispatchInfo.Capture(exception);
            return 0;
        }
        finally
        {
            escaped = earlier;
        }
    }

    public static void ThrowEscaped()
    {
        ExceptionDispatchInfo? thrown = escaped;
        escaped = null;
        thrown?.Throw();
    }
}
