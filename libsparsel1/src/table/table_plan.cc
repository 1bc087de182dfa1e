#include "table/table_plan.h"

#include <array>
#include <map>

#include "options/lists.h"
#include "sparsel1/error.h"
#include "sparsel1/text.h"
#include "support/unicode.h"
#include "table/width.h"

namespace sparsel1 {
namespace {

constexpr auto kDeclarations = std::to_array<std::pair<std::string_view, ColumnType>>({
    {"target", ColumnType::kTarget},
    {"weight", ColumnType::kWeight},
    {"offset", ColumnType::kOffset},
    {"ignore", ColumnType::kIgnored},
    {"numbers", ColumnType::kNumber},
    {"categories", ColumnType::kCategory},
    {"words", ColumnType::kWords},
    {"characters", ColumnType::kCharacters},
});

class Planner {
 public:
  Planner(const TableHead& head, const ReadSettings& settings)
      : head_(head), settings_(settings), names_(head.names) {
    for (Index field = 0; field < std::ssize(names_); ++field) {
      if (!IsUtf8(names_[field])) RefuseName(field);
      if (names_[field].empty()) names_[field] = "column" + std::to_string(field + 1);
      fields_by_key_.emplace(FoldCase(names_[field]), field);
    }
    plan_.column_of_field.assign(names_.size(), -1);
    plan_.points_may_group = head.points_may_group;
    plan_.follows_model = KindOf(settings.encoding) == Encoding::Kind::kTable;
  }

  TablePlan Plan() && {
    const std::map<Index, ColumnType> declared = Declarations();
    plan_.follows_model ? FollowModel(*settings_.encoding, declared) : FollowFile(declared);
    for (const char* option : {"decimal", "dates", "missing"}) {
      if (const std::optional<OptionValue> value = settings_.options.Lookup(option))
        plan_.spelling.Set(option, *value);
    }
    plan_.missing = MissingMarks(plan_.spelling);
    for (ColumnPlan& column : plan_.columns) {
      const ColumnType type = column.column.type;
      column.keeps_spellings =
          plan_.missing.has_numbers() || (GivesFeatures(type) && type != ColumnType::kNumber);
      column.decimal_mark = settings_.options.Find<std::string>("decimal") == "comma" ? ',' : '.';
    }
    return std::move(plan_);
  }

 private:
  [[noreturn]] void RefuseName(Index field) const {
    try {
      RefuseBytes(names_[field]);
    } catch (const DataError& error) {
      throw DataError(settings_.name + ": the column name " + error.what());
    }
  }

  // Its exact spelling wins over another letter case.
  [[nodiscard]] std::optional<Index> FieldNamed(const std::string& name) const {
    const auto [begin, end] = fields_by_key_.equal_range(FoldCase(name));
    std::vector<Index> found;
    for (auto entry = begin; entry != end; ++entry) found.push_back(entry->second);
    const auto differs = [&](Index field) { return names_[field] != name; };
    if (!std::ranges::all_of(found, differs)) std::erase_if(found, differs);
    if (found.size() > 1) {
      throw DataError(settings_.name + ": columns " + std::to_string(found[0] + 1) + " and " +
                      std::to_string(found[1] + 1) + " are both called " + Quote(name) +
                      "; rename one, or leave it out, as in --ignore " +
                      std::to_string(found[1] + 1));
    }
    return found.empty() ? std::nullopt : std::optional(found[0]);
  }

  [[nodiscard]] Index FieldFor(std::string_view option, const std::string& name) const {
    if (const std::optional<Index> field = FieldNamed(name)) return *field;
    const double number = ParseNumber(name).value_or(0);
    if (number >= 1 && number <= static_cast<double>(names_.size()) && number == std::trunc(number))
      return static_cast<Index>(number) - 1;
    const bool is_list = name.contains(',');
    throw OptionError(std::string(option) + " names " + Quote(name) + ", but the columns of " +
                      settings_.name + " are " + QuoteList(names_) +
                      (is_list ? "; it takes one column, since a row has one label" : ""));
  }

  std::map<Index, ColumnType> Declarations() {
    std::map<Index, ColumnType> declared;
    for (const auto& [option, type] : kDeclarations) {
      const std::optional<std::string> text = settings_.options.Find<std::string>(option);
      if (!text) continue;
      const bool is_one = IsRole(type) || fields_by_key_.contains(FoldCase(*text));
      for (const std::string& name :
           is_one ? std::vector{std::string(Trim(*text))} : ListedIn(settings_.options, option)) {
        const Index field = FieldFor(option, name);
        if (declared.emplace(field, type).first->second == type) continue;
        throw OptionError("the column " + Quote(names_[field]) + " is given as both " +
                          std::string(ColumnTypeName(declared[field])) + " and " +
                          std::string(ColumnTypeName(type)));
      }
    }
    for (const auto& [field, type] : declared) {
      if (type != ColumnType::kIgnored) continue;
      auto entry = fields_by_key_.lower_bound(FoldCase(names_[field]));
      while (entry->second != field) ++entry;
      fields_by_key_.erase(entry);
    }
    return declared;
  }

