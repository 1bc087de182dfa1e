// Trains a spam filter, saves it, loads it and scores a message: SpamFilter TRAIN MODEL

using Sparsel1;

using (Dataset data = await Dataset.ReadAsync(args[0]))
using (Model trained = await new Trainer(new Options { C = 0.5 }).FitAsync(data))
{
    if (!trained.Summary.Converged)
    {
        Console.Error.WriteLine(trained.Summary.Warning);
    }
    trained.Save(args[1]);
}

using Model model = Model.Load(args[1]);
int[] features = [16, 52, 53]; // "free", "!" and "$"
double[] percentages = [1.5, 0.8, 0.4];
double probability = model.PredictProbability(features, percentages);
Console.WriteLine(FormattableString.Invariant($"spam with probability {probability:F6}"));
