using System.Text;

namespace Sparsel1.Tests;

internal static class ScoringTests
{
    private static readonly Model Model = Exact.Fit(EightRows());

    public static void EveryFormOfRowScoresAlike()
    {
        double expected = Model.PredictProbability(new[] { 1, 999 }, new double[] { 1, 5 });
        Near(0.625, expected);
        Equal(expected, Model.PredictProbability(new[] { 1, (1L << 32) + 1 }, new float[] { 1, 5 }));
        Equal(expected, Model.PredictDense(Prediction.Probability, new double[] { 0, 1 }));
        Equal(expected, Model.PredictProbability(new Dictionary<string, double> { ["1"] = 1 }));
        Equal(expected, Model.Predict(Prediction.Probability, EightRows())[0]);
        Near(10 + Math.Log(0.6), Model.Predict(Prediction.Margin, Span<int>.Empty, Span<float>.Empty, offset: 10));
        Equal("11110000", string.Concat(Model.PredictClasses(EightRows())));
        Equal(0.75, Model.Evaluate(EightRows()).Accuracy);
    }

    public static void ABadRowIsRefused()
    {
        Throws<InvalidDataException>(() => Model.PredictProbability(new[] { 1, 2 }, new double[] { 1 }), "2 features and 1 values");
        Throws<InvalidDataException>(() => Model.PredictProbability(new[] { 2 }, new[] { double.NaN }), "feature 2");
    }

    public static void ARowAllocatesNothing()
    {
        ReadOnlySpan<int> features = [1];
        ReadOnlySpan<double> values = [1];
        Model.PredictProbability(features, values);
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int count = 0; count < 100_000; count++)
        {
            Model.PredictProbability(features, values);
        }
        Equal(0, GC.GetAllocatedBytesForCurrentThread() - before);
    }

    public static void SeveralClassesGiveSeveralResults()
    {
        Model three = Exact.Fit(Parse("a 1:9\nb 2:9\nc 3:9\n"));
        var shares = new double[three.NumResults(Prediction.Probability)];
        three.Predict(Prediction.Probability, new[] { 2 }, new[] { 9.0 }, shares);
        Near(1, shares.Sum());
        Equal("b", three.PredictClass(new[] { 2 }, new[] { 9.0 }));
        Throws<ArgumentException>(() => three.PredictProbability(new[] { 2 }, new[] { 9.0 }), "3 classes");
        Throws<InvalidOperationException>(() => three.GetCoefficients());
    }

    public static void ARecordScoresAsTheRowOfAEuropeanTable()
    {
        string path = Path.Combine(Folder, "Übersicht.csv");
        File.WriteAllText(path, "größe;😀;seit;kauft\n1,234;α;03.04.2020;ja\n2,5;β;25.04.2020;nein\n0,5;α;01.01.2021;ja\n");
        Model ridge = new Trainer(new Options { L1Ratio = 0 }).Fit(Dataset.Read(path, new ReadOptions { Target = "kauft" }));
        Check(ridge.GetCoefficients().Any(entry => entry.Name == "😀=β"));
        Check(Encoding.UTF8.GetString(ridge.Export(ExportFormat.Csv)).Contains("größe,"));
        foreach (object date in new object[] { new DateOnly(2020, 4, 3), new DateTime(2020, 4, 3) })
        {
            var record = new Dictionary<string, object> { ["größe"] = 1.234, ["😀"] = "α", ["seit"] = date };
            Near(ridge.Predict(Prediction.Probability, ridge.Read(path, Purpose.Predicting))[0], ridge.PredictProbability(record), 1e-12);
        }
    }

    public static void AModelSurvivesAStream()
    {
        using var stream = new MemoryStream();
        Model.Save(stream);
        stream.Position = 0;
        Equal(Model.Summary, Model.Load(stream).Summary);
    }
}
