namespace Sparsel1;

/// <summary>What a solver reports after each iteration, and a path after each model.</summary>
/// <param name="Iteration">For truncated gradient and FTRL, the rows learned.</param>
/// <param name="Seconds">Since the work began.</param>
/// <param name="Objective">For the online learners, the mean loss before each row's step.</param>
/// <param name="Nonzeros">The weights that are not zero.</param>
/// <param name="ActiveFeatures">Those that the solver is working on.</param>
public readonly record struct Progress(long Iteration, double Seconds, double Objective, long Nonzeros, long ActiveFeatures);

/// <summary>A non-zero weight.</summary>
/// <param name="Feature">Its number.</param>
/// <param name="Name">As in "17", "age", "plan=basic" or "review:great".</param>
/// <param name="Weight">In the feature's own units.</param>
/// <param name="Selection">The share of folds or bursts that chose it, after cross-validation and from the stabilized solver.</param>
public readonly record struct Coefficient(long Feature, string Name, double Weight, double? Selection);

/// <summary>How a fit went. One that has not converged is no error, so look at the warning.</summary>
/// <param name="Termination">Why it ended.</param>
/// <param name="Warning">What went wrong and what to do about it. Empty if nothing did.</param>
/// <param name="Loss">The loss on each row.</param>
/// <param name="Solver">The solver that was used.</param>
/// <param name="Lambda">The strength of the penalty.</param>
/// <param name="C">1 / (lambda times the rows' total weight). Infinite without a penalty.</param>
/// <param name="Objective">The mean loss plus the penalty.</param>
/// <param name="EstimatedError">Of the objective, relative, from the batch solvers.</param>
/// <param name="ProgressiveLoss">From the online learners: each row's loss just before it was learned.</param>
/// <param name="Nonzeros">Over all outputs.</param>
/// <param name="Iterations">For truncated gradient and FTRL, the rows learned.</param>
/// <param name="Rows">In the training data.</param>
public sealed record Summary(
    Termination Termination, string Warning, Loss Loss, Solver Solver, double Lambda, double C, double Objective,
    double? EstimatedError, double? ProgressiveLoss, long Nonzeros, long Iterations, long Rows)
{
    /// <summary>Whether a batch solver met its tolerance. The online learners aim at none.</summary>
    public bool Converged => Termination == Termination.Converged;

    internal static Summary Of(Report report) => new(
        report.Termination, report.Text("warning"), report.Choice<Loss>("loss"), report.Choice<Solver>("solver"),
        report.Number("lambda"), report.Optional("c") ?? double.PositiveInfinity, report.Number("objective"),
        report.Optional("estimated_error"), report.Optional("progressive_loss"),
        report.Count("nonzeros"), report.Count("iterations"), report.Count("rows"));
}

/// <summary>The measures that a model's loss allows. Each honours the rows' weights.</summary>
public sealed record Metrics(long Rows, double? Accuracy, double? Auc, double? LogLoss, double? Rmse, double? Deviance)
{
    internal static Metrics Of(Report report) => new(
        report.Count("rows"), report.Optional("accuracy"), report.Optional("auc"),
        report.Optional("log_loss"), report.Optional("rmse"), report.Optional("deviance"));
}

/// <summary>Means over fits that differ in the order of the rows and in the seed.</summary>
/// <param name="Kappa">Between two fits' sets of features: 1 if they always agree, and 0 by chance.</param>
/// <param name="Nonzeros">The weights that are not zero.</param>
/// <param name="Error">On held-out rows: the share misclassified, or else the RMSE.</param>
public sealed record Stability(double? Kappa, double Nonzeros, double Error);
