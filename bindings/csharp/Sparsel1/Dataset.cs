namespace Sparsel1;

/// <summary>Rows with their labels and weights. It is immutable, and any number of threads may share one.</summary>
public sealed class Dataset : IDisposable
{
    internal Dataset(DatasetHandle handle) => Handle = handle;

    /// <summary>The number of rows.</summary>
    public long NumRows => sl1_dataset_num_rows(Handle);

    /// <summary>The number of non-zero values.</summary>
    public long NumNonzeros => sl1_dataset_num_nonzeros(Handle);

    /// <summary>What the reader guessed or passed over, such as which column is the target.</summary>
    public IReadOnlyList<string> Warnings => Text.Lines(sl1_dataset_warnings(Handle));

    internal DatasetHandle Handle { get; }

    /// <summary>
    /// Reads CSV, TSV, ARFF, LIBSVM, Vowpal Wabbit or MatrixMarket text, to train on. For a model to score a
    /// table, use <see cref="Model.Read(string, Purpose, ReadOptions?, CancellationToken)"/>.
    /// </summary>
    public static Dataset Read(string path, ReadOptions? options = null, CancellationToken cancellation = default) =>
        new Reading(options, Purpose.Training, Absent<ModelHandle>.Handle, cancellation).From(path);

    /// <summary>Reads a stream of up to 2 GB to train on.</summary>
    public static Dataset Read(Stream text, ReadOptions? options = null, CancellationToken cancellation = default) =>
        new Reading(options, Purpose.Training, Absent<ModelHandle>.Handle, cancellation).From(text);

    /// <summary>Reads a file in the background.</summary>
    public static Task<Dataset> ReadAsync(string path, ReadOptions? options = null, CancellationToken cancellation = default) =>
        Jobs.InBackground(() => Read(path, options, cancellation));

    /// <summary>
    /// Copies rows, of which row i has the entries from <c>rowOffsets[i]</c> up to <c>rowOffsets[i + 1]</c>. A
    /// feature is any number from 0. Features may be unsorted, and repeated ones are added up.
    /// </summary>
    public static Dataset FromCsr(Numbers rowOffsets, Numbers features, Numbers values, PerRow perRow = default) =>
        perRow.AddTo(sl1_dataset_from_csr(rowOffsets, features, values));

    /// <summary>Copies compressed columns. Rows and features count from 0.</summary>
    public static Dataset FromCsc(long numRows, Numbers columnOffsets, Numbers rows, Numbers values, PerRow perRow = default) =>
        perRow.AddTo(sl1_dataset_from_csc(numRows, 0, columnOffsets, rows, values));

    /// <summary>Copies one row after another. Column j is feature j, from 0.</summary>
    public static Dataset FromDense(long numRows, long numColumns, Numbers values, PerRow perRow = default) =>
        perRow.AddTo(sl1_dataset_from_dense(numRows, numColumns, 0, SL1_ROW_MAJOR, values));

    /// <summary>The numbers that <c>sparsel1 inspect</c> shows, under the same names.</summary>
    public IReadOnlyDictionary<string, string> Describe() => Report.Take(sl1_dataset_describe(Handle));

    /// <summary>Frees the native memory once no call is using it.</summary>
    public void Dispose() => Handle.Dispose();
}
