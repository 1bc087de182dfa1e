namespace Sparsel1;

/// <summary>Runs the native reader, for a model unless that is absent.</summary>
internal sealed class Reading(ReadOptions? options, Purpose purpose, ModelHandle like, CancellationToken cancellation)
{
    public Dataset From(string path) => Finish(given => sl1_start_reading(path, given, (int)purpose, like, 0));

    public Dataset From(Stream text) =>
        Finish(given => sl1_start_parsing(Text.ReadToEnd(text), "the stream", given, (int)purpose, like, 0));

    private Dataset Finish(Func<OptionsHandle, JobHandle> start)
    {
        using OptionsHandle given = (options ?? new ReadOptions()).ToNative();
        return Jobs.Finish(start(given), job => new Dataset(sl1_job_dataset(job)), null, cancellation);
    }
}
