#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sparsel1/dataset.h"
#include "sparsel1/loss.h"
#include "sparsel1/options.h"
#include "sparsel1/summary.h"

namespace sparsel1 {

struct Coefficient {
  FeatureId feature = 0;
  double weight = 0;

  bool operator==(const Coefficient&) const = default;
};

/// From a list in order of feature, or 0.
double NumberOf(std::span<const Coefficient> sorted, FeatureId feature);

/// One linear function of a row.
struct Output {
  double intercept = 0;
  std::vector<Coefficient> coefficients{};
};

struct Interval {
  double min = 0;
  double max = 0;
};

/// Everything but the weights that it takes to turn a row into a prediction.
struct Scoring {
  Loss loss = Loss::kLogistic;
  /// None for regression. With one output they are the negative and the positive class.
  std::vector<std::string> classes{};
  int hash_bits = 0;            ///< If not 0, a model's features are hashes of the data's.
  bool normalize_rows = false;  ///< A row with m non-zeros is divided by √m.
  std::optional<Interval> clip{};
  SharedEncoding encoding{};
  bool has_offsets = false;  ///< The training rows had them, so new rows should.

  /// One, or else one for each class.
  [[nodiscard]] std::size_t num_outputs() const {
    return loss == Loss::kMultinomial || classes.size() > 2 ? classes.size() : 1;
  }
  [[nodiscard]] bool has_probabilities() const {
    return loss == Loss::kLogistic || loss == Loss::kMultinomial;
  }
};

enum class Prediction { kProbability, kClass, kMargin, kMean };

/// An immutable linear model. Any number of threads may share one.
class Model {
 public:
  /// Drops zero weights. Throws DataError on a repeated feature or a weight that is not finite.
  /// `selection` is empty, or gives features' selection probabilities in place of weights.
  Model(Scoring scoring, std::vector<Output> outputs, Options options = {}, Summary summary = {},
        std::span<const Coefficient> selection = {});
  Model(Scoring scoring, double intercept, std::vector<Coefficient> coefficients,
        Options options = {}, Summary summary = {});

  [[nodiscard]] const Scoring& scoring() const { return scoring_; }
  [[nodiscard]] const std::vector<std::string>& classes() const { return scoring_.classes; }
  [[nodiscard]] const std::vector<Output>& outputs() const { return outputs_; }
  [[nodiscard]] double intercept(std::size_t output = 0) const {
    return outputs_.at(output).intercept;
  }
  /// The non-zero weights, in order of feature.
  [[nodiscard]] std::span<const Coefficient> coefficients(std::size_t output = 0) const {
    return outputs_.at(output).coefficients;
  }
  /// 0 for a feature that the model lacks.
  [[nodiscard]] double Weight(FeatureId feature, std::size_t output = 0) const;
  /// Over all outputs.
  [[nodiscard]] std::int64_t CountNonzeros() const;
  /// Those with a non-zero weight in any output, ascending.
  [[nodiscard]] std::vector<FeatureId> Features() const;
  /// The same in the order in which they are shown: by column and term, if they have names.
  [[nodiscard]] std::vector<FeatureId> ListedFeatures() const;
  [[nodiscard]] std::string FeatureName(FeatureId feature) const;
  /// The encoding of those features alone. A table read with it needs only their columns.
  [[nodiscard]] SharedEncoding UsedEncoding() const;
  /// The `count` features whose largest weights are largest in size, largest first.
  [[nodiscard]] std::vector<FeatureId> Largest(std::size_t count) const;
  /// For each of Features(), the share of its chances in which it was selected. May be empty.
  [[nodiscard]] std::span<const Coefficient> selection() const { return selection_; }
  [[nodiscard]] double SelectionProbability(FeatureId feature) const;
  /// How the model was trained.
  [[nodiscard]] const Options& options() const { return options_; }
  [[nodiscard]] const Summary& summary() const { return summary_; }

  /// b + w·x for each row and, within it, each output. Features that the model lacks count as zero.
  /// 0 threads means all cores. Throws DataError if the rows' encoding is not the model's.
  [[nodiscard]] std::vector<double> Margins(const Matrix& rows, int threads = 0) const;
  /// The most telling kind, unless one is wanted. Throws OptionError if the loss does not give it.
  [[nodiscard]] Prediction ChoosePrediction(std::optional<Prediction> wanted) const;
  /// Laid out as Margins, with the rows' offsets added. With one output a probability is the
  /// positive class's. A class is one number for each row: its position in classes().
  [[nodiscard]] std::vector<double> Predict(const Dataset& data, Prediction kind,
                                            int threads = 0) const;

 private:
  Scoring scoring_;
  std::vector<Output> outputs_;
  std::vector<Coefficient> selection_;
  Options options_;
  Summary summary_;
};

}  // namespace sparsel1
