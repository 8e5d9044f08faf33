using System.Reflection;

namespace Berm.Tests;

/// <summary>
/// Runs each public method of each class whose name ends in "Tests". It needs no package but Berm.
/// Usage: Tests FOLDER_OF_BERM_PINNED FOLDER_OF_RELEASED_WORLDS
/// </summary>
internal static class Program
{
    public static string Pinned { get; private set; } = "";
    public static string Released { get; private set; } = "";

    public static void Equal<T>(T found, T wanted)
    {
        if (!EqualityComparer<T>.Default.Equals(found, wanted)) throw new InvalidDataException($"{found} is not {wanted}");
    }

    public static void Near(double? found, double wanted, double within = 1e-3) =>
        Equal(Math.Abs((found ?? double.NaN) - wanted) <= within ? wanted : found, wanted);

    public static T Throws<T>(Action work, string words = "") where T : Exception
    {
        try
        {
            work();
        }
        catch (T thrown) when (thrown.Message.Contains(words, StringComparison.Ordinal))
        {
            return thrown;
        }
        throw new InvalidDataException($"No {typeof(T).Name} was thrown");
    }

    /// <summary>Level ground at 10 m, with a cutting down to 4 m.</summary>
    public static World Cutting(HostSettings? host = null)
    {
        World world = World.Create("""{"height": 10}""", host: host);
        world.Apply(new Corridor { Name = "line", Points = { (0, 0, 4), (200, 0, 4) } });
        return world;
    }

    private static int Main(string[] words)
    {
        (Pinned, Released) = (words[0], words[1]);
        MethodInfo[] tests = [.. typeof(Program).Assembly.GetTypes()
            .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))];
        int failures = 0;
        foreach (MethodInfo test in tests)
        {
            try
            {
                test.Invoke(null, null);
            }
            catch (TargetInvocationException failure)
            {
                Console.WriteLine($"FAILED {test.Name}: {failure.InnerException}");
                ++failures;
            }
        }
        Console.WriteLine($"{tests.Length - failures} of {tests.Length} tests of C# pass");
        return tests.Length > 0 && failures == 0 ? 0 : 1;
    }
}
