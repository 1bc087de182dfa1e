using System.Globalization;
using System.Runtime.InteropServices;
using System.Text;

namespace Sparsel1;

/// <summary>Text and bytes as the C API takes and gives them.</summary>
internal static class Text
{
    public static string Checked(string text) =>
        (text ?? throw new ArgumentNullException(nameof(text))).Contains('\0')
            ? throw new ArgumentException("text cannot hold the character U+0000")
            : text;

    public static byte[] TakeBytes(IntPtr bytes)
    {
        try
        {
            var copy = new byte[checked((int)sl1_bytes_size(bytes))];
            Marshal.Copy(sl1_bytes_data(bytes), copy, 0, copy.Length);
            return copy;
        }
        finally
        {
            sl1_bytes_destroy(bytes);
        }
    }

    public static string Take(IntPtr text) => Encoding.UTF8.GetString(TakeBytes(text));

    /// <summary>As a file would have it. Every culture's own spelling of a date is ambiguous.</summary>
    public static string Cell(object? value) => value switch
    {
        DateTime time => time.ToString("s", CultureInfo.InvariantCulture),
        DateTimeOffset time => Cell(time.DateTime),
        DateOnly date => date.ToString("O", CultureInfo.InvariantCulture),
        _ => Convert.ToString(value, CultureInfo.InvariantCulture) ?? "",
    };

    public static string[] Lines(string text) => text.Split('\n', StringSplitOptions.RemoveEmptyEntries);

    public static byte[] ReadToEnd(Stream stream)
    {
        using var copy = new MemoryStream();
        stream.CopyTo(copy);
        return copy.ToArray();
    }
}

/// <summary>Strings in one array of UTF-8, with a zero after each.</summary>
internal readonly struct PackedTexts(IEnumerable<string> texts)
{
    public byte[] Bytes { get; } = Encoding.UTF8.GetBytes(string.Concat(texts.Select(text => Text.Checked(text) + '\0')));
}
