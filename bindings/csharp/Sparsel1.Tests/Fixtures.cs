using System.Diagnostics;
using System.Text;

namespace Sparsel1.Tests;

internal static class Fixtures
{
    public const string Spambase = "samples/data/spambase-train.svm";

    // Eight rows whose optimum at C = 2 is w = 2 ln(5/3) and b = ln 0.6.
    public static readonly int[] RowOffsets = [0, 1, 2, 3, 4, 4, 4, 4, 4];
    public static readonly int[] Ones = [1, 1, 1, 1];
    public static readonly int[] Labels = [1, 1, 1, 0, 1, 0, 0, 0];
    public static readonly double Weight = 2 * Math.Log(5.0 / 3);
    public static readonly Trainer Exact = new(new Options { C = 2, Tolerance = 1e-14 });

    public static readonly string Folder = Directory.CreateTempSubdirectory().FullName;

    public static Dataset EightRows() => Dataset.FromCsr(RowOffsets, Ones, new double[] { 1, 1, 1, 1 }, new() { Labels = Labels });

    public static Dataset Parse(string text) => Dataset.Read(new MemoryStream(Encoding.UTF8.GetBytes(text)));

    public static string ModelFromCommand(params string[] arguments)
    {
        string path = Path.Combine(Folder, "command.json");
        using Process process = Process.Start("build/bin/sparsel1", [.. arguments, Spambase, "--quiet", "-o", path]);
        process.WaitForExit();
        Equal(0, process.ExitCode);
        return File.ReadAllText(path);
    }

    /// <summary>Calls back at once, where <see cref="Progress{T}"/> would post to another thread.</summary>
    public sealed class Listener(Action<Progress> hear) : IProgress<Progress>
    {
        public void Report(Progress value) => hear(value);
    }
}
