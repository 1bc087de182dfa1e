namespace Sparsel1;

/// <summary>
/// A linear model. It is immutable, and any number of threads may share one without locks. Scoring a row from
/// spans allocates nothing. Features that the model lacks count as zero.
/// </summary>
public sealed class Model : IDisposable
{
    internal Model(ModelHandle handle)
    {
        Handle = handle;
        Classes = Array.AsReadOnly(
            Enumerable.Range(0, (int)sl1_model_num_classes(handle)).Select(position => sl1_model_class(handle, position)).ToArray());
    }

    /// <summary>The classes, or none for regression. Of two, the second is the positive one.</summary>
    public IReadOnlyList<string> Classes { get; }

    /// <summary>The number of sets of weights: 1, or else one for each class.</summary>
    public int NumOutputs => (int)sl1_model_num_outputs(Handle);

    /// <summary>How the fit went.</summary>
    public Summary Summary
    {
        get
        {
            using var report = new Report(sl1_model_summary(Handle));
            return Summary.Of(report);
        }
    }

    /// <summary>The options that were given, as they would be typed.</summary>
    public IReadOnlyDictionary<string, string> Options => Report.Take(sl1_model_options(Handle));

    internal ModelHandle Handle { get; }

    /// <summary>Loads a model from any of sparsel1's interfaces, or from LIBLINEAR.</summary>
    public static Model Load(string path) => new(sl1_model_load(path));

    /// <summary>Loads a model from the rest of a stream.</summary>
    public static Model Load(Stream stream) => FromBytes(Text.ReadToEnd(stream));

    /// <summary>Loads a model from the contents of its file.</summary>
    public static Model FromBytes(ReadOnlySpan<byte> bytes) => new(sl1_model_parse(bytes));

    /// <summary>Saves the model. Whatever happens, the file is afterwards the old one or the new one.</summary>
    public void Save(string path) => sl1_model_save(Handle, path);

    /// <summary>Writes the model to a stream, which stays open.</summary>
    public void Save(Stream stream) => stream.Write(ToBytes());

    /// <summary>The contents of the model's file.</summary>
    public byte[] ToBytes() => sl1_model_serialize(Handle);

    /// <summary>A file for another program. Throws <see cref="ArgumentException"/> if it cannot express the model.</summary>
    public byte[] Export(ExportFormat format) => sl1_model_export(Handle, OptionValues.Format(format), Absent<DatasetHandle>.Handle);

    /// <summary>An output's intercept. The output has to be named if there are several.</summary>
    public double GetIntercept(int? output = null) => sl1_model_intercept(Handle, output ?? OnlyOutput());

    /// <summary>An output's non-zero weights, in order of feature. The output has to be named if there are several.</summary>
    public Coefficient[] GetCoefficients(int? output = null)
    {
        int own = output ?? OnlyOutput();
        var features = new long[sl1_model_num_nonzeros(Handle, own)];
        var weights = new double[features.Length];
        var shares = new double[features.Length];
        sl1_model_copy_weights(Handle, own, features, weights);
        sl1_model_copy_selection(Handle, own, shares);
        return features
            .Select((feature, k) => new Coefficient(
                feature, sl1_model_feature_name(Handle, feature), weights[k], double.IsNaN(shares[k]) ? null : shares[k]))
            .ToArray();
    }

    /// <summary>Reads a file for this model. A table's columns are matched by name and encoded as before.</summary>
    public Dataset Read(string path, Purpose purpose, ReadOptions? options = null, CancellationToken cancellation = default) =>
        new Reading(options, purpose, Handle, cancellation).From(path);

    /// <summary>Reads a stream of up to 2 GB for this model.</summary>
    public Dataset Read(Stream text, Purpose purpose, ReadOptions? options = null, CancellationToken cancellation = default) =>
        new Reading(options, purpose, Handle, cancellation).From(text);

    /// <summary>How many results a row has. Throws <see cref="ArgumentException"/> if the loss gives none of this kind.</summary>
    public int NumResults(Prediction kind) => (int)sl1_model_num_results(Handle, (int)kind);

    /// <summary>The positive class's probability for a row's non-zeros.</summary>
    public double PredictProbability(Numbers features, Numbers values) => Predict(Prediction.Probability, features, values);

    /// <summary>The positive class's probability for a record.</summary>
    public double PredictProbability<T>(IEnumerable<KeyValuePair<string, T>> record) => Predict(Prediction.Probability, record);

    /// <summary>The class for a row's non-zeros.</summary>
    public string PredictClass(Numbers features, Numbers values) => Classes[(int)Predict(Prediction.Class, features, values)];

    /// <summary>The class for a record.</summary>
    public string PredictClass<T>(IEnumerable<KeyValuePair<string, T>> record) => Classes[(int)Predict(Prediction.Class, record)];

    /// <summary>Each row's class.</summary>
    public string[] PredictClasses(Dataset data) => Array.ConvertAll(Predict(Prediction.Class, data), position => Classes[(int)position]);

    /// <summary>
    /// Scores a row's non-zeros, with an offset added to the margin, and returns the first result. If there are
    /// several, <paramref name="results"/> has to hold <see cref="NumResults"/>.
    /// </summary>
    public double Predict(Prediction kind, Numbers features, Numbers values, Span<double> results = default, double offset = 0) =>
        sl1_model_predict_row(Handle, (int)kind, features, values, offset, results);

    /// <summary>The same for a row whose value j is that of feature j, from 0.</summary>
    public double PredictDense(Prediction kind, Numbers values, Span<double> results = default, double offset = 0) =>
        sl1_model_predict_dense_row(Handle, (int)kind, values, offset, results);

    /// <summary>
    /// The same for a table's columns and their cells, or for features' names and values. A cell may be text, a
    /// number, a date, or null if it is missing.
    /// </summary>
    public double Predict<T>(Prediction kind, IEnumerable<KeyValuePair<string, T>> record, Span<double> results = default)
    {
        KeyValuePair<string, T>[] fields = record.ToArray();
        return sl1_model_predict_record(
            Handle, (int)kind, new PackedTexts(fields.Select(field => field.Key)),
            new PackedTexts(fields.Select(field => Text.Cell(field.Value))), results);
    }

    /// <summary><see cref="NumResults"/> numbers for each row, row after row. It uses all cores.</summary>
    public double[] Predict(Prediction kind, Dataset data)
    {
        var results = new double[data.NumRows * NumResults(kind)];
        Predict(kind, data, results);
        return results;
    }

    /// <summary>The same into the caller's span.</summary>
    public void Predict(Prediction kind, Dataset data, Span<double> results) => sl1_model_predict(Handle, (int)kind, data.Handle, 0, results);

    /// <summary>Measures the model on labelled rows.</summary>
    public Metrics Evaluate(Dataset data)
    {
        using var report = new Report(sl1_model_evaluate(Handle, data.Handle, 0));
        return Metrics.Of(report);
    }

    /// <summary>Frees the native memory once no call is using it. Otherwise the garbage collector does.</summary>
    public void Dispose() => Handle.Dispose();

    private int OnlyOutput() =>
        NumOutputs == 1 ? 0 : throw new InvalidOperationException("the model has weights for each class; name the output");
}
