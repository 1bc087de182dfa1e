#pragma once

#include "state/source.h"

namespace sparsel1::gui {

// Empty text stands for the default.
void SetText(Texts& texts, std::string_view name, const QString& text);
// What is wrong with one option's text, if anything.
QString ProblemWith(const Texts& texts, const OptionSpec& spec);

// What the settings form holds. Text that does not apply to the solver is kept, but not used.
struct Settings {
  unsigned wanted_job = kCrossValidationJob;
  Texts texts{};

  [[nodiscard]] std::string solver() const;
  [[nodiscard]] bool has_batch_solver() const;
  // Only the batch solvers have paths.
  [[nodiscard]] unsigned job() const { return has_batch_solver() ? wanted_job : kFitJob; }
  [[nodiscard]] bool Applies(const OptionSpec& spec) const;

  // What the data suggests where the table's default would surprise an analyst.
  [[nodiscard]] static Texts Suggestions(const Data* data);
  // Throws OptionError if they are wrong or conflict.
  [[nodiscard]] Options Resolve(const Data* data) const;
  // The message of that, if there is one.
  [[nodiscard]] QString Problem(const Data* data) const;

  bool operator==(const Settings&) const = default;
};

}  // namespace sparsel1::gui
