using System.Reflection;
using System.Runtime.Loader;

namespace Sparsel1.Tests;

internal static class LifetimeTests
{
    private static readonly int[] Features = [1];
    private static readonly double[] Values = [1];

    public static void ManyThreadsScoreOneModel()
    {
        using Model model = Exact.Fit(EightRows());
        double Sum() => Enumerable.Range(0, 5000).Sum(count => model.PredictProbability(Features, new double[] { count % 7 }));
        Equal(DistinctResults(32, Sum).Single(), Sum());
    }

    public static void ConcurrentFitsGiveTheSameBits()
    {
        using Dataset data = Dataset.Read(Spambase);
        Equal(1, DistinctResults(8, () => Convert.ToHexString(new Trainer().Fit(data).ToBytes())).Length);
    }

    public static void UseAfterDisposeThrows()
    {
        Model model = Exact.Fit(EightRows());
        model.Dispose();
        model.Dispose();
        Throws<ObjectDisposedException>(() => model.PredictProbability(Features, Values));
        Throws<ObjectDisposedException>(() => Exact.Fit(EightRows(), model));
    }

    public static void DisposingDuringScoringGivesRightAnswersAndThenAnException()
    {
        for (int round = 0; round < 50; round++)
        {
            Model model = Exact.Fit(EightRows());
            int calls = 0;
            void ScoreUntilDisposed()
            {
                // A handle stays usable for as long as calls overlap, so each thread pauses between them.
                while (Math.Abs(model.PredictProbability(Features, Values) - 0.625) < 1e-6)
                {
                    if (Interlocked.Increment(ref calls) == 2000)
                    {
                        model.Dispose();
                    }
                    Thread.Yield();
                }
            }
            DistinctResults(8, () => Throws<ObjectDisposedException>(ScoreUntilDisposed));
        }
    }

    // Leaking these models would take over 100 MB.
    public static void MemoryStaysFlatOverManyModels()
    {
        byte[] file = new Trainer().Fit(Dataset.Read(Spambase)).ToBytes();
        long before = 0;
        for (int cycle = -20_000; cycle < 100_000; cycle++)
        {
            before = cycle == 0 ? Environment.WorkingSet : before;
            Model model = Model.FromBytes(file);
            model.PredictProbability(Features, Values);
            if (cycle % 4 != 0)
            {
                model.Dispose(); // The others are left to the finalizer.
            }
            if (cycle % 2000 == 0)
            {
                GC.Collect();
            }
        }
        Check(Environment.WorkingSet - before < 30_000_000, $"{Environment.WorkingSet - before} bytes");
    }

    public static void ALibraryThatCannotLoadNamesPlatformPathAndCause()
    {
        string copy = Path.Combine(Folder, "Sparsel1.dll");
        File.Copy(typeof(Model).Assembly.Location, copy);
        File.WriteAllText(Path.Combine(Folder, "libsparsel1_csharp.so"), "damaged");
        Type model = new Isolated().LoadFromAssemblyPath(copy).GetType("Sparsel1.Model")!;
        MethodInfo load = model.GetMethod("Load", [typeof(string)])!;
        string message = Throws<DllNotFoundException>(() => load.Invoke(null, BindingFlags.DoNotWrapExceptions, null, ["x"], null)).Message;
        Check(message.Contains("linux-x64") && message.Contains(Folder) && message.Contains("too short"), message);
    }

    private static T[] DistinctResults<T>(int threads, Func<T> work)
    {
        Task<T>[] tasks = Enumerable.Range(0, threads).Select(_ => Task.Factory.StartNew(work, TaskCreationOptions.LongRunning)).ToArray();
        return tasks.Select(task => task.Result).Distinct().ToArray();
    }

    private sealed class Isolated : AssemblyLoadContext
    {
        protected override IntPtr LoadUnmanagedDll(string name) => LoadUnmanagedDllFromPath(Path.Combine(Folder, $"lib{name}.so"));
    }
}
