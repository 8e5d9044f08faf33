namespace Berm;

/// <summary>Lets one call at a time use a handle. Other threads wait, and a callback is refused.</summary>
internal sealed class Gate(string owner)
{
    private readonly object key = new();

    public Passage Enter()
    {
        if (Monitor.IsEntered(key)) throw new InvalidOperationException($"A {owner} cannot be used from its own callback.");
        Monitor.Enter(key);
        return new(key);
    }

    /// <summary>This may come from a callback too.</summary>
    public void AfterOthers(Action work)
    {
        lock (key) work();
    }

    public readonly ref struct Passage(object key)
    {
        public void Dispose() => Monitor.Exit(key);
    }
}
