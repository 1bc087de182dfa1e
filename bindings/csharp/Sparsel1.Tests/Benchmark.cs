using System.Diagnostics;
using System.Globalization;

namespace Sparsel1.Tests;

/// <summary>Gives one figure for tests/bench/bindings.py, which describes the tasks.</summary>
internal static class Benchmark
{
    public static double Run(string[] args) => args[0] switch
    {
        "fit" => Fit(Dataset.Read(args[1]), double.Parse(args[2], CultureInfo.InvariantCulture)),
        "cancel" => Cancel(args[1], args[2], int.Parse(args[3], CultureInfo.InvariantCulture)),
        _ => Rows(Model.Load(args[1]), File.ReadLines(args[2]).Select(line => line.Split(' ').Select(long.Parse).ToArray()).ToArray()),
    };

    private static double Fit(Dataset data, double cost)
    {
        var trainer = new Trainer(new Options { C = cost, Intercept = false });
        var clock = Stopwatch.StartNew();
        trainer.Fit(data);
        return clock.Elapsed.TotalSeconds;
    }

    private static double Cancel(string path, string work, int milliseconds)
    {
        using Dataset data = Dataset.Read(path);
        using var source = new CancellationTokenSource();
        Task task = work switch
        {
            "read" => Dataset.ReadAsync(path, cancellation: source.Token),
            "fit" => new Trainer(new Options { C = 100 }).FitAsync(data, cancellation: source.Token),
            _ => new Trainer().CrossValidateAsync(data, cancellation: source.Token),
        };
        Thread.Sleep(milliseconds);
        var clock = Stopwatch.StartNew();
        source.Cancel();
        Task.WaitAny(task);
        return clock.Elapsed.TotalSeconds;
    }

    private static double Rows(Model model, long[][] rows)
    {
        double[] values = rows[0].Select((_, k) => 0.01 * (k + 1)).ToArray();
        double Round(int round)
        {
            long start = Stopwatch.GetTimestamp();
            foreach (long[] features in rows)
            {
                model.PredictProbability(features, values);
            }
            return Stopwatch.GetElapsedTime(start).TotalNanoseconds / rows.Length;
        }
        return Enumerable.Range(0, 8001).Select(Round).Order().ElementAt(4000);
    }
}
