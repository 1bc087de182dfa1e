using System.Globalization;
using System.Text;

namespace Sparsel1.Tests;

internal static class TrainingTests
{
    public static void EachSolverSavesTheCommandsBytesUnderGermanConventions()
    {
        Equal(",", CultureInfo.CurrentCulture.NumberFormat.NumberDecimalSeparator);
        string path = Path.Combine(Folder, "größe-😀.json");
        foreach ((Options options, string[] flags) in new (Options, string[])[]
        {
            (new() { C = 0.5 }, ["--c", "0.5"]),
            (new() { Solver = Solver.LbfgsStar, C = 0.1, Standardize = true }, ["--solver", "lbfgs-star", "--c", "0.1", "--standardize"]),
            (new() { Solver = Solver.TruncatedGradient, Lambda = 1.5e-5 }, ["--solver", "truncated-gradient", "--lambda", "1.5e-5"]),
            (new() { Solver = Solver.Stabilized, Intercept = false }, ["--solver", "stabilized", "--no-intercept"]),
            (new() { ClassWeights = "balanced" }, ["--class-weights", "balanced"]),
        })
        {
            new Trainer(options).Fit(Dataset.Read(Spambase)).Save(path);
            Equal(ModelFromCommand(["train", .. flags]), File.ReadAllText(path));
        }
    }

    public static void EveryLayoutGivesTheClosedForm()
    {
        ReadOnlySpan<float> values = [9, 1, 1, 1, 1, 0, 0, 0, 0];
        foreach (Dataset data in new[]
        {
            Dataset.FromCsr(RowOffsets, new long[] { 1, 1, 1, 1 }, values[1..5], new() { Labels = Labels }),
            Dataset.FromCsc(8, new[] { 0, 4 }, new[] { 0, 1, 2, 3 }, values[1..5], new() { Labels = Labels }),
            Dataset.FromDense(8, 1, values[1..], new() { Labels = Labels }),
            Dataset.FromDense(4, 1, values[3..7], new() { Words = ["sí 😀", "no", "sí 😀", "NO"], Weights = new[] { 3, 1, 1, 3 } }),
        })
        {
            Model model = Exact.Fit(data);
            Near(Weight, model.GetCoefficients().Single().Weight);
            Near(Math.Log(0.6), model.GetIntercept());
        }
    }

    public static async Task ListsAndNamedNumbersReachTheSolver()
    {
        var options = new Options { Cs = [0.5, 2], PenaltyFactors = new() { [52] = 0, Others = 1e9 }, UpperBounds = 0.25 };
        using PenaltyPath path = await new Trainer(options).FitPathAsync(Dataset.Read(Spambase));
        Near(4, path.Lambdas[0] / path.Lambdas[1]);
        Equal(new Coefficient(52, "52", 0.25, null), path.GetModel(1).GetCoefficients().Single());
    }

    public static async Task CrossValidationChoosesAsTheCommandDoes()
    {
        var trainer = new Trainer(new Options { Folds = 3, Choose = Choose.Simplest });
        using CrossValidation result = await trainer.CrossValidateAsync(await Dataset.ReadAsync(Spambase));
        Equal(Metric.LogLoss, result.Metric);
        Check(result.Scores[result.Best].Mean < result.Scores[0].Mean);
        Equal(ModelFromCommand("cv", "--folds", "3", "--choose", "simplest"), Encoding.UTF8.GetString(result.GetModel().ToBytes()));
    }

    public static void StabilityIsMeasured() => Near(0.08, new Trainer().MeasureStability(Dataset.Read(Spambase), 2).Error, 0.04);

    public static void AFitThatHasNotConvergedSaysSo()
    {
        Summary summary = new Trainer(new Options { MaxIterations = 1, Tolerance = 1e-12 }).Fit(Dataset.Read(Spambase)).Summary;
        Check(summary is { Converged: false, Termination: Termination.IterationLimit, EstimatedError: > 1e-12 });
        Check(summary.Warning.Contains("max-iterations"));
    }

    public static void ALearnerContinuesBitForBit()
    {
        string[] lines = File.ReadAllLines(Spambase);
        var options = new Options { Solver = Solver.Ftrl };
        using OnlineLearner whole = new(options), begun = new(options);
        whole.Train(Spambase);
        begun.PartialFit(Parse(string.Join('\n', lines[..437])));
        OnlineLearner.FromBytes(begun.ToBytes()).Save(Path.Combine(Folder, "état"));
        using OnlineLearner resumed = OnlineLearner.Load(Path.Combine(Folder, "état"));
        resumed.Train(Parse(string.Join('\n', lines[437..])));
        Check(whole.Snapshot().ToBytes().SequenceEqual(resumed.Snapshot().ToBytes()));
    }

    public static void ProgressIsReportedAndItsExceptionReachesTheCaller()
    {
        int count = 0;
        Model model = Exact.Fit(EightRows(), progress: new Listener(_ => count++));
        Equal(model.Summary.Iterations + 1, count);
        Throws<ArithmeticException>(() => Exact.Fit(EightRows(), progress: new Listener(_ => throw new ArithmeticException())));
    }

    public static void CancellingKeepsTheBestModel()
    {
        using var source = new CancellationTokenSource();
        var listener = new Listener(progress => source.CancelAfter(progress.Iteration > 5000 ? 0 : Timeout.Infinite));
        Task<Model> task = new Trainer(new Options { Solver = Solver.Ftrl, Passes = 1_000_000 })
            .FitAsync(Dataset.Read(Spambase), progress: listener, cancellation: source.Token);
        WorkCanceledException cancelled = Throws<WorkCanceledException>(() => task.GetAwaiter().GetResult());
        Check(task.IsCanceled && cancelled.CancellationToken == source.Token);
        Check(cancelled.PartialResult is Model { Summary.Termination: Termination.Cancelled });
        Throws<OperationCanceledException>(() => Dataset.Read(Spambase, cancellation: source.Token));
    }

    public static void CancellingKeepsFinishedPenaltiesAndTheNextFitWorks()
    {
        using var source = new CancellationTokenSource();
        Dataset data = Dataset.Read(Spambase);
        WorkCanceledException cancelled = Throws<WorkCanceledException>(() => new Trainer(new Options { GridSize = 5000 })
            .CrossValidate(data, progress: new Listener(_ => source.Cancel()), cancellation: source.Token));
        Check(cancelled.PartialResult is CrossValidation { Path: { Count: > 0, Termination: Termination.Cancelled } });
        Check(new Trainer().Fit(data).Summary.Converged);
    }

    public static void EachKindOfTroubleHasItsException()
    {
        Throws<ArgumentException>(() => new Trainer(new Options { C = -1.5 }).Fit(EightRows()), "got '-1.5'");
        Throws<IOException>(() => Dataset.Read("ausländisch"), "ausländisch");
        Throws<InvalidDataException>(() => Parse("1 1:1\n0 1:x\n"), "the stream:2: ");
        Throws<InvalidDataException>(() => Dataset.FromCsr(new[] { 0, 4, 2, 4 }, Ones, new float[4]), "offset 2");
        Throws<ArgumentException>(() => Dataset.FromCsr(RowOffsets, Ones, Ones), "floats or doubles");
        Throws<ArgumentException>(() => Model.Load("a\0b"), "U+0000");
    }
}
