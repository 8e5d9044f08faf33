namespace Berm;

/// <summary>The ways in which the C library answers: a status, structs, or a list.</summary>
internal static unsafe class Calls
{
    public delegate Status Fill<T>(T* buffer, nuint capacity, nuint* count) where T : unmanaged;

    /// <summary>Most lists fit in this, and are made only once.</summary>
    private const int FirstTryBytes = 1 << 16;

    public static void Check(Status status)
    {
        Callback.ThrowEscaped();
        if (status == Status.Ok) return;
        string message = Utf8.Read(Native.berm_last_error());
        throw status == Status.BadArgument
            ? new ArgumentException(message)
            : new BermException(message, Native.berm_last_error_code());
    }

    /// <summary>A struct that a call fills in starts with its own size, as does the first of an array.</summary>
    public static T* Sized<T>(T* first) where T : unmanaged
    {
        if (first != null) *(uint*)first = (uint)sizeof(T);
        return first;
    }

    /// <summary>How many questions there are, if there is room for their answers.</summary>
    public static nuint Count(int questions, int room) =>
        room >= questions
            ? (nuint)questions
            : throw new ArgumentException($"The span for the answers holds {room}, and there are {questions}.");

    public static T[] Listed<T>(Fill<T> call) where T : unmanaged
    {
        byte* small = stackalloc byte[FirstTryBytes];
        nuint count = (nuint)(FirstTryBytes / sizeof(T));
        Status status = call(Sized((T*)small), count, &count);
        while (status == Status.ShortBuffer)
        {
            var all = new T[checked((int)count)];
            // What the first holds does no harm in a list of values that have no size.
            fixed (T* first = all) status = call(sizeof(T) >= sizeof(uint) ? Sized(first) : first, count, &count);
            if (status == Status.Ok) return all.Length == (int)count ? all : all[..(int)count];
        }
        Check(status);
        return SpanOf((T*)small, count).ToArray();
    }

    /// <summary>Empty for a null pointer.</summary>
    public static ReadOnlySpan<T> SpanOf<T>(T* first, nuint count) where T : unmanaged =>
        first == null ? default : new(first, checked((int)count));

    public static T[] Build<T>(int count, Func<int, T> make) => [.. Enumerable.Range(0, count).Select(make)];
}
