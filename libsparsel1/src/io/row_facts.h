#pragma once

#include "io/parsed_lines.h"
#include "sparsel1/dataset.h"

namespace sparsel1 {

// Collects all that lines say about their rows, apart from the features.
class RowFacts {
 public:
  explicit RowFacts(std::string name) : origin_(std::move(name)) {}

  void Append(const ParsedLines& lines, std::int64_t first_line) {
    AppendSome(lines.weights, 1, weights_);
    AppendSome(lines.offsets, 0, offsets_);
    for (const std::int64_t line : lines.row_lines)
      origin_.NoteLine(num_rows_++, first_line + line);
    labels_.Append(lines.labels);
  }

  Dataset Finish(Matrix features) && {
    if (!weights_.empty()) weights_.resize(num_rows_, 1);
    if (!offsets_.empty()) offsets_.resize(num_rows_, 0);
    return Dataset(std::move(features), std::move(labels_).Finish(), std::move(weights_),
                   std::move(origin_), std::move(offsets_));
  }

 private:
  void AppendSome(const std::vector<double>& some, double otherwise,
                  std::vector<double>& all) const {
    if (some.empty()) return;
    all.resize(num_rows_, otherwise);
    all.insert(all.end(), some.begin(), some.end());
  }

  std::int64_t num_rows_ = 0;
  LabelBuilder labels_;
  std::vector<double> weights_;
  std::vector<double> offsets_;
  Origin origin_;
};

}  // namespace sparsel1
