#pragma once

#include <mutex>

#include "sparsel1/path.h"
#include "state/source.h"

namespace sparsel1::gui {

// One weight at each step of a path, standardised where that is known.
struct WeightLine {
  QString name;
  std::vector<double> values;
};

// What a run gave. A single fit is a path of one step, and only cross-validation has scores.
struct Outcome {
  CrossValidation result{};
  std::vector<Coefficient> deviations{};
  double seconds = 0;
  // These follow from the above.
  std::vector<std::int64_t> sizes{};  // The features at each step.
  std::vector<WeightLine> lines{};    // Those that enter first.

  [[nodiscard]] const std::vector<Model>& models() const { return result.path.models; }
  void Derive();
  // The last step with at most so many features, or else the first.
  [[nodiscard]] std::size_t StepWithAtMost(std::int64_t num_features) const;
};

// Carries progress from a solver's thread.
class Mailbox {
 public:
  void Put(const Progress& record);
  // Returns whether there was any.
  bool MoveTo(std::vector<Progress>& records);

 private:
  std::mutex mutex_;
  std::vector<Progress> records_;
};

struct Run {
  int number = 0;
  unsigned job = kFitJob;
  Options options{};
  Source source{};
  QString fingerprint{};
  std::int64_t num_features = 0;

  bool is_pending = false;
  QString error{};  // Without one and without an outcome, it was cancelled before it began.
  std::vector<Progress> trace{};
  std::shared_ptr<const Outcome> outcome{};
  std::size_t step = 0;
  QString held_out_score{};  // Of that step.
  bool is_plotted = true;

  std::shared_ptr<const Dataset> test{};
  std::shared_ptr<Mailbox> mailbox = std::make_shared<Mailbox>();
  std::stop_source stop{};

  [[nodiscard]] const Model& model() const { return outcome->models()[step]; }
  // The share of the features that the solver is not working on.
  [[nodiscard]] double Sparsity(const Progress& record) const;
  // "2: FTRL"
  [[nodiscard]] QString Name() const;
  // The options that were set, as in "C 0.5, Passes 3".
  [[nodiscard]] QString SettingsText() const;
  [[nodiscard]] bool was_cancelled() const;
  // What the user should know of the outcome, if anything.
  [[nodiscard]] QString Warning() const;
  // A shell command that writes the current step's model.
  [[nodiscard]] QString Command() const;
};

Outcome Execute(unsigned job, const Options& options, const Dataset& data, Mailbox& mailbox,
                const std::stop_token& stop);

}  // namespace sparsel1::gui
