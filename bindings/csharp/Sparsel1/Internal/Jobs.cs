namespace Sparsel1;

/// <summary>Waits for native jobs, so that native code never calls back.</summary>
internal static class Jobs
{
    private const int PollMilliseconds = 20;

    public static T Finish<T>(JobHandle job, Func<JobHandle, T> result, IProgress<Progress>? progress, CancellationToken cancellation)
    {
        using (job)
        using (cancellation.Register(() => sl1_job_cancel(job)))
        {
            Span<double> record = stackalloc double[SL1_PROGRESS_WIDTH];
            for (bool ended = false; !ended;)
            {
                ended = sl1_job_wait(job, PollMilliseconds) != 0;
                while (!cancellation.IsCancellationRequested && sl1_job_take_progress(job, record) > 0)
                {
                    progress?.Report(new Progress((long)record[0], record[1], record[2], (long)record[3], (long)record[4]));
                }
            }
            T finished;
            try
            {
                finished = result(job);
            }
            catch (OperationCanceledException)
            {
                throw new WorkCanceledException(null, cancellation);
            }
            return cancellation.IsCancellationRequested ? throw new WorkCanceledException(finished, cancellation) : finished;
        }
    }

    /// <summary>On a thread of its own, which spends its time waiting.</summary>
    public static async Task<T> InBackground<T>(Func<T> work) =>
        await Task.Factory.StartNew(work, CancellationToken.None, TaskCreationOptions.LongRunning, TaskScheduler.Default).ConfigureAwait(false);
}
