#include <charconv>
#include <map>

#include "data/label_builder.h"
#include "io/arff_dates.h"
#include "io/arff_line.h"
#include "io/format_readers.h"
#include "io/input.h"
#include "sparsel1/error.h"
#include "sparsel1/text.h"
#include "support/unicode.h"
#include "table/table_reader.h"

namespace sparsel1 {
namespace {

constexpr std::string_view kEndsName = " \t{";
constexpr std::string_view kEndsValue = ",\t}%{";

// A row's weight follows it in braces.
bool HasWeight(std::string_view line) {
  for (std::size_t open = line.find('{', 1); open != std::string_view::npos;
       open = line.find('{', open + 1)) {
    const std::size_t close = line.find_first_of("{}", open + 1);
    if (close != std::string_view::npos && line[close] == '}' &&
        ParseNumber(Trim(line.substr(open + 1, close - open - 1))) &&
        ArffLine(line.substr(close + 1)).AtEnd())
      return true;
  }
  return false;
}

// Whether a table's rules would merge two of them, or take one for no value.
bool NeedExactSpelling(const std::vector<std::string>& levels) {
  static const MissingMarks missing;
  std::map<std::string, std::string_view> spellings;
  return std::ranges::any_of(levels, [&](const std::string& level) {
    return spellings.try_emplace(LabelKey(level), level).first->second != level ||
           missing.Matches(level, Among::kLevels) != missing.Matches(level, Among::kExactLevels);
  });
}

class ArffReader {
 public:
  ArffReader(std::string_view text, const ReadSettings& settings)
      : body_(text), settings_(settings) {}

  Dataset Read() {
    body_line_ =
        ForEachLine(body_, 1, [&](ArffLine& line, std::int64_t) { return ReadDeclaration(line); });
    if (!has_data_) throw DataError(settings_.name + ": there is no @data line");
    for (std::string_view rows = body_; !rows.empty() && !has_weights_;) {
      const std::string_view line = Trim(TakeLine(rows));
      has_weights_ = !line.starts_with('%') && HasWeight(line);
    }
    num_attributes_ = head_.names.size();
    if (has_weights_ && settings_.options.given().contains("weight"))
      throw OptionError(settings_.name + " has weights of its own");
    if (has_weights_) Declare("(weight)", ColumnType::kWeight, "1");
    return ReadTable(
        {.head = head_, .all_rows = [&](const TablePlan& plan) { return ReadRows(plan); }},
        settings_);
  }

 private:
  // Takes lines off the text for as long as `take` returns true. Returns the next one's number.
  template <class Take>
  std::int64_t ForEachLine(std::string_view& text, std::int64_t number, Take take) const {
    for (bool goes_on = true; goes_on && !text.empty(); ++number) {
      if (settings_.stop.stop_requested()) throw Cancelled();
      ArffLine line(TakeLine(text));
      try {
        goes_on = line.AtEnd() || take(line, number);
      } catch (const DataError& error) {
        throw DataError(settings_.At(number) + error.what());
      }
    }
    return number;
  }

  void Declare(std::string name, ColumnType type, std::string omitted) {
    head_.names.push_back(std::move(name));
    head_.declared.push_back({.name = {}, .type = type});
    omitted_.push_back(std::move(omitted));
  }

  bool ReadDeclaration(ArffLine& line) {
    const std::string keyword = FoldCase(line.TakeValue(kEndsName));
    if (keyword == "@data") return !(has_data_ = true);
    const std::string name(line.TakeValue(keyword == "@relation" ? "%" : kEndsName));
    if (keyword == "@relation" && name.contains(": -C ") &&
        !settings_.options.given().contains("target")) {
      throw DataError(
          "the relation's -C marks multi-label data; choose one label with --target, and --ignore "
          "the others");
    }
    if (keyword == "@relation") return true;
    if (keyword != "@attribute")
      throw DataError("expected @attribute or @data, got " + Quote(keyword));
    if (line.Take('{')) {
      std::vector<std::string> levels;
      do levels.emplace_back(line.TakeValue(",}"));
      while (line.Take(','));
      if (!line.Take('}')) throw DataError("the list of levels is not closed");
      const bool is_binary = std::ranges::all_of(
          levels, [](const std::string& level) { return level == "0" || level == "1"; });
      Declare(name, is_binary ? ColumnType::kNumber : ColumnType::kCategory, levels[0]);
      head_.declared.back().has_exact_levels = NeedExactSpelling(levels);
      return true;
    }
    const std::string type = FoldCase(line.TakeValue(" \t[%"));
    if (type == "numeric" || type == "real" || type == "integer") {
      Declare(name, ColumnType::kNumber, "0");
    } else if (type == "string") {
      Declare(name, ColumnType::kCategory, "?");
    } else if (type == "date") {
      if (const std::string_view pattern = line.TakeValue("{%"); !pattern.empty())
        date_patterns_.emplace(head_.names.size(), pattern);
      Declare(name, ColumnType::kDate, "?");
    } else {
      throw DataError("the attribute " + Quote(name) + " has the type " + Quote(type) +
                      ", which cannot be read");
    }
    return true;
  }

