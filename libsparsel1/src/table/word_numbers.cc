#include "table/word_numbers.h"

#include "sparsel1/error.h"
#include "sparsel1/text.h"
#include "table/dates.h"

namespace sparsel1 {
namespace {

class WordReader {
 public:
  WordReader(TablePlan& plan, std::size_t column, const Cells& cells, const ReadSettings& settings)
      : plan_(plan),
        column_(plan.columns[column]),
        positions_(cells.column_words[column]),
        words_(cells.words),
        settings_(settings) {}

  void ReadNumbers(std::vector<double>& values) const {
    if (column_.is_mark_ambiguous) RefuseMark();
    for (const Index position : positions_) {
      const Word& word = words_[position];
      const std::optional<double> number = ParseTypedNumber(word.text, column_.decimal_mark);
      if (IsMissing(word)) {
        values[position] = std::nan("");
      } else {
        values[position] = number ? *number : Refuse(word, "number");
      }
      if (std::abs(values[position]) > kMaxMagnitude) {
        throw DataError(Place(word) + ", which is beyond the limit of " +
                        FormatNumber(kMaxMagnitude));
      }
    }
  }

  void ReadDates(std::vector<double>& values) {
    std::vector<DateReadings> readings;
    readings.reserve(positions_.size());
    for (const Index position : positions_) readings.push_back(ReadDate(words_[position].text));
    const bool is_day_first = IsDayFirst(readings);
    for (std::size_t k = 0; k < readings.size(); ++k) {
      const Word& word = words_[positions_[k]];
      const std::optional<double> days =
          is_day_first ? readings[k].day_first : readings[k].month_first;
      if (days) {
        values[positions_[k]] = *days;
      } else {
        values[positions_[k]] = IsMissing(word) ? std::nan("") : Refuse(word, "date");
      }
    }
  }

 private:
  [[nodiscard]] bool IsMissing(const Word& word) const {
    return plan_.missing.Matches(word.text, Among::kNumbers);
  }

  [[nodiscard]] std::string Place(const Word& word) const {
    return settings_.At(word.first_line) + "the column " + Quote(column_.column.name) + " has " +
           Quote(word.text);
  }

  [[noreturn]] double Refuse(const Word& word, const std::string& kind) const {
    if (kind == "number" && MarkEvidence().Note(word.text)) {
      throw DataError(Place(word) + ", but its decimal mark is a " +
                      (column_.decimal_mark == '.' ? "point" : "comma") +
                      "; use one mark throughout");
    }
    const bool may_be_categories = !plan_.follows_model && GivesFeatures(column_.column.type);
    throw DataError(Place(word) + ", which is not a " + kind +
                    " like its other cells; correct it, " + "or give --missing " +
                    Quote(word.text) + " if it stands for no value" +
                    (may_be_categories ? ", or --categories " + Quote(column_.column.name) : ""));
  }

  [[noreturn]] void RefuseMark() const {
    const auto example = std::ranges::find_if(positions_, [&](Index position) {
      return ParseTypedNumber(words_[position].text, ',').has_value();
    });
    throw DataError((example != positions_.end()
                         ? Place(words_[*example])
                         : settings_.name + ": the column " + Quote(column_.column.name) +
                               " has numbers like '1.286'") +
                    ", and nothing tells whether that mark is decimal or groups thousands; give " +
                    "--decimal comma or --decimal point");
  }

  // The option decides, or else the column's first telling cell, or else what was learned before.
  bool IsDayFirst(const std::vector<DateReadings>& readings) {
    const auto telling = std::ranges::find_if(readings, [](const DateReadings& each) {
      return each.day_first.has_value() != each.month_first.has_value();
    });
    if (telling != readings.end() && !settings_.options.given().contains("dates"))
      plan_.spelling.Set("dates", telling->day_first ? "day-first" : "month-first");
    if (const auto order = plan_.spelling.Find<std::string>("dates")) return order == "day-first";
    const auto open = std::ranges::find_if(
        readings, [](const DateReadings& each) { return each.day_first != each.month_first; });
    if (open == readings.end()) return true;
    throw DataError(Place(words_[positions_[open - readings.begin()]]) +
                    ", and nothing tells the day from the month; give --dates day-first or " +
                    "--dates month-first");
  }

  TablePlan& plan_;
  const ColumnPlan& column_;
  const std::vector<Index>& positions_;
  const Buffer<Word>& words_;
  const ReadSettings& settings_;
};

}  // namespace

void ReadWordNumbers(TablePlan& plan, std::size_t column, const Cells& cells,
                     const ReadSettings& settings, std::vector<double>& values) {
  WordReader reader(plan, column, cells, settings);
  plan.columns[column].column.type == ColumnType::kDate ? reader.ReadDates(values)
                                                        : reader.ReadNumbers(values);
}

}  // namespace sparsel1
