#pragma once

#include <functional>
#include <string>
#include <vector>

#include "io/vocabulary.h"
#include "online/learning_loop.h"
#include "sparsel1/model.h"

namespace sparsel1 {

// A row's label as its position in Ensemble::classes, or for regression as it is.
struct CodedRow {
  double code;
  double weight;
  double offset;
};

// All that a checkpoint holds besides the options: one learner, or one for each class against the
// rest. The first learns +1 for the first class. When a third class appears, a copy of it becomes
// the second's learner, which so learns −1 for its class. Each later class starts where it first
// appears.
struct Ensemble {
  std::vector<std::string> classes;  // In order of appearance.
  std::vector<LearnerState> learners{1};
  Vocabulary vocabulary{};
  bool has_offsets = false;

  // +1 if the learner's margins point to its class, and otherwise −1.
  static double Orientation(std::size_t learner) { return learner == 1 ? -1 : 1; }

  static Ensemble StartingFrom(const Model& model, const OnlineSettings& settings);

  // Returns how many rows it took, as LearnRows does.
  std::int64_t Learn(const RowBlock& rows, std::span<const CodedRow> coded,
                     const OnlineSettings& settings, bool is_first_pass);

  // Lets names go once they far outnumber the features held.
  void ForgetIdleNames(const OnlineSettings& settings);

  [[nodiscard]] const Tallies& tallies() const { return learners.front().tallies; }
  // Summed over the learners.
  [[nodiscard]] double Total(const std::function<double(const LearnerState&)>& each) const;
  // The mean loss of the latest pass.
  [[nodiscard]] double PassLoss() const;
};

}  // namespace sparsel1
