#include <algorithm>
#include <cmath>

#include "options/reading_options.h"
#include "sparsel1/text.h"

namespace sparsel1 {

namespace {

std::vector<OptionSpec> TrainingOptions() {
  using enum OptionType;
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  using Names = std::vector<std::string_view>;
  constexpr std::string_view kTruncated = "truncated-gradient";
  const Names batch = {"auto", "lbfgs-star"};
  const Names online = {kTruncated, "ftrl"};
  const Names stochastic = {kTruncated, "ftrl", "stabilized"};
  return {
      {.name = "c",
       .range = {.min = 1e-100, .max = 1e100},
       .solvers = batch,
       .help = "Inverse strength of the penalty, as in LIBLINEAR: larger keeps more features. "
               "It is 1 unless lambda is given.",
       .jobs = kFitJob},
      {.name = "lambda",
       .range = {.max = 1e200},
       .solvers = {"auto", "lbfgs-star", kTruncated, "ftrl"},
       .help = "Strength of the penalty, as in glmnet: 1 / (c * total row weight). It is truncated "
               "gradient's gravity. For that and ftrl it is 5e-7 unless given.",
       .jobs = kFitJob},
      {.name = "l1-ratio",
       .default_text = "1",
       .range = {.max = 1},
       .solvers = {"auto", "lbfgs-star", "ftrl"},
       .help = "The elastic net's mix: 1 is pure L1, and 0 is ridge."},
      {.name = "intercept",
       .type = kSwitch,
       .default_text = "true",
       .help = "Fit an intercept. It is never penalised."},
      {.name = "loss",
       .type = kChoice,
       .default_text = "logistic",
       .choices = {"logistic", "squared", "squared-hinge", "poisson", "multinomial", "hinge"},
       .help = "The loss on each row. With more than two classes logistic becomes multinomial, or "
               "one-versus-rest for the online learners. Only they take hinge."},
      {.name = "positive",
       .type = kText,
       .help = "The label of the positive class. It is the greater label unless given."},
      {.name = "standardize",
       .type = kSwitch,
       .solvers = batch,
       .help = "Penalise each feature as if it had a standard deviation of 1. Weights stay in the "
               "original units. Unless given, that is done for a table's numeric columns alone."},
      {.name = "class-weights",
       .type = kNamedNumbers,
       .range = {.min = 1e-100, .max = 1e100},
       .choices = {"balanced"},
       .solvers = batch,
       .help = "Multiply rows' weights by class, as in spam:5,ham:1. balanced gives every class "
               "the same total."},
      {.name = "penalty-factors",
       .type = kNamedNumbers,
       .range = {.max = 1e100},
       .solvers = batch,
       .help = "Multiply features' penalties, as in 3:0,age:2.5, where 0 is unpenalised. A bare "
               "number is for all others."},
      {.name = "lower-bounds",
       .type = kNamedNumbers,
       .range = {.min = -kInfinity, .max = 0},
       .solvers = batch,
       .help = "The least that weights may be, listed in the same way. 0 keeps all of them "
               "non-negative."},
      {.name = "upper-bounds",
       .type = kNamedNumbers,
       .solvers = batch,
       .help = "The most that weights may be, listed in the same way."},
      {.name = "max-features",
       .type = kInteger,
       .solvers = batch,
       .help = "Keep at most this many features. A single fit then finds the weakest penalty that "
               "does."},
      {.name = "conventions",
       .type = kChoice,
       .default_text = "native",
       .choices = {"native", "glmnet"},
       .solvers = batch,
       .help = "glmnet adopts its grid, its rescaled penalty factors, and its ridge term for the "
               "squared loss."},
      {.name = "cs",
       .type = kNumbers,
       .range = {.min = 1e-100, .max = 1e100},
       .help = "The values of c to fit, as in 0.01,0.1,1.",
       .jobs = kPathJob | kCrossValidationJob},
      {.name = "lambdas",
       .type = kNumbers,
       .range = {.max = 1e100},
       .help = "The values of lambda to fit.",
       .jobs = kPathJob | kCrossValidationJob},
      {.name = "grid-size",
       .type = kInteger,
       .range = {.min = 2, .max = 10000},
       .help = "At most this many penalties over the default range. Unless given, there are 16 for "
               "each factor of 10.",
       .jobs = kPathJob | kCrossValidationJob},
      {.name = "grid-ratio",
       .range = {.min = 1e-15, .max = 1},
       .help = "The grid's weakest penalty, as a share of its strongest.",
       .jobs = kPathJob | kCrossValidationJob},
      {.name = "folds",
       .type = kInteger,
       .default_text = "10",
       .range = {.min = 2, .max = 1000},
       .help = "How many folds to draw.",
       .jobs = kCrossValidationJob},
      {.name = "metric",
       .type = kChoice,
       .choices = {"log-loss", "auc", "accuracy", "squared-error", "absolute-error", "loss"},
       .help = "What to measure on held-out rows. Unless given, the loss itself.",
       .jobs = kCrossValidationJob},
      {.name = "schedule",
       .type = kChoice,
       .choices = {"warm-starts", "one-pass"},
       .solvers = batch,
       .help = "Fit penalties one after another, or let several penalties or folds share each pass "
               "over the rows. Unless given, the faster for the solver.",
       .jobs = kPathJob | kCrossValidationJob},
      {.name = "choose",
       .type = kChoice,
       .default_text = "best",
       .choices = {"best", "simplest"},
       .help =
           "Which model to keep. simplest is the smallest within one standard error of the best.",
       .jobs = kCrossValidationJob},
      {.name = "solver",
       .type = kChoice,
       .default_text = "auto",
       .choices = {"auto", "lbfgs-star", kTruncated, "ftrl", "stabilized"},
       .help = "auto finds the optimum fast, and lbfgs-star is its published ancestor. "
               "truncated-gradient and ftrl learn from a stream. stabilized selects features that "
               "hold up across orderings of the rows."},
      {.name = "tolerance",
       .range = {.min = 1e-14, .max = 1},
       .solvers = batch,
       .help = "The relative error of the objective to aim at. Unless given, it is 1e-3 (for many "
               "penalties 1e-4), or 1e-6 "
               "for data with at most 200,000 non-zeros."},
      {.name = "max-iterations",
       .type = kInteger,
       .default_text = "10000",
       .range = {.min = 1},
       .solvers = batch,
       .help = "Stop after this many iterations, converged or not."},
      {.name = "time-limit",
       .range = {.min_excluded = true},
       .help = "Stop after this many seconds of solving, done or not.",
       .governs_run = true},
      {.name = "engine",
       .type = kChoice,
       .default_text = "auto",
       .choices = {"auto", "newton", "quasi-newton"},
       .solvers = {"auto"},
       .help = "What solves each working set. quasi-newton keeps no copy of the data by column."},
      {.name = "low-memory",
       .type = kSwitch,
       .default_text = "false",
       .solvers = batch,
       .help = "Keep no copy of the data by column, and none by row of more than an eighth of it. "
               "It can be several times slower."},
      {.name = "history",
       .type = kInteger,
       .default_text = "10",
       .range = {.min = 1, .max = 1000},
       .solvers = batch,
       .help = "How many past steps L-BFGS remembers."},
      {.name = "threads",
       .type = kInteger,
       .default_text = "0",
       .range = {.max = 1024},
       .help = "How many threads to use; 0 is one per core.",
       .governs_run = true},
      {.name = "seed",
       .type = kInteger,
       .default_text = "0",
       .range = {.max = 4294967295},
       .help = "Seeds every random choice.",
       .governs_run = true},

      {.name = "passes",
       .type = kInteger,
       .range = {.min = 1, .max = 1e6},
       .solvers = stochastic,
       .help =
           "How often to go through the rows. Unless given it is 1, or for stabilized 10 or more.",
       .governs_run = true},
      {.name = "learning-rate",
       .range = {.min = 1e-100, .max = 1e100},
       .solvers = stochastic,
       .help = "The step size. Unless given it is 0.7 for adaptive rates, 0.1 for others, and 1 "
               "for stabilized."},
      {.name = "rates",
       .type = kChoice,
       .choices = {"adaptive", "constant", "inverse-sqrt"},
       .solvers = online,
       .help = "adaptive, the default, gives each feature its own rate and needs no scaling of the "
               "data. The others are plain SGD."},
      {.name = "decay",
       .default_text = "1",
       .range = {.min = 1e-3, .max = 1},
       .solvers = online,
       .help = "Multiplies the rate between passes.",
       .governs_run = true},
      {.name = "shuffle",
       .type = kSwitch,
       .default_text = "false",
       .solvers = online,
       .help = "Hold the rows in memory and take them in a new random order on each pass.",
       .governs_run = true},
      {.name = "hash-bits",
       .type = kInteger,
       .range = {.min = 1, .max = 63},
       .solvers = online,
       .help = "Hash the features to this many bits, which caps their number."},
      {.name = "max-idle-features",
       .type = kInteger,
       .default_text = "1000000",
       .range = {.max = 1e12},
       .solvers = online,
       .help = "How many features with a zero weight keep their learning state at a sweep."},
      {.name = "normalize",
       .type = kSwitch,
       .default_text = "false",
       .solvers = online,
       .help = "Divide each row by the root of its number of non-zeros."},
      {.name = "clip",
       .type = kSwitch,
       .default_text = "false",
       .solvers = online,
       .help = "Keep the squared loss's predictions within the range of the labels."},
      {.name = "shrinkage",
       .type = kChoice,
       .default_text = "truncation",
       .choices = {"truncation", "rounding", "subgradient"},
       .solvers = {kTruncated},
       .help = "How weights are pulled to zero. The last two are baselines."},
      {.name = "threshold",
       .solvers = {kTruncated},
       .help = "Weights larger than this are not shrunk. Unless it is given, all are."},
      {.name = "period",
       .type = kInteger,
       .range = {.min = 1, .max = 1e15},
       .solvers = {kTruncated},
       .help =
           "Shrink after every so many rows. 1 is FOBOS. Unless given it is 1 / lambda or more for "
           "adaptive rates, and otherwise 10."},

      {.name = "paths",
       .type = kInteger,
       .default_text = "4",
       .range = {.min = 1, .max = 256},
       .solvers = {"stabilized"},
       .help = "How many orderings of the rows vote on the features."},
      {.name = "burst-size",
       .type = kInteger,
       .range = {.min = 1, .max = 1e9},
       .solvers = {"stabilized"},
       .help = "Rows between truncations, at the start. It follows from the data unless given."},
      {.name = "adaptive-bursts",
       .type = kSwitch,
       .default_text = "true",
       .solvers = {"stabilized"},
       .help = "Lengthen the bursts as features are purged."},
      {.name = "bursts-per-stage",
       .type = kInteger,
       .default_text = "5",
       .range = {.min = 1, .max = 1000},
       .solvers = {"stabilized"},
       .help = "Bursts on each path between purges."},
      {.name = "rejection-rate",
       .default_text = "0.7",
       .range = {.max = 1},
       .solvers = {"stabilized"},
       .help = "The share of updates that gravity cancels, at the start."},
      {.name = "annealing",
       .default_text = "-5",
       .range = {.min = -100, .max = 100},
       .solvers = {"stabilized"},
       .help = "How fast that share falls as features are purged: lower gives smaller models."},
      {.name = "purge-threshold",
       .default_text = "0.8",
       .range = {.max = 1},
       .solvers = {"stabilized"},
       .help = "A feature whose selection probability is below this is purged for good."},
      {.name = "min-bursts",
       .type = kInteger,
       .default_text = "10",
       .range = {.min = 1, .max = 1e6},
       .solvers = {"stabilized"},
       .help = "A feature is judged once it has occurred in this many bursts."},
      {.name = "min-rows",
       .type = kInteger,
       .range = {.min = 1, .max = 1e9},
       .solvers = {"stabilized"},
       .help = "Leave out features that occur in fewer rows. Unless given it is 5, or less on tiny "
               "data."},
  };
}

}  // namespace

std::span<const OptionSpec> OptionTable() {
  static const std::vector<OptionSpec> table = [] {
    std::vector<OptionSpec> all = TrainingOptions();
    for (const OptionSpec& spec : ReadingOptions()) all.emplace_back(spec).jobs = kReadJob;
    return all;
  }();
  return table;
}

std::string OptionSpec::Rule() const {
  if (type == OptionType::kSwitch) return "true or false";
  if (type == OptionType::kText) return "text";
  if (type == OptionType::kChoice) {
    std::string list;
    for (const std::string_view choice : choices) (list += list.empty() ? "" : ", ") += choice;
    return "one of " + list;
  }
  std::string kind = type == OptionType::kInteger ? "a whole number" : "a number";
  if (type == OptionType::kNumbers) kind = "a list, with commas, of numbers";
  if (type == OptionType::kNamedNumbers)
    kind = "a list, with commas, of name:number with each number";
  if (std::isinf(range.min)) return kind + " <= " + FormatNumber(range.max);
  if (std::isinf(range.max)) {
    return kind + (range.min_excluded ? " > " : " >= ") + FormatNumber(range.min);
  }
  return kind + " from " + FormatNumber(range.min) + " to " + FormatNumber(range.max);
}

bool OptionSpec::AppliesTo(std::string_view solver) const {
  return solvers.empty() || std::ranges::find(solvers, solver) != solvers.end();
}

}  // namespace sparsel1
