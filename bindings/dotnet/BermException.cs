namespace Berm;

/// <summary>A call that Berm refused. Nothing has changed.</summary>
public sealed class BermException(string message, ErrorCode code) : Exception(message)
{
    /// <summary>The kind of failure, for a program to act on.</summary>
    public ErrorCode Code { get; } = code;
}