  [[nodiscard]] DatePattern Compile(const std::string& pattern) const try {
    return DatePattern(pattern);
  } catch (const DataError& error) {
    throw DataError(settings_.name + ": " + error.what() + "; --ignore leaves a column out");
  }

  [[nodiscard]] std::vector<CellPart> ReadRows(const TablePlan& plan) const {
    std::vector<CellPart> parts;
    CellPart& cells = parts.emplace_back(plan.columns);
    cells.first_line = 0;
    std::vector<std::size_t> not_zero_if_omitted;
    for (std::size_t field = 0; field < omitted_.size(); ++field) {
      const Index column = plan.column_of_field[field];
      if (column >= 0 && (omitted_[field] != "0" || plan.columns[column].keeps_spellings))
        not_zero_if_omitted.push_back(field);
    }
    std::vector<std::optional<DatePattern>> dates(omitted_.size());
    for (const auto& [field, pattern] : date_patterns_) {
      const Index column = plan.column_of_field[field];
      if (column >= 0 && plan.columns[column].column.type == ColumnType::kDate)
        dates[field] = Compile(pattern);
    }
    std::vector<std::int64_t> last_lines(omitted_.size());
    std::string_view text = body_;
    ForEachLine(text, body_line_, [&](ArffLine& line, std::int64_t number) {
      const auto add = [&](std::size_t field, std::string_view value) {
        if (std::exchange(last_lines[field], number) == number)
          throw DataError("index " + std::to_string(field) + " is repeated");
        const Index column = plan.column_of_field[field];
        if (dates[field] && !plan.missing.Matches(value, Among::kNumbers)) {
          cells.Add(column, dates[field]->ToIso(value));
        } else if (column >= 0) {
          cells.Add(column, value);
        }
      };
      cells.BeginRow(number);
      line.Take('{') ? ReadSparse(line, add) : ReadDense(line, add);
      line.Take(',');
      if (has_weights_ && line.Take('{')) add(num_attributes_, line.TakeValue("}"));
      if (has_weights_) line.Take('}');
      if (!line.AtEnd())
        throw DataError("the row has more than the " + std::to_string(num_attributes_) +
                        " values declared");
      for (const std::size_t field : not_zero_if_omitted) {
        if (last_lines[field] != number) add(field, omitted_[field]);
      }
      cells.EndRow();
      return true;
    });
    return parts;
  }

  template <class Add>
  void ReadDense(ArffLine& line, const Add& add) const {
    for (std::size_t field = 0; field < num_attributes_; ++field) {
      if (field > 0 && !line.Take(',') && line.AtEnd()) {
        throw DataError("the row has " + std::to_string(field) + " of the " +
                        std::to_string(num_attributes_) + " values declared");
      }
      add(field, line.TakeValue(kEndsValue));
    }
  }

  template <class Add>
  void ReadSparse(ArffLine& line, const Add& add) const {
    for (; !line.Take('}'); line.Take(',')) {
      if (line.AtEnd()) throw DataError("the row's brace is not closed");
      const std::string_view index = line.TakeValue(" \t,}");
      std::size_t field = num_attributes_;
      if (std::from_chars(index.begin(), index.end(), field).ptr != index.end() ||
          field >= num_attributes_) {
        throw DataError(Quote(index) + " is not the index of one of the " +
                        std::to_string(num_attributes_) + " attributes, which count from 0");
      }
      add(field, line.TakeValue(kEndsValue));
    }
  }

  std::string_view body_;
  const ReadSettings& settings_;
  std::int64_t body_line_ = 1;
  TableHead head_;
  std::vector<std::string> omitted_;  // What a sparse row means by leaving a value out.
  std::map<std::size_t, std::string> date_patterns_;  // By attribute.
  std::size_t num_attributes_ = 0;
  bool has_data_ = false;
  bool has_weights_ = false;
};

}  // namespace

Dataset ReadArff(std::string_view text, const ReadSettings& settings) {
  return ArffReader(text, settings).Read();
}

}  // namespace sparsel1
