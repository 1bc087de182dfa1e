namespace Sparsel1;

/// <summary>One penalty's result over the folds.</summary>
public readonly record struct Score(double Mean, double StandardError, int UnconvergedFolds);

/// <summary>A path that was fitted on all rows, with each step's score on held-out rows.</summary>
public sealed class CrossValidation : IDisposable
{
    internal CrossValidation(PenaltyPath path)
    {
        Path = path;
        double[] errors = path.Field("standard_error");
        double[] unconverged = path.Field("unconverged_folds");
        Scores = path.Field("score").Select((mean, step) => new Score(mean, errors[step], (int)unconverged[step])).ToArray();
        using Report summary = path.Summarize();
        Metric = summary.Choice<Metric>("metric");
        Best = (int)summary.Count("best");
        Simplest = (int)summary.Count("simplest");
        Chosen = (int)summary.Count("chosen");
    }

    /// <summary>The models.</summary>
    public PenaltyPath Path { get; }

    /// <summary>What was measured.</summary>
    public Metric Metric { get; }

    /// <summary>One for each step.</summary>
    public IReadOnlyList<Score> Scores { get; }

    /// <summary>The step with the best score.</summary>
    public int Best { get; }

    /// <summary>The strongest penalty within one standard error of the best.</summary>
    public int Simplest { get; }

    /// <summary>One of those two, as <see cref="Options.Choose"/> says.</summary>
    public int Chosen { get; }

    /// <summary>The chosen model. It outlives this result until it is disposed.</summary>
    public Model GetModel() => Path.GetModel(Chosen);

    /// <summary>Frees the native memory.</summary>
    public void Dispose() => Path.Dispose();
}
