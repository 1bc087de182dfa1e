#include "table/row_roles.h"

#include <array>
#include <set>

#include "data/label_builder.h"
#include "sparsel1/error.h"
#include "sparsel1/text.h"
#include "support/unicode.h"

namespace sparsel1 {
namespace {

constexpr int kNumRoles = 3;
using Roles = std::array<double, kNumRoles + 1>;  // The last takes the other columns' cells.

int RoleOf(ColumnType type) {
  return GivesFeatures(type) ? kNumRoles
                             : static_cast<int>(type) - static_cast<int>(ColumnType::kTarget);
}

// A cell such as "news,sport" whose parts are labels of other rows.
void RefuseSeveralLabels(const Cells& cells, std::size_t column, const ReadSettings& settings) {
  std::set<std::string> labels;
  for (const Index position : cells.column_words[column])
    labels.insert(FoldCase(cells.words[position].text));
  for (const Index position : cells.column_words[column]) {
    const Word& word = cells.words[position];
    const std::size_t split = word.text.find_first_of(",;|");
    const std::size_t last = word.text.find_last_of(",;|");
    if (split == std::string_view::npos ||
        !labels.contains(FoldCase(Trim(word.text.substr(0, split)))) ||
        !labels.contains(FoldCase(Trim(word.text.substr(last + 1))))) {
      continue;
    }
    throw DataError(settings.At(word.first_line) + "the target has " + Quote(word.text) +
                    ", which lists several labels; multi-label data needs one column and one model "
                    "for each label");
  }
}

}  // namespace

RowRoles ReadRowRoles(const TablePlan& plan, const Cells& cells, const std::vector<double>& values,
                      const std::vector<Levels>& levels, const ReadSettings& settings) {
  std::vector<int> role_of;
  std::array<std::optional<std::size_t>, kNumRoles + 1> column_of;
  for (const ColumnPlan& column : plan.columns) {
    role_of.push_back(column.is_present ? RoleOf(column.column.type) : kNumRoles);
    column_of[role_of.back()] = role_of.size() - 1;
  }
  const auto [target, weight, offset, others] = column_of;
  if (target && !levels[*target].names.empty()) RefuseSeveralLabels(cells, *target, settings);
  const bool drops_rows =
      settings.purpose == Purpose::kTraining || settings.purpose == Purpose::kEvaluating;

  RowRoles rows{
      .is_kept = {}, .labels = {}, .weights = {}, .offsets = {}, .origin = Origin(settings.name)};
  std::vector<double> labels;
  std::vector<std::int64_t> unlabelled_lines;
  Roles roles{};
  const auto append = [&](std::optional<std::size_t> column, std::int64_t line,
                          std::vector<double>& all) {
    if (!column) return;
    all.push_back(roles[role_of[*column]]);
    if (!std::isnan(all.back())) return;
    const TableColumn& own = plan.columns[*column].column;
    throw DataError(settings.At(line) + "the " + std::string(ColumnTypeName(own.type)) + ", " +
                    Quote(own.name) + ", is missing");
  };
  const auto on_row = [&, weight = weight, offset = offset](std::int64_t line) {
    const bool is_unlabelled = drops_rows && std::isnan(roles[0]);
    if (is_unlabelled) unlabelled_lines.push_back(line);
    rows.is_kept.push_back(is_unlabelled ? 0 : 1);
    if (rows.is_kept.back() != 0) {
      rows.origin.NoteLine(std::ssize(labels), line);
      labels.push_back(roles[0]);
      append(weight, line, rows.weights);
      append(offset, line, rows.offsets);
    }
    roles = {};
  };
  std::vector<char> role_of_word;
  for (const Word& word : cells.words)
    role_of_word.push_back(static_cast<char>(role_of[word.column]));
  for (const Cells::Block& block : cells.blocks) {
    Cells::Visit(
        block, [&](Index column, double value) { roles[role_of[column]] = value; },
        [&](Index word) {
          if (role_of_word[word] != kNumRoles) roles[role_of_word[word]] = values[word];
        },
        on_row);
  }
  if (!target) return rows;
  const std::vector<std::string_view>& names = levels[*target].names;
  std::vector<std::string> classes(names.begin(), names.end());
  try {
    if (plan.columns[*target].column.has_exact_levels) RequireDistinctClasses(classes);
  } catch (const DataError& error) {
    throw DataError(settings.name + ": " + error.what());
  }
  if (!unlabelled_lines.empty()) {
    const std::string cause =
        "the target, " + Quote(plan.columns[*target].column.name) + ", is missing";
    if (labels.empty()) throw DataError(settings.name + ": " + cause + " in every row");
    settings.Warn(settings.At(unlabelled_lines[0]) + cause + "; " +
                  (unlabelled_lines.size() == 1
                       ? "this row is"
                       : "all " + std::to_string(unlabelled_lines.size()) + " such rows are") +
                  " left out");
  }
  rows.labels = Labels(std::move(labels), std::move(classes));
  return rows;
}

}  // namespace sparsel1
