#include "table/column_types.h"

#include <array>
#include <set>

#include "sparsel1/error.h"
#include "sparsel1/text.h"
#include "support/unicode.h"
#include "table/dates.h"

namespace sparsel1 {
namespace {

bool MayHoldNumbers(const ColumnPlan& plan) {
  const ColumnType type = plan.column.type;
  return plan.is_present && type != ColumnType::kIgnored && type != ColumnType::kCategory &&
         !IsText(type);
}

std::optional<char> MarkShownBy(const MarkEvidence& evidence) {
  if (evidence.point == evidence.comma) return std::nullopt;
  return evidence.point ? '.' : ',';
}

// A column's own cells decide, or else the rest of the file, or else the model's training data.
bool ReviseMarks(TablePlan& plan, const Cells& cells, const std::vector<CellCounts>& counts) {
  MarkEvidence of_file;
  for (std::size_t j = 0; j < counts.size(); ++j) {
    if (counts[j].numbers < counts[j].dates + counts[j].others) continue;
    plan.columns[j].evidence |= counts[j].evidence;
    of_file |= plan.columns[j].evidence;
  }
  if (MarkShownBy(of_file) == ',') plan.spelling.Set("decimal", "comma");
  const std::optional<std::string> learned = plan.spelling.Find<std::string>("decimal");
  bool is_stale = false;
  for (std::size_t j = 0; j < counts.size(); ++j) {
    ColumnPlan& column = plan.columns[j];
    const MarkEvidence& own = column.evidence;
    std::optional<char> mark = MarkShownBy(of_file);
    if (own.point || own.comma) mark = own.point ? '.' : ',';
    const bool is_open =
        !mark && (own.comma_or_group || (own.point_or_group && plan.points_may_group));
    if (is_open && learned) mark = learned == "comma" ? ',' : '.';
    column.is_mark_ambiguous = is_open && !mark;
    const MarkEvidence& plain = cells.evidence[j];
    const bool has_fractions = plain.is_settled() || plain.point_or_group || plain.comma_or_group;
    is_stale |= std::exchange(column.decimal_mark, mark.value_or('.')) != mark.value_or('.') &&
                has_fractions;
  }
  return is_stale;
}

class Typist {
 public:
  Typist(TablePlan& plan, const Cells& cells, const std::vector<CellCounts>& counts,
         const ReadSettings& settings)
      : plan_(plan), cells_(cells), counts_(counts), settings_(settings) {}

  void Run() {
    for (std::size_t j = 0; j < counts_.size(); ++j) {
      if (!plan_.columns[j].is_declared && IsEmpty(j) && !HasTargetsName(j) && cells_.num_rows > 0)
        plan_.columns[j].column.type = ColumnType::kIgnored;
    }
    const auto is_target = [](const ColumnPlan& plan) {
      return plan.column.type == ColumnType::kTarget;
    };
    if (std::ranges::none_of(plan_.columns, is_target)) FindTarget();
    for (std::size_t j = 0; j < counts_.size(); ++j) {
      TableColumn& column = plan_.columns[j].column;
      if (!plan_.columns[j].is_declared && column.type == ColumnType::kNumber)
        column.type = TypeOf(j);
    }
  }

 private:
  [[nodiscard]] bool IsEmpty(std::size_t j) const {
    return counts_[j].numbers == 0 && !counts_[j].has_words();
  }

  [[nodiscard]] bool HasTargetsName(std::size_t j) const {
    constexpr std::array kNames = {"target", "label", "class", "outcome", "y"};
    return std::ranges::find(kNames, FoldCase(plan_.columns[j].column.name)) != kNames.end();
  }

  void FindTarget() {
    std::vector<std::size_t> free;
    for (std::size_t j = 0; j < counts_.size(); ++j) {
      const ColumnPlan& plan = plan_.columns[j];
      if (GivesFeatures(plan.column.type) && !plan.is_named_by_option) free.push_back(j);
    }
    if (free.empty()) return;
    std::size_t target = free.back();
    const auto is_named = [&](std::size_t j) { return HasTargetsName(j); };
    const bool by_name = std::ranges::count_if(free, is_named) == 1;
    if (by_name) target = *std::ranges::find_if(free, is_named);
    TableColumn& column = plan_.columns[target].column;
    column.type = ColumnType::kTarget;
    if (settings_.purpose == Purpose::kTraining && free.size() > 1 &&
        !(by_name && target == free.back())) {
      settings_.Warn(settings_.name + ": the target is taken to be " + Quote(column.name) +
                     (by_name ? ", by its name" : ", the last column") + "; --target names it");
    }
  }

