#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "sparsel1/model.h"
#include "sparsel1/options.h"

namespace sparsel1::cli {

// Everything that a command line can say. Each command reads its own part.
struct Arguments {
  std::string data;
  std::string model;
  std::string trace;
  std::string checkpoint;
  std::string resume;
  std::string test;
  std::string init;
  std::string fold_file;
  std::string labels;
  std::string output;
  std::string export_format;
  std::vector<std::string> record;
  std::optional<Prediction> prediction;
  double holdout = 0;
  int orderings = 10;
  bool selection = false;
  bool renumber = false;
  std::optional<std::size_t> top;
  bool json = false;
  bool quiet = false;
  Options options;
  Options reading;

  [[nodiscard]] int threads() const {
    return static_cast<int>(options.Get<std::int64_t>("threads"));
  }
};

// Each throws on failure. An interrupted Train throws Cancelled, after saving what it has.
void Train(const Arguments& arguments);
void ShowPath(const Arguments& arguments);
void CrossValidate(const Arguments& arguments);
void Select(const Arguments& arguments);
void Predict(const Arguments& arguments);
void Evaluate(const Arguments& arguments);
void ShowStability(const Arguments& arguments);
void ListCoefficients(const Arguments& arguments);
void Export(const Arguments& arguments);
void Inspect(const Arguments& arguments);

}  // namespace sparsel1::cli
