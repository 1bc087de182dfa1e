namespace Sparsel1;

/// <summary>Reads a native report's fields by name.</summary>
internal sealed class Report(ReportHandle handle) : IDisposable
{
    public Termination Termination => Choice<Termination>("termination");

    public string Text(string name) => sl1_report_text(handle, name);

    public double Number(string name) => sl1_report_number(handle, name);

    public long Count(string name) => (long)Number(name);

    public double? Optional(string name) =>
        sl1_report_has(handle, name) == 0 || double.IsNaN(Number(name)) ? null : Number(name);

    public T Choice<T>(string name) where T : struct => OptionValues.Choice<T>(Text(name));

    public static IReadOnlyDictionary<string, string> Take(ReportHandle handle)
    {
        using var report = new Report(handle);
        return Enumerable.Range(0, (int)sl1_report_size(handle))
            .Select(position => sl1_report_name(handle, position))
            .ToDictionary(name => name, report.Text);
    }

    public void Dispose() => handle.Dispose();
}
