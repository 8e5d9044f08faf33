using System.Runtime.InteropServices;
using System.Text;

namespace Berm;

internal static unsafe class Utf8
{
    /// <summary>With a zero at its end.</summary>
    public static byte[]? Of(string? text)
    {
        if (text == null) return null;
        if (text.Contains('\0')) throw new ArgumentException("Text for Berm may not hold a zero character.");
        return Encoding.UTF8.GetBytes(text + '\0');
    }

    public static string? ReadOrNull(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text);

    public static string Read(byte* text) => ReadOrNull(text) ?? "";

    public static string[] Read(byte** texts, nuint count) => Calls.Build((int)count, index => Read(texts[index]));
}
