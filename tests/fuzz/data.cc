// An input's size picks the settings, so that the committed ones stay plain files.

#include <array>
#include <sstream>
#include <utility>

#include "fuzz/targets.h"
#include "sparsel1/fit.h"
#include "sparsel1/metrics.h"
#include "sparsel1/online.h"
#include "sparsel1/reader.h"

namespace sparsel1::fuzz {
namespace {

Dataset Read(std::string_view bytes, const ReadSettings& settings) {
  std::istringstream input{std::string(bytes)};
  return ReadData(input, settings);
}

Options ReadingOptions(const std::string& format, std::size_t choice) {
  static const std::array<Options, 7> of_tables = {
      Options{},
      Options{},
      Options{{"words", "1"}, {"word-grams", "2"}},
      Options{{"characters", "2"}, {"missing", "-9,x"}},
      Options{{"weight", "1"}, {"offset", "2"}},
      Options{{"target", "y"}, {"decimal", "comma"}, {"dates", "day-first"}},
      Options{{"encoding", "windows-1252"}, {"ignore", "1"}}};
  const std::size_t kind = choice % of_tables.size();
  Options options = format == "csv" || format == "arff" ? of_tables[kind] : Options();
  return kind == 0 ? options : options.Set("format", format);
}

Options FitOptions(std::size_t choice) {
  static const std::array<Options, 8> all = {
      Options{{"c", 10.0}, {"max-iterations", "5"}},
      Options{{"loss", "squared"}, {"c", 10.0}, {"max-iterations", "5"}},
      Options{{"loss", "poisson"}, {"standardize", true}, {"max-iterations", "5"}},
      Options{{"engine", "quasi-newton"}, {"max-iterations", "5"}},
      Options{{"solver", "lbfgs-star"}, {"max-iterations", "3"}},
      Options{{"solver", "ftrl"}},
      Options{{"solver", "truncated-gradient"}, {"loss", "squared"}},
      Options{{"solver", "stabilized"}, {"passes", "2"}}};
  return Options(all[choice % all.size()]).Set("threads", "1");
}

void Train(const Dataset& data, std::string_view bytes, ReadSettings settings) {
  const Options options = FitOptions(bytes.size());
  if (IsOnline(options)) {
    OnlineLearner learner(options);
    learner.Train([&] { return std::make_unique<std::istringstream>(std::string(bytes)); },
                  settings);
    std::istringstream checkpoint(learner.Serialize());
    MustWork([&] { OnlineLearner::Resume(checkpoint, "checkpoint"); });
  }
  const Model model = Fit(data, options);
  Exercise(model);
  settings.encoding = model.UsedEncoding();
  settings.purpose = Purpose::kEvaluating;
  Evaluate(model, Read(bytes, settings), 1);
}

}  // namespace

void FuzzData(std::string_view bytes, const std::string& format) {
  constexpr std::int64_t kMostRowsToTrainOn = 20;  // More would slow the search down.
  const Labels labels({1, 0, 1});
  RawTable cells;
  ReadSettings settings{.threads = 1, .options = ReadingOptions(format, bytes.size())};
  if (bytes.size() % 3 == 1) settings.cells = &cells;
  if (bytes.size() % 5 == 1) settings.purpose = Purpose::kShowing;
  if (format == "matrix-market" && settings.purpose == Purpose::kTraining)
    settings.labels = &labels;
  if (format == "matrix-market") {
    std::istringstream input{std::string(bytes)};
    MayBeRefused([&] { ReadLabels(input); });
  }
  MayBeRefused([&] {
    const Dataset data = Read(bytes, settings);
    Claim(Describe(data).num_rows == data.num_rows(), "every row is described");
    Claim(cells.names.empty() || std::cmp_equal(cells.num_rows(), data.num_rows()),
          "the cells are those of the rows");
    settings.cells = nullptr;
    if (data.num_rows() <= kMostRowsToTrainOn) Train(data, bytes, settings);
  });
}

}  // namespace sparsel1::fuzz
