namespace Sparsel1;

/// <summary>
/// Learns a batch at a time, by <see cref="Solver.Ftrl"/> or <see cref="Solver.TruncatedGradient"/>. The same rows
/// in the same order give the same bits, however they are cut into batches and checkpoints. Calls from several
/// threads take turns.
/// </summary>
public sealed class OnlineLearner : IDisposable
{
    private readonly LearnerHandle handle;

    /// <summary>Begins with the weights of <paramref name="start"/>, if there is one.</summary>
    public OnlineLearner(Options options, Model? start = null)
    {
        using OptionsHandle given = options.ToNative();
        handle = sl1_learner_create(given, start?.Handle ?? Absent<ModelHandle>.Handle);
    }

    private OnlineLearner(LearnerHandle handle) => this.handle = handle;

    /// <summary>Goes on from a checkpoint.</summary>
    public static OnlineLearner Load(string checkpoint) => new(sl1_learner_load(checkpoint, Absent<OptionsHandle>.Handle));

    /// <summary>Goes on from the contents of a checkpoint.</summary>
    public static OnlineLearner FromBytes(ReadOnlySpan<byte> checkpoint) => new(sl1_learner_parse(checkpoint, Absent<OptionsHandle>.Handle));

    /// <summary>Learns each row once, in order. If a label is refused, nothing has been learned.</summary>
    public void PartialFit(Dataset batch) => sl1_learner_partial_fit(handle, batch.Handle);

    /// <summary>Makes as many passes as the options say. Cancelling keeps what has been learned.</summary>
    public void Train(Dataset data, IProgress<Progress>? progress = null, CancellationToken cancellation = default) =>
        Jobs.Finish(sl1_start_training(handle, data.Handle), Warnings, progress, cancellation);

    /// <summary>
    /// Learns from an uncompressed file, and returns the reader's warnings. LIBSVM and Vowpal Wabbit text take
    /// memory that does not grow with the file.
    /// </summary>
    public IReadOnlyList<string> Train(string path, ReadOptions? options = null, IProgress<Progress>? progress = null, CancellationToken cancellation = default)
    {
        using OptionsHandle given = (options ?? new ReadOptions()).ToNative();
        return Jobs.Finish(sl1_start_training_on_file(handle, path, given), Warnings, progress, cancellation);
    }

    /// <summary>The model so far. Taking it changes nothing.</summary>
    public Model Snapshot() => new(sl1_learner_snapshot(handle));

    /// <summary>Saves a checkpoint. Whatever happens, the file is afterwards the old one or the new one.</summary>
    public void Save(string checkpoint) => sl1_learner_save(handle, checkpoint);

    /// <summary>The contents of a checkpoint.</summary>
    public byte[] ToBytes() => sl1_learner_serialize(handle);

    /// <summary>Frees the native memory once no call is using it.</summary>
    public void Dispose() => handle.Dispose();

    private static string[] Warnings(JobHandle job) => Text.Lines(Report.Take(sl1_job_report(job))["warnings"]);
}