  void FollowFile(const std::map<Index, ColumnType>& declared) {
    plan_.spelling.Set("header", head_.has_header);
    for (Index field = 0; field < std::ssize(names_); ++field) {
      TableColumn column = head_.declared.empty() ? TableColumn() : head_.declared[field];
      column.name = names_[field];
      if (declared.contains(field)) column.type = declared.at(field);
      if (IsText(column.type)) {
        column.gram_length =
            static_cast<int>(settings_.options.Get<std::int64_t>(GramOption(column.type)));
      }
      plan_.column_of_field[field] =
          column.type == ColumnType::kIgnored ? -1 : FieldNamed(column.name).value();
      plan_.columns.push_back(
          {.column = std::move(column),
           .is_declared = !head_.declared.empty() || declared.contains(field),
           .is_named_by_option = declared.contains(field),
           .is_row_name = field == 0 && head_.has_header && head_.names[0].empty()});
    }
  }

  // Without a header the columns come in the training file's order, perhaps without the target.
  [[nodiscard]] std::vector<std::optional<Index>> FieldsByPosition(const Encoding& model) const {
    const bool lacks_target = names_.size() + 1 == model.columns.size();
    if (!lacks_target && names_.size() != model.columns.size()) {
      throw DataError(settings_.name + ": it has no header and " + std::to_string(names_.size()) +
                      " columns, but the model was trained on " +
                      std::to_string(model.columns.size()) + ", its target included");
    }
    std::vector<std::optional<Index>> fields;
    for (Index next = 0; const TableColumn& column : model.columns) {
      const bool is_there = !(lacks_target && column.type == ColumnType::kTarget);
      fields.push_back(is_there && next < std::ssize(names_) ? std::optional(next++)
                                                             : std::nullopt);
    }
    return fields;
  }

  [[nodiscard]] bool IsWanted(ColumnType type, bool is_used) const {
    if (type == ColumnType::kTarget || type == ColumnType::kWeight)
      return settings_.purpose != Purpose::kPredicting;
    return type == ColumnType::kOffset ||
           (GivesFeatures(type) && (is_used || settings_.purpose == Purpose::kTraining));
  }

  [[nodiscard]] bool IsRequired(ColumnType type) const {
    if (type == ColumnType::kTarget) return settings_.purpose != Purpose::kShowing;
    return type != ColumnType::kWeight || settings_.purpose == Purpose::kTraining;
  }

  void FollowModel(const Encoding& model, std::map<Index, ColumnType> declared) {
    plan_.spelling = model.spelling;
    std::vector<char> is_used(model.columns.size());
    for (const NamedFeature& feature : model.features) is_used[feature.column] = 1;
    std::vector<std::optional<Index>> fields(model.columns.size());
    if (!head_.has_header) fields = FieldsByPosition(model);
    std::vector<std::string> absent;
    for (Index j = 0; j < std::ssize(model.columns); ++j) {
      const TableColumn& column = model.columns[j];
      std::optional<Index> field = fields[j];
      const bool is_wanted = IsWanted(column.type, is_used[j] != 0);
      const auto named =
          !IsRole(column.type) ? declared.end() : std::ranges::find_if(declared, [&](auto entry) {
            return entry.second == column.type;
          });
      if (named != declared.end()) {
        field = declared.extract(named).key();
      } else if (head_.has_header && is_wanted) {
        field = FieldNamed(column.name);
      }
      if (is_wanted && field) plan_.column_of_field[*field] = j;
      if (is_wanted && !field && IsRequired(column.type)) absent.push_back(column.name);
      plan_.columns.push_back(
          {.column = column, .is_present = is_wanted && field, .is_declared = true});
    }
    for (const auto& [field, type] : declared) AddToModel(field, type);
    if (absent.empty()) return;
    throw DataError(
        settings_.name + ": the model needs the column" + (absent.size() > 1 ? "s " : " ") +
        QuoteList(absent) + ", but it has only " + QuoteList(names_) +
        (head_.is_header_assumed && absent.size() > 1
             ? "; if it has no header, and the training file's order of columns, give --no-header"
             : ""));
  }

  // An option may bring weights or offsets, or say again what the model says.
  void AddToModel(Index field, ColumnType type) {
    Index& column = plan_.column_of_field[field];
    if (column >= 0 && plan_.columns[column].column.type != type) {
      throw OptionError("the model reads the column " + Quote(names_[field]) + " as " +
                        std::string(ColumnTypeName(plan_.columns[column].column.type)) +
                        ", which no option can change");
    }
    if (column >= 0 || !IsRole(type) || !IsWanted(type, true)) return;
    column = static_cast<Index>(plan_.columns.size());
    plan_.columns.push_back({.column = {.name = names_[field], .type = type}, .is_declared = true});
  }

  const TableHead& head_;
  const ReadSettings& settings_;
  std::vector<std::string> names_;
  std::multimap<std::string, Index> fields_by_key_;
  TablePlan plan_;
};

}  // namespace

TablePlan PlanTable(const TableHead& head, const ReadSettings& settings) {
  if (head.names.size() > kMaxTableColumns) throw DataError(settings.name + ": " + TooWide());
  return Planner(head, settings).Plan();
}

std::vector<std::string> ExpectedNames(const ReadSettings& settings) {
  std::vector<std::string> names;
  for (const auto& [option, type] : kDeclarations) {
    for (const std::string& name : ListedIn(settings.options, option))
      names.push_back(FoldCase(name));
  }
  std::erase_if(names, [](const std::string& name) { return name.empty() || ParseNumber(name); });
  if (settings.encoding && settings.encoding->spelling.Find<bool>("header") == true) {
    for (const TableColumn& column : settings.encoding->columns)
      names.push_back(FoldCase(column.name));
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace sparsel1
