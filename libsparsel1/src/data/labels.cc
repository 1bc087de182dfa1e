#include "sparsel1/labels.h"

#include <algorithm>
#include <cmath>

#include "data/label_builder.h"
#include "sparsel1/text.h"

namespace sparsel1 {

Labels Labels::FromText(std::span<const std::string> labels) {
  LabelBuilder builder;
  for (const std::string& label : labels) builder.Add(label);
  return std::move(builder).Finish();
}

std::string Labels::Name(double value) const {
  return names_.empty() ? FormatNumber(value) : names_.at(static_cast<std::size_t>(value));
}

std::optional<double> Labels::Find(std::string_view label) const {
  if (names_.empty()) return ParseNumber(label);
  const auto found = std::ranges::find(names_, LabelKey(label), LabelKey);
  if (found == names_.end()) return std::nullopt;
  return static_cast<double>(found - names_.begin());
}

std::vector<LabelClass> Labels::Classes(std::size_t limit) const {
  std::vector<LabelClass> classes;
  for (std::int64_t row = 0; row < std::ssize(values_) && classes.size() < limit; ++row) {
    const double value = values_[row];
    bool known = std::isnan(value);
    for (LabelClass& candidate : classes) {  // No early exit: it would be unpredictable.
      candidate.num_rows += static_cast<int>(candidate.value == value);
      known |= candidate.value == value;
    }
    if (!known) classes.push_back({Name(value), value, 1, row});
  }
  std::ranges::sort(classes, {}, &LabelClass::value);
  return classes;
}

Loss LikelyLoss(const Labels& labels) {
  constexpr std::size_t kMostClasses = 10;
  if (!labels.are_numbers()) return Loss::kLogistic;
  const std::vector<LabelClass> classes = labels.Classes(kMostClasses + 1);
  const auto has_fraction = [](const LabelClass& label) {
    return label.value != std::trunc(label.value);
  };
  return classes.size() > kMostClasses || std::ranges::any_of(classes, has_fraction)
             ? Loss::kSquared
             : Loss::kLogistic;
}

}  // namespace sparsel1
