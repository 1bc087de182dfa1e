#include <array>

#include "batch/fitter.h"
#include "cluster/remote_rows.h"
#include "select/grid.h"
#include "sparsel1/error.h"
#include "sparsel1/text.h"

namespace sparsel1 {
namespace {

void Validate(const Cluster& cluster, const Options& options) {
  constexpr auto kOffered = std::to_array<std::string_view>(
      {"c", "cs", "history", "intercept", "l1-ratio", "lambda", "lambdas", "loss", "max-iterations",
       "solver", "standardize", "time-limit", "tolerance"});
  constexpr std::int64_t kLeastReplyBytes = 1024;
  for (const auto& [name, value] : options.given()) {
    if (std::ranges::count(kOffered, name) == 0)
      throw OptionError(Quote(name) + " does not apply on a cluster");
  }
  for (const auto& [name, first, second] :
       {std::array{"loss", "logistic", "squared"}, std::array{"solver", "auto", "lbfgs-star"}}) {
    const auto value = options.Get<std::string>(name);
    if (value == first || value == second) continue;
    throw OptionError(std::string("on a cluster the ") + name + " is " + Quote(first) + " or " +
                      Quote(second) + ", not " + Quote(value));
  }
  const bool is_path = options.given().contains("cs") || options.given().contains("lambdas");
  options.Validate(is_path ? kPathJob : kFitJob);
  if (cluster.num_features < 0 || cluster.num_features > kMaxIndex) {
    throw DataError("the number of features must be from 0 to " + std::to_string(kMaxIndex) +
                    ", got " + std::to_string(cluster.num_features));
  }
  if (cluster.max_reply_bytes < kLeastReplyBytes)
    throw OptionError("a reply needs room for " + std::to_string(kLeastReplyBytes) + " bytes");
}

// See RemoteFacts.
Dataset StandIn(const Cluster& cluster, const RemoteRows& rows,
                std::span<const Census::Entry> columns) {
  RowMatrix matrix = RowMatrix::Empty(std::ssize(rows.labels()));
  matrix.num_columns = static_cast<Index>(columns.size());
  for (const Census::Entry& column : columns) matrix.features.push_back(column.feature);
  matrix.encoding = std::make_shared<const Encoding>(
      Encoding{.last_index = static_cast<FeatureId>(cluster.num_features)});
  std::vector<double> labels;
  std::vector<double> weights;
  for (const LabelTotal& total : rows.labels()) {
    labels.push_back(total.label);
    weights.push_back(total.weight);
  }
  return Dataset(Matrix(std::move(matrix)), Labels(std::move(labels)), std::move(weights));
}

// Strongest first.
std::vector<double> LambdasOf(const Dataset& stand_in, const Options& options) {
  const std::optional<Grid> grid = Grid::FromOptions(Task(stand_in, options, kFitTolerance));
  return grid ? grid->lambdas() : std::vector{LambdaOf(options, stand_in.total_weight())};
}

// Leaves the cluster with the features that can enter at this λ, as Screen does locally. Only the
// logistic loss bounds the slopes, and only an unscaled penalty is known before the census.
Census ChooseCandidates(RemoteRows& rows, const Options& options, double lambda) {
  const bool standardizes = options.Find<bool>("standardize").value_or(false);
  const bool screens = options.Get<std::string>("loss") == "logistic" && !standardizes;
  const double summed_l1 =
      screens ? lambda * options.Get<double>("l1-ratio") * rows.total_weight() : 0;
  const double unit = Tally::UnitFor(summed_l1);
  Census census = rows.TakeCensus(unit, standardizes);
  std::erase_if(census.entries, [&](const Census::Entry& entry) {
    return screens && !entry.tally.CanReach(summed_l1 / unit, /*has_fixed_signs=*/true);
  });
  rows.Keep(census.entries);
  return census;
}

}  // namespace

Path FitOnCluster(const Cluster& cluster, const Options& options, const Observer& observer,
                  const std::stop_token& stop) {
  Validate(cluster, options);
  Monitor monitor(options, observer, stop);
  auto rows = std::make_unique<RemoteRows>(cluster, ParseLoss(options.Get<std::string>("loss")),
                                           options.Get<bool>("intercept"));
  const std::vector<double> lambdas = LambdasOf(StandIn(cluster, *rows, {}), options);
  RemoteFacts facts{rows->counts().num_rows, rows->counts().num_nonzeros};
  const Dataset stand_in = [&] {
    const Census census = ChooseCandidates(*rows, options, lambdas.back());
    for (const Moments& moments : census.moments)
      facts.deviations.push_back(moments.Deviation(rows->total_weight()));
    return StandIn(cluster, *rows, census.entries);
  }();

  const Task task(stand_in, options, kFitTolerance, &facts);
  ThreadTeam team(1);
  const Groundwork groundwork(task, team);
  const Design design(task, groundwork.loss, groundwork.penalty, {}, team);
  SharedPasses passes(std::move(rows));
  std::vector<std::optional<Model>> models(lambdas.size());
  passes.Run(static_cast<int>(lambdas.size()), [&](int k) {
    ThreadTeam alone(1);
    Monitor silent = monitor.Silent();
    Monitor& own = lambdas.size() == 1 ? monitor : silent;
    Fitter fitter(task, design, /*fold_weights=*/{}, /*is_path=*/false, alone, &passes);
    const std::optional<Model> nearby = fitter.Approach(lambdas[k], own);
    models[k] = fitter.Solve(lambdas[k], nearby ? &*nearby : nullptr, nullptr, own);
  });
  if (stop.stop_requested()) throw Cancelled();
  Path path{.models = {}, .null_loss = std::numeric_limits<double>::quiet_NaN()};
  for (std::optional<Model>& model : models) path.models.push_back(std::move(*model));
  return path;
}

}  // namespace sparsel1
