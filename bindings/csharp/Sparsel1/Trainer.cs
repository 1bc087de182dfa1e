namespace Sparsel1;

/// <summary>
/// Fits models. It is immutable, and any number of threads may share one. Options that are wrong throw
/// <see cref="ArgumentException"/>, rows that cannot be learned throw <see cref="InvalidDataException"/>, and a
/// cancelled token throws <see cref="WorkCanceledException"/>. An exception from the progress handler stops the
/// work and reaches the caller.
/// </summary>
/// <param name="options">Null stands for the defaults.</param>
public sealed class Trainer(Options? options = null)
{
    /// <summary>Fits one model, by any solver, from the weights of <paramref name="start"/> if there is one.</summary>
    public Model Fit(Dataset data, Model? start = null, IProgress<Progress>? progress = null, CancellationToken cancellation = default) =>
        Jobs.Finish(
            Start(given => sl1_start_fit(data.Handle, given, start?.Handle ?? Absent<ModelHandle>.Handle)),
            job => new Model(sl1_job_model(job)), progress, cancellation);

    /// <summary>Fits one model in the background.</summary>
    public Task<Model> FitAsync(Dataset data, Model? start = null, IProgress<Progress>? progress = null, CancellationToken cancellation = default) =>
        Jobs.InBackground(() => Fit(data, start, progress, cancellation));

    /// <summary>Fits one penalty after another: those of the options, or else a grid.</summary>
    public PenaltyPath FitPath(Dataset data, IProgress<Progress>? progress = null, CancellationToken cancellation = default) =>
        Jobs.Finish(Start(given => sl1_start_path(data.Handle, given)), job => new PenaltyPath(sl1_job_path(job)), progress, cancellation);

    /// <summary>Fits a path in the background.</summary>
    public Task<PenaltyPath> FitPathAsync(Dataset data, IProgress<Progress>? progress = null, CancellationToken cancellation = default) =>
        Jobs.InBackground(() => FitPath(data, progress, cancellation));

    /// <summary>Chooses the penalty. Without a number for each row's fold, folds are drawn from the seed.</summary>
    public CrossValidation CrossValidate(Dataset data, int[]? folds = null, IProgress<Progress>? progress = null, CancellationToken cancellation = default) =>
        Jobs.Finish(
            Start(given => sl1_start_cross_validation(data.Handle, given, folds, 0)),
            job => new CrossValidation(new PenaltyPath(sl1_job_path(job))), progress, cancellation);

    /// <summary>Cross-validates in the background.</summary>
    public Task<CrossValidation> CrossValidateAsync(Dataset data, int[]? folds = null, IProgress<Progress>? progress = null, CancellationToken cancellation = default) =>
        Jobs.InBackground(() => CrossValidate(data, folds, progress, cancellation));

    /// <summary>Fits so many orderings of four fifths of the rows, and compares the features that they keep.</summary>
    public Stability MeasureStability(Dataset data, int orderings, CancellationToken cancellation = default)
    {
        using Report report = Jobs.Finish(
            Start(given => sl1_start_stability(data.Handle, Absent<DatasetHandle>.Handle, given, orderings)),
            job => new Report(sl1_job_report(job)), null, cancellation);
        return new Stability(report.Optional("kappa"), report.Number("nonzeros"), report.Number("error"));
    }

    private JobHandle Start(Func<OptionsHandle, JobHandle> start)
    {
        using OptionsHandle given = (options ?? new Options()).ToNative();
        return start(given);
    }
}
