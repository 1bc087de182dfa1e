using System.Globalization;

namespace Sparsel1;

/// <summary>
/// Numbers for features, columns or classes, as in <c>new() { ["age"] = 0, [17] = 2, Others = 1 }</c>.
/// A single number for all, a dictionary, and text such as "balanced" convert to this.
/// </summary>
public sealed class NamedNumbers
{
    /// <summary>The number for all that are not named.</summary>
    public double Others { get => this[""]; init => this[""] = value; }

    internal SortedDictionary<string, double> Numbers { get; private init; } = new(StringComparer.Ordinal);

    internal string? Text { get; private init; }

    /// <summary>The number for a name.</summary>
    public double this[string name] { get => Numbers[name]; init => Numbers[name] = value; }

    /// <summary>The number for a numbered feature or class.</summary>
    public double this[long feature]
    {
        get => this[feature.ToString(CultureInfo.InvariantCulture)];
        init => this[feature.ToString(CultureInfo.InvariantCulture)] = value;
    }

    /// <summary>One number for all.</summary>
    public static implicit operator NamedNumbers(double all) => new() { Others = all };

    /// <summary>As the command line takes it.</summary>
    public static implicit operator NamedNumbers(string text) => new() { Text = text };

    /// <summary>A copy of the dictionary.</summary>
    public static implicit operator NamedNumbers(Dictionary<string, double> numbers) =>
        new() { Numbers = new(numbers, StringComparer.Ordinal) };
}
