using System.Diagnostics;
using System.Globalization;
using System.Reflection;

namespace Sparsel1.Tests;

/// <summary>C#'s part of tests/bench/features.py, which describes what it prints.</summary>
internal static class FeatureBenchmark
{
    public static void Run(string file, string saved, string[] tasks)
    {
        Dataset data = Report(() => Dataset.Read(file));
        var model = (Model)Array.ConvertAll(tasks, task => Train(data, task.Split(' ', '=')))[0];
        Report(() => model.Predict(Prediction.Probability, data));
        Report(() => model.Evaluate(data));
        Report(() =>
        {
            model.Save(saved);
            return saved;
        });
        Report(() => Model.Load(saved));
        Report(() => model.Export(ExportFormat.OnnxSparse));
    }

    private static object Train(Dataset data, string[] words)
    {
        var options = new Options();
        for (int k = 1; k < words.Length; k += 2)
        {
            PropertyInfo option = typeof(Options).GetProperty(words[k].Replace("-", ""), BindingFlags.IgnoreCase | BindingFlags.Public | BindingFlags.Instance)!;
            Type type = Nullable.GetUnderlyingType(option.PropertyType)!;
            option.SetValue(options, type.IsEnum
                ? Enum.Parse(type, words[k + 1].Replace("-", ""), ignoreCase: true)
                : Convert.ChangeType(words[k + 1], type, CultureInfo.InvariantCulture));
        }
        var trainer = new Trainer(options);
        return words[0] switch
        {
            "fit" => Report(() => trainer.Fit(data)),
            "path" => Report(() => trainer.FitPath(data)),
            _ => Report(() => trainer.CrossValidate(data)),
        };
    }

    private static T Report<T>(Func<T> work)
    {
        var all = Stopwatch.StartNew();
        for (double best = double.MaxValue; ;)
        {
            var clock = Stopwatch.StartNew();
            T result = work();
            best = Math.Min(best, clock.Elapsed.TotalSeconds);
            if (all.ElapsedMilliseconds > 300)
            {
                Console.WriteLine(best.ToString(CultureInfo.InvariantCulture));
                return result;
            }
        }
    }
}
