#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sparsel1/dataset.h"
#include "sparsel1/model.h"
#include "support/buffer.h"

namespace sparsel1 {

inline constexpr std::size_t kMaxClasses = 1000;

// Appends the data's labels that are not yet known, in order of appearance. Throws DataError at one
// that is unlikely to be meant as a class.
void AddNewClasses(const Dataset& data, std::vector<std::string>& known);

// Into sort order, except that `positive` comes second of two. `origin` names the data.
std::vector<std::string> OrderClasses(std::vector<std::string> classes,
                                      const std::optional<std::string>& positive,
                                      const std::string& origin);

// The loss and the classes that the options and the data make. More than two classes turn the
// logistic loss into the multinomial, unless they are to be learned `one_versus_rest`.
Scoring ScoringFor(const Dataset& data, const Options& options, bool one_versus_rest);

// Throws OptionError unless a fit with this scoring can start from the model's weights.
void RequireCompatible(const Model& start, const Scoring& scoring);

// Each row's class as its position in `classes`, or for regression its label.
// Throws DataError at the first label that the loss cannot take.
Buffer<double> LabelCodes(const Dataset& data, Loss loss, const std::vector<std::string>& classes);

// What the loss compares one output's margins with: ±1 if there are classes, and else the label.
Buffer<double> Targets(const Dataset& data, const Scoring& scoring, std::size_t output = 0);

// The data with the option class-weights multiplied into its row weights. It shares the features.
Dataset WithClassWeights(const Dataset& data, const Scoring& scoring, const Options& options);

}  // namespace sparsel1
