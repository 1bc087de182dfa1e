#pragma once

#include <sstream>

#include "sparsel1/fit.h"
#include "sparsel1/reader.h"
#include "sparsel1/text.h"
#include "support/checks.h"
#include "support/problems.h"

namespace sparsel1::testing {

inline Dataset ReadText(const std::string& text, ReadSettings settings = {}) {
  std::istringstream input(text);
  settings.name = "t.csv";
  return ReadData(input, settings);
}

inline Dataset ReadFor(const Model& model, const std::string& text, const Options& options = {}) {
  return ReadText(
      text,
      {.options = options, .purpose = Purpose::kPredicting, .encoding = model.UsedEncoding()});
}

// Each row as its label and then name:value for each non-zero, with "; " between rows.
inline std::string Show(const Dataset& data) {
  std::string text;
  const Problem problem = Problem::FromDataset(
      Dataset(data.features(), Labels(std::vector<double>(data.num_rows(), 1))));
  for (std::size_t row = 0; row < problem.rows.size(); ++row) {
    text += (row > 0 ? "; " : "") + data.labels().Name(data.labels().values()[row]);
    for (const auto& [feature, value] : problem.rows[row])
      text += " " + data.encoding()->Name(feature) + ":" + FormatNumber(value);
  }
  return text;
}

inline std::string Show(const std::string& text, const Options& options = {}) {
  return Show(ReadText(text, {.options = options}));
}

inline std::string Refusal(const std::string& text, const Options& options = {}) {
  return ErrorOf<Error>([&] { ReadText(text, {.options = options}); });
}

inline std::string Warnings(const std::string& text, const Options& options = {}) {
  std::string all;
  ReadText(text, {.on_warning = [&](const std::string& warning) { all += warning + "\n"; },
                  .options = options});
  return all;
}

}  // namespace sparsel1::testing
