using System.Runtime.InteropServices;

namespace Berm;

/// <summary>Lets the library read a world from a stream, which it disposes of once nothing can read.</summary>
internal static unsafe class StreamSource
{
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate byte Read(IntPtr user, ulong offset, byte* buffer, nuint count);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate void Close(IntPtr user);

    private static readonly IntPtr Reader = Callback.PointerTo<Read>(OnRead);
    private static readonly IntPtr Closer = Callback.PointerTo<Close>(OnClose);

    public static Native.ByteSource Of(Stream stream)
    {
        if (!stream.CanSeek) throw new ArgumentException("The stream cannot seek; read it all, and use FromBytes.");
        Native.ByteSource source = Native.ByteSource.Defaults;
        source.ByteCount = (ulong)stream.Length;
        source.Read = Reader;
        source.Close = Closer;
        source.User = (void*)GCHandle.ToIntPtr(GCHandle.Alloc(stream));
        return source;
    }

    // These two may run on Berm's own threads, where an exception would reach nobody. The library
    // makes an error of a read that fails.

    [MonoPInvokeCallback(typeof(Read))]
    private static byte OnRead(IntPtr user, ulong offset, byte* buffer, nuint count)
    {
        try
        {
            Stream stream = Callback.Target<Stream>(user)!;
            stream.Position = (long)offset;
            for (var rest = new Span<byte>(buffer, (int)count); !rest.IsEmpty;)
            {
                int got = stream.Read(rest);
                if (got == 0) return 0;
                rest = rest[got..];
            }
            return 1;
        }
        catch (Exception exception)
        {
            System.Diagnostics.Trace.TraceError($"Berm could not read a stream: {exception}");
            return 0;
        }
    }

    [MonoPInvokeCallback(typeof(Close))]
    private static void OnClose(IntPtr user)
    {
        try
        {
            Callback.Target<Stream>(user)!.Dispose();
        }
        catch (Exception exception)
        {
            System.Diagnostics.Trace.TraceError($"Berm could not close a stream: {exception}");
        }
        GCHandle.FromIntPtr(user).Free();
    }
}
