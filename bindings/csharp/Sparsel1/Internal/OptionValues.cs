using System.Text.RegularExpressions;

namespace Sparsel1;

/// <summary>Turns typed values into those of the option table, and back.</summary>
internal static class OptionValues
{
    public static OptionsHandle ToNative(ReadOnlySpan<(string Name, object? Value)> values)
    {
        OptionsHandle options = sl1_options_create();
        foreach ((string name, object? value) in values)
        {
            if (value is IReadOnlyList<double> numbers)
            {
                sl1_options_set_list(options, name, new PackedTexts([]), numbers.ToArray());
            }
            else if (value is NamedNumbers { Text: null } named)
            {
                sl1_options_set_list(options, name, new PackedTexts(named.Numbers.Keys), named.Numbers.Values.ToArray());
            }
            else if (value is not null)
            {
                sl1_options_set(options, name, Format(value));
            }
        }
        return options;
    }

    /// <summary>As it would be typed, in any culture alike.</summary>
    public static string Format(object value) => value switch
    {
        bool flag => flag ? "true" : "false",
        NamedNumbers named => named.Text!,
        Enum choice => Regex.Replace(choice.ToString(), "(?<=.)[A-Z]", "-$0").ToLowerInvariant(),
        _ => Text.Cell(value),
    };

    public static T Choice<T>(string name) where T : struct => Enum.Parse<T>(name.Replace("-", ""), ignoreCase: true);
}
