namespace Sparsel1;

/// <summary>Long work was cancelled through its token.</summary>
public sealed class WorkCanceledException : OperationCanceledException
{
    internal WorkCanceledException(object? partialResult, CancellationToken cancellation)
        : base("the work was cancelled", cancellation) => PartialResult = partialResult;

    /// <summary>
    /// The best <see cref="Model"/> so far, or the finished steps of a <see cref="PenaltyPath"/> or a
    /// <see cref="CrossValidation"/>. Null if the work had not got that far.
    /// </summary>
    public object? PartialResult { get; }
}
