using System.Runtime.CompilerServices;

namespace Sparsel1.Tests;

internal static class Checks
{
    public static void Check(bool holds, [CallerArgumentExpression(nameof(holds))] string claim = "")
    {
        if (!holds)
        {
            throw new InvalidProgramException(claim);
        }
    }

    public static void Equal<T>(T expected, T actual) => Check(Equals(expected, actual), $"expected {expected}, got {actual}");

    public static void Near(double expected, double actual, double tolerance = 1e-6) =>
        Check(Math.Abs(expected - actual) <= tolerance, $"expected {expected}, got {actual}");

    public static T Throws<T>(Action action, string part = "") where T : Exception
    {
        try
        {
            action();
        }
        catch (T thrown)
        {
            Check(thrown.Message.Contains(part), thrown.Message);
            return thrown;
        }
        throw new InvalidProgramException($"no {typeof(T).Name} was thrown");
    }
}
