namespace Sparsel1;

/// <summary>Models from the strongest penalty to the weakest. It is immutable.</summary>
public sealed class PenaltyPath : IDisposable
{
    private readonly PathHandle handle;

    internal PenaltyPath(PathHandle handle)
    {
        this.handle = handle;
        Count = (int)sl1_path_size(handle);
        Lambdas = Field("lambda");
        Nonzeros = Array.ConvertAll(Field("nonzeros"), count => (long)count);
        Explained = Field("explained");
        using Report summary = Summarize();
        Termination = summary.Termination;
    }

    /// <summary>The number of steps.</summary>
    public int Count { get; }

    /// <summary>Each step's penalty.</summary>
    public IReadOnlyList<double> Lambdas { get; }

    /// <summary>Each step's number of non-zero weights.</summary>
    public IReadOnlyList<long> Nonzeros { get; }

    /// <summary>The share of the empty model's loss that each step has removed.</summary>
    public IReadOnlyList<double> Explained { get; }

    /// <summary><see cref="Termination.Finished"/> unless the path was cut short.</summary>
    public Termination Termination { get; }

    /// <summary>A step's model, with a summary of its own. It outlives the path until it is disposed.</summary>
    public Model GetModel(int step) => new(sl1_path_model(handle, step));

    /// <summary>Frees the native memory.</summary>
    public void Dispose() => handle.Dispose();

    internal Report Summarize() => new(sl1_path_summary(handle));

    internal double[] Field(string name)
    {
        var values = new double[Count];
        sl1_path_copy_field(handle, name, values);
        return values;
    }
}