  // A type that some cells do not have makes them an error later on.
  [[nodiscard]] ColumnType TypeOf(std::size_t j) const {
    constexpr std::size_t kManyNumbers = 20;
    constexpr std::size_t kFewWords = 2;
    const CellCounts& counts = counts_[j];
    if (!counts.has_words()) return ColumnType::kNumber;
    if (counts.dates >= counts.numbers + counts.others) return ColumnType::kDate;
    if (counts.numbers == 0) return ColumnType::kCategory;
    std::set<double> numbers;
    std::set<std::string> others;
    const Word* first_other = nullptr;
    for (const Index position : cells_.column_words[j]) {
      const Word& word = cells_.words[position];
      if (plan_.missing.Matches(word.text, Among::kNumbers)) continue;
      const std::optional<double> number =
          ParseTypedNumber(word.text, plan_.columns[j].decimal_mark);
      if (number && numbers.size() <= kManyNumbers) numbers.insert(*number);
      if (!number && others.size() <= kFewWords) others.insert(FoldCase(word.text));
      if (!number && first_other == nullptr) first_other = &word;
    }
    const std::int64_t num_words = counts.dates + counts.others;
    if (counts.numbers < num_words) {
      const bool are_marks = numbers.size() > kManyNumbers && others.size() <= kFewWords;
      return are_marks ? ColumnType::kNumber : ColumnType::kCategory;
    }
    // Codes such as 0, 1, 2 and "3+".
    const bool are_codes =
        numbers.size() <= kManyNumbers && num_words >= 3 && 20 * num_words >= counts.numbers &&
        std::ranges::all_of(numbers, [](double x) { return x == std::trunc(x); });
    if (!are_codes) return ColumnType::kNumber;
    settings_.Warn(settings_.At(first_other->first_line) + "the column " +
                   Quote(plan_.columns[j].column.name) + " is read as categories, since it has " +
                   Quote(first_other->text) +
                   " beside a few whole numbers; if that stands for no value, give --missing " +
                   Quote(first_other->text));
    return ColumnType::kCategory;
  }

  TablePlan& plan_;
  const Cells& cells_;
  const std::vector<CellCounts>& counts_;
  const ReadSettings& settings_;
};

}  // namespace

std::vector<CellCounts> CountCells(const TablePlan& plan, const Cells& cells, ThreadTeam& team) {
  std::vector<CellCounts> all(plan.columns.size());
  team.Interleave({0, std::ssize(all)}, 50 * std::ssize(cells.words), [&](Range columns) {
    for (std::int64_t j = columns.begin; j < columns.end; ++j) {
      if (!MayHoldNumbers(plan.columns[j])) continue;
      CellCounts counts{.numbers = cells.CountPlainNumbers(j), .evidence = cells.evidence[j]};
      for (const Index position : cells.column_words[j]) {
        const Word& word = cells.words[position];
        if (plan.missing.Matches(word.text, Among::kNumbers)) continue;
        if (counts.evidence.Note(word.text)) {
          counts.numbers += word.count;
        } else {
          (ReadDate(word.text).is_date() ? counts.dates : counts.others) += word.count;
        }
      }
      all[j] = counts;
    }
  });
  return all;
}

bool RevisePlan(TablePlan& plan, const Cells& cells, const std::vector<CellCounts>& counts,
                const ReadSettings& settings) {
  bool is_stale = !settings.options.given().contains("decimal") && ReviseMarks(plan, cells, counts);
  for (std::size_t j = 0; j < counts.size(); ++j) {
    ColumnPlan& column = plan.columns[j];
    const bool must_be_numbers = column.is_declared && column.column.type != ColumnType::kTarget;
    if (must_be_numbers || column.keeps_spellings || !counts[j].has_words()) continue;
    is_stale |= cells.CountPlainNumbers(j) > 0;
    column.keeps_spellings = true;
  }
  return is_stale;
}

void SettleTypes(TablePlan& plan, const Cells& cells, const std::vector<CellCounts>& counts,
                 const ReadSettings& settings) {
  if (!plan.follows_model) Typist(plan, cells, counts, settings).Run();
}

}  // namespace sparsel1
