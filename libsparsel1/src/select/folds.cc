#include "select/folds.h"

#include <cmath>
#include <map>
#include <numeric>

#include "data/targets.h"
#include "sparsel1/error.h"
#include "sparsel1/text.h"
#include "support/random.h"

namespace sparsel1 {
namespace {

using Folds = std::vector<std::vector<std::int64_t>>;

Folds Group(const Labels& given, const Dataset& data) {
  constexpr std::size_t kMaxFolds = 1000;
  if (std::ssize(given.values()) != data.num_rows()) {
    throw DataError("there are " + std::to_string(given.values().size()) + " fold names for the " +
                    std::to_string(data.num_rows()) + " rows of " + data.origin().name());
  }
  std::map<double, std::vector<std::int64_t>> rows_by_name;
  for (std::int64_t row = 0; row < data.num_rows(); ++row) {
    if (std::isnan(given.values()[row]))
      throw DataError(data.origin().Locate(row) + ": the row has no fold");
    if (data.weight(row) > 0) rows_by_name[given.values()[row]].push_back(row);
    if (rows_by_name.size() > kMaxFolds)
      throw DataError("there are more than " + std::to_string(kMaxFolds) +
                      " folds, which is the limit");
  }
  Folds folds;
  for (auto& [name, rows] : rows_by_name) folds.push_back(std::move(rows));
  return folds;
}

// Deals the rows out in a random order, one class after another.
Folds Draw(const Task& task, const Buffer<double>& codes) {
  Random random(static_cast<std::uint32_t>(task.options().Get<std::int64_t>("seed")));
  std::vector<std::int64_t> order = RandomOrder<std::int64_t>(codes.size(), random);
  std::erase_if(order, [&](std::int64_t row) { return task.data().weight(row) == 0; });
  const bool has_classes = HasClasses(task.scoring().loss);
  const auto class_of = [&](std::int64_t row) {
    return has_classes ? static_cast<std::size_t>(codes[row]) : 0;
  };
  std::vector<std::uint32_t> next_turn(task.scoring().classes.size() + 2);
  for (std::int64_t row = 0; row < codes.size(); ++row)
    next_turn[class_of(row) + 1] += task.data().weight(row) > 0 ? 1 : 0;
  std::partial_sum(next_turn.begin(), next_turn.end(), next_turn.begin());
  Folds folds(std::min(task.options().Get<std::int64_t>("folds"), std::ssize(order)));
  Buffer<std::uint16_t> fold_of(codes.size());
  for (const std::int64_t row : order)
    fold_of[row] = static_cast<std::uint16_t>(next_turn[class_of(row)]++ % folds.size());
  for (std::int64_t row = 0; row < codes.size(); ++row) {
    if (task.data().weight(row) > 0) folds[fold_of[row]].push_back(row);
  }
  return folds;
}

void RequireSpreadClasses(const Folds& folds, const Task& task, const Buffer<double>& codes) {
  const std::vector<std::string>& classes = task.scoring().classes;
  std::vector<int> num_folds(classes.size());
  std::vector<std::int64_t> example(classes.size());
  for (const std::vector<std::int64_t>& rows : folds) {
    std::vector<char> occurs(classes.size());
    for (const std::int64_t row : rows) {
      const auto code = static_cast<std::size_t>(codes[row]);
      if (std::exchange(occurs[code], 1) != 0) continue;
      ++num_folds[code];
      example[code] = row;
    }
  }
  for (std::size_t code = 0; code < classes.size(); ++code) {
    if (num_folds[code] > 1) continue;
    throw DataError(task.data().origin().Locate(example[code]) + ": the class " +
                    Quote(classes[code]) +
                    " is all in one fold; cross-validation needs each class in two or more");
  }
}

}  // namespace

Folds MakeFolds(const Task& task, const Labels* given) {
  if (given != nullptr && task.options().given().contains("folds"))
    throw OptionError("'folds' does not apply when the folds are given");
  const Buffer<double> codes = LabelCodes(task.data(), task.scoring().loss, task.scoring().classes);
  Folds folds = given != nullptr ? Group(*given, task.data()) : Draw(task, codes);
  if (folds.size() < 2)
    throw DataError(task.data().origin().name() + ": cross-validation needs two or more folds");
  if (HasClasses(task.scoring().loss)) RequireSpreadClasses(folds, task, codes);
  return folds;
}

}  // namespace sparsel1
