namespace System.Runtime.CompilerServices;

/// <summary>The compiler needs this for records, and .NET Standard lacks it.</summary>
internal static class IsExternalInit;
