using System.Collections;
using System.Globalization;
using System.Runtime.CompilerServices;
using System.Text.RegularExpressions;

namespace Berm;

// .NET Standard has no writer of JSON that works without reflection, so this has its own.

/// <summary>An edit, or a part of one. A property that was never set reads as null, and has its default.</summary>
public abstract class Keys
{
    private readonly Dictionary<string, object?> values = [];

    /// <summary>As an edit file has it.</summary>
    public override string ToString() =>
        "{" + string.Join(", ", values.Where(pair => pair.Value is not ImpliedList { IsEmpty: true }).Select(Member)) + "}";

    private protected object? Get(string key) => values.GetValueOrDefault(key);

    private protected void Keep(string key, object? value) => values[key] = value;

    private protected void Set(string key, object? value)
    {
        if (value == null) values.Remove(key);
        else values[key] = value;
    }

    private protected List<T> ListOf<T>(string key)
    {
        if (!values.ContainsKey(key)) values[key] = new ImpliedList(new List<T>());
        return (List<T>)(values[key] is ImpliedList implied ? implied.Items : values[key])!;
    }

    private static string Member(KeyValuePair<string, object?> pair) => $"\"{pair.Key}\": {Json(pair.Value, pair.Key)}";

    private static string Json(object? value, string key) => value switch
    {
        null => "null",
        bool truth => truth ? "true" : "false",
        string text => '"' + Regex.Replace(text, @"[""\\\x00-\x1f]", found => $@"\u{(int)found.Value[0]:x4}") + '"',
        double number when double.IsFinite(number) => number.ToString("G17", CultureInfo.InvariantCulture),
        double => throw new BermException($"\"{key}\" must be a finite number", ErrorCode.BadInput),
        Enum name => Json(Regex.Replace(name.ToString(), "(?<=.)[A-Z]", "_$0").ToLowerInvariant(), key),
        IFormattable whole => whole.ToString(null, CultureInfo.InvariantCulture),
        ITuple parts => Json(Enumerable.Range(0, parts.Length).Select(index => parts[index]), key),
        IEnumerable items => "[" + string.Join(", ", items.Cast<object?>().Select(item => Json(item, key))) + "]",
        Alternatives chosen => Json(chosen.Value, key),
        ImpliedList implied => Json(implied.Items, key),
        _ => value.ToString(),
    };

    /// <summary>A list that was made for a getter. To have looked at it must not change the edit.</summary>
    private sealed record ImpliedList(ICollection Items)
    {
        public bool IsEmpty => Items.Count == 0;
    }
}

/// <summary>A value that may take several forms. Assign any of them to it.</summary>
public abstract class Alternatives
{
    private protected Alternatives(object value) => Value = value;

    /// <summary>The form that it was given.</summary>
    public object Value { get; }
}
