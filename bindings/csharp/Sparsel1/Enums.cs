namespace Sparsel1;

/// <summary>What a model gives for a row.</summary>
public enum Prediction
{
    /// <summary>The positive class's probability or, with more than two classes, each class's.</summary>
    Probability = SL1_PROBABILITY,
    /// <summary>The class's position in <see cref="Model.Classes"/>.</summary>
    Class = SL1_CLASS,
    /// <summary>The intercept plus the weighted sum, for each output.</summary>
    Margin = SL1_MARGIN,
    /// <summary>The expected value, for the squared and the Poisson loss.</summary>
    Mean = SL1_MEAN,
}

/// <summary>What a table is read for.</summary>
public enum Purpose
{
    /// <summary>Rows without a target are left out. New levels become new features.</summary>
    Training = SL1_FOR_TRAINING,
    /// <summary>Rows without a target are left out.</summary>
    Evaluating = SL1_FOR_EVALUATING,
    /// <summary>Targets and weights are not looked at.</summary>
    Predicting = SL1_FOR_PREDICTING,
}

/// <summary>Why a fit or a path ended.</summary>
public enum Termination
{
    /// <summary>The estimated error is within the tolerance.</summary>
    Converged,
    /// <summary>It reached <see cref="Options.MaxIterations"/>.</summary>
    IterationLimit,
    /// <summary>It reached <see cref="Options.TimeLimit"/>.</summary>
    TimeLimit,
    /// <summary>Its token was cancelled.</summary>
    Cancelled,
    /// <summary>The solver could make no more progress.</summary>
    Stalled,
    /// <summary>An online learner made its passes, or a path came to its end.</summary>
    Finished,
}

/// <summary>The formats of <see cref="Model.Export"/>.</summary>
public enum ExportFormat
{
    /// <summary>A table of the coefficients.</summary>
    Csv,
    /// <summary>A model file for LIBLINEAR.</summary>
    Liblinear,
    /// <summary>An ONNX graph that takes dense rows, or a table's columns.</summary>
    Onnx,
    /// <summary>An ONNX graph that takes a row's non-zeros.</summary>
    OnnxSparse,
}
