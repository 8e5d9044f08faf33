using System.Collections.Concurrent;

namespace Berm;

/// <summary>What a program lends to a world. None of it changes the ground.</summary>
public sealed unsafe class HostSettings
{
    /// <summary>By number, since a snapshot may outlive its world and still have something to say.</summary>
    private static readonly ConcurrentDictionary<IntPtr, Action<string>> Logs = new();
    private static readonly IntPtr Logger = Callback.PointerTo<Callback.Take>(OnLog);
    private static int lastLog;

    internal delegate Status Make(Native.Host* host, out WorldHandle world);

    /// <summary>How many may work at once, the caller's included; 0 for one to each core.</summary>
    public int Threads { get; set; }

    /// <summary>For tiles, in bytes.</summary>
    public ulong Memory { get; set; } = Native.Host.Defaults.Memory;

    /// <summary>For undo steps, and as much again for patches.</summary>
    public ulong HistoryBytes { get; set; } = Native.Host.Defaults.HistoryBytes;

    public ulong JournalEntries { get; set; } = Native.Host.Defaults.JournalEntries;

    /// <summary>Is told of guesses, warnings and damage, on any thread, until the world is disposed of.</summary>
    public Action<string>? Log { get; set; }

    internal WorldHandle Open(Make make)
    {
        var number = (IntPtr)Interlocked.Increment(ref lastLog);
        Native.Host host = Native.Host.Defaults with
        {
            Threads = Threads,
            Memory = Memory,
            HistoryBytes = HistoryBytes,
            JournalEntries = JournalEntries,
            Log = Logger,
            User = (void*)number,
        };
        if (Log != null) Logs[number] = Log;
        try
        {
            Calls.Check(make(&host, out WorldHandle world));
            world.AfterRelease = () => Logs.TryRemove(number, out _);
            return world;
        }
        catch
        {
            Logs.TryRemove(number, out _);
            throw;
        }
    }

    [MonoPInvokeCallback(typeof(Callback.Take))]
    private static void OnLog(IntPtr user, IntPtr line)
    {
        try
        {
            if (Logs.TryGetValue(user, out Action<string>? log)) log(Utf8.Read((byte*)line));
        }
        catch (Exception exception)
        {
            // The call that is logging must go on, and may not even be this thread's.
            System.Diagnostics.Trace.TraceError($"Berm's log threw: {exception}");
        }
    }
}
