// Without arguments, runs each public method of each class named *Tests, from the repository's root.

using System.Globalization;
using System.Reflection;
using Sparsel1.Tests;

if (args is ["features", string file, string saved, .. string[] tasks])
{
    FeatureBenchmark.Run(file, saved, tasks);
    return 0;
}
if (args.Length > 0)
{
    Console.WriteLine(Benchmark.Run(args).ToString(CultureInfo.InvariantCulture));
    return 0;
}

CultureInfo.DefaultThreadCurrentCulture = new CultureInfo("de-DE");
MethodInfo[] tests = typeof(Checks).Assembly.GetTypes()
    .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
    .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
    .ToArray();
int failures = 0;
foreach (MethodInfo test in tests)
{
    try
    {
        await (test.Invoke(null, BindingFlags.DoNotWrapExceptions, null, null, null) as Task ?? Task.CompletedTask);
    }
    catch (Exception failure)
    {
        failures++;
        Console.WriteLine($"FAILED {test.Name}: {failure}");
    }
}
Directory.Delete(Folder, recursive: true);
Console.WriteLine($"{tests.Length - failures} of {tests.Length} tests passed");
return tests.Length > 0 && failures == 0 ? 0 : 1;
