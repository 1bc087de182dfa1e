#pragma once

#include "state/run.h"

namespace sparsel1::gui {

// One case that the user types in, and the model's account of it. Making one takes as long as the
// model is large; the rest is quick.
class CaseStudy {
 public:
  struct Account {
    QString headline;  // Or what is wrong with the case.
    QString equation{};
    std::vector<Contribution> terms{};
    bool has_failed = false;
  };

  CaseStudy(std::shared_ptr<const Outcome> outcome, std::size_t step);

  // What to ask for, filled in from a record: the table's columns that are in use, or else the
  // record's features that are, and then the model's largest.
  [[nodiscard]] std::vector<NamedValue> Inputs(std::span<const NamedValue> record) const;
  // A category's levels that have a weight.
  [[nodiscard]] QStringList Levels(const std::string& column) const;
  [[nodiscard]] Account Explain(std::vector<NamedValue> inputs, double threshold) const;

 private:
  [[nodiscard]] const Model& model() const { return outcome_->models()[step_]; }
  [[nodiscard]] bool is_table() const { return KindOf(used_) == Encoding::Kind::kTable; }

  std::shared_ptr<const Outcome> outcome_;
  std::size_t step_;
  SharedEncoding used_;
  RecordScorer scorer_;
  std::vector<std::string> names_;
};

}  // namespace sparsel1::gui
