using System.Runtime.InteropServices;

namespace Berm;

/// <summary>Takes what a call lends, for as long as that call lasts.</summary>
internal sealed unsafe class Lent
{
    public delegate Status Call(IntPtr take, IntPtr user);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate void TakeBytes(IntPtr user, IntPtr bytes, nuint count);

    private static readonly IntPtr ValueTaker = Callback.PointerTo<Callback.Take>(OnValue);
    private static readonly IntPtr BytesTaker = Callback.PointerTo<TakeBytes>(OnBytes);

    private readonly Action<IntPtr, nuint> receive;

    private Lent(Action<IntPtr, nuint> receive) => this.receive = receive;

    public static void Each(Action<IntPtr> receive, Call call) => new Lent((at, _) => receive(at)).Run(ValueTaker, call);

    public static T[] All<T>(Func<IntPtr, T> read, Call call)
    {
        var all = new List<T>();
        Each(at => all.Add(read(at)), call);
        return [.. all];
    }

    public static string[] Texts(Call call) => All(at => Utf8.Read((byte*)at), call);

    public static byte[] Bytes(Call call)
    {
        byte[] bytes = [];
        new Lent((at, count) => bytes = Calls.SpanOf((byte*)at, count).ToArray()).Run(BytesTaker, call);
        return bytes;
    }

    private void Run(IntPtr take, Call call)
    {
        GCHandle user = GCHandle.Alloc(this);
        try
        {
            Calls.Check(call(take, GCHandle.ToIntPtr(user)));
        }
        finally
        {
            user.Free();
        }
    }

    [MonoPInvokeCallback(typeof(Callback.Take))]
    private static void OnValue(IntPtr user, IntPtr value) => OnBytes(user, value, 1);

    [MonoPInvokeCallback(typeof(TakeBytes))]
    private static void OnBytes(IntPtr user, IntPtr bytes, nuint count) =>
        Callback.Run((user, bytes, count), static own => Callback.Target<Lent>(own.user)?.receive(own.bytes, own.count));
}
