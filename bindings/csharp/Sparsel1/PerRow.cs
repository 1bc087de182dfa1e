namespace Sparsel1;

/// <summary>What a dataset has one of for each row, as in <c>new() { Labels = y, Weights = w }</c>.</summary>
public readonly ref struct PerRow
{
    /// <summary>What to predict. Of two classes, the greater is the positive one.</summary>
    public Numbers Labels { get; init; }

    /// <summary>Labels that are words. Those that differ only in letter case are one.</summary>
    public IEnumerable<string>? Words { get; init; }

    /// <summary>How much each row counts.</summary>
    public Numbers Weights { get; init; }

    /// <summary>What is added to each row's margin.</summary>
    public Numbers Offsets { get; init; }

    internal Dataset AddTo(DatasetHandle data)
    {
        if (Words is not null)
        {
            using DatasetHandle before = data;
            data = Labels.IsGiven
                ? throw new ArgumentException("Labels and Words both give the labels; set only one")
                : sl1_dataset_with_labels(before, new PackedTexts(Words));
        }
        return new Dataset(Add(Add(Add(data, SL1_LABELS, Labels), SL1_WEIGHTS, Weights), SL1_OFFSETS, Offsets));
    }

    private static DatasetHandle Add(DatasetHandle data, int role, Numbers numbers)
    {
        if (!numbers.IsGiven)
        {
            return data;
        }
        using (data)
        {
            return sl1_dataset_with_numbers(data, role, numbers);
        }
    }
}
