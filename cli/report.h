#pragma once

#include <chrono>
#include <nlohmann/json.hpp>
#include <string>
#include <utility>

#include "sparsel1/fields.h"

namespace sparsel1::cli {

class Stopwatch {
 public:
  // Seconds since the last lap.
  double Lap() {
    const Clock::time_point start = std::exchange(start_, Clock::now());
    return std::chrono::duration<double>(start_ - start).count();
  }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

using Report = nlohmann::ordered_json;

Report ToReport(const Fields& fields);

// To standard output: one JSON object, or one aligned "name value" line for each field.
void Print(const Report& report, bool as_json);

// A list of objects with the same fields, in aligned columns under their names.
void PrintTable(const Report& rows);

void Warn(const std::string& message);

}  // namespace sparsel1::cli
