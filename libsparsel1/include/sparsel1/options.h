#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace sparsel1 {

/// Sets of the calls that take options.
inline constexpr unsigned kFitJob = 1;
inline constexpr unsigned kPathJob = 2;
inline constexpr unsigned kCrossValidationJob = 4;
inline constexpr unsigned kTrainingJobs = kFitJob | kPathJob | kCrossValidationJob;
inline constexpr unsigned kReadJob = 8;

/// The last two are held as text, such as "0.1,1" and "0,3:2.5".
enum class OptionType { kNumber, kInteger, kSwitch, kChoice, kText, kNumbers, kNamedNumbers };

using OptionValue = std::variant<bool, std::int64_t, double, std::string>;

struct OptionRange {
  double min = 0;
  double max = std::numeric_limits<double>::infinity();
  bool min_excluded = false;

  [[nodiscard]] bool Contains(double number) const {
    return number <= max && (min_excluded ? number > min : number >= min);
  }
};

/// One row of the option table, from which every interface derives its settings.
struct OptionSpec {
  std::string_view name{};
  OptionType type = OptionType::kNumber;
  /// As it would be typed. Empty where there is none, or where it depends on the data.
  std::string_view default_text{};
  OptionRange range{};
  std::vector<std::string_view> choices{};
  /// Empty if every solver takes the option.
  std::vector<std::string_view> solvers{};
  std::string_view help{};
  /// It says how one run goes, and not what a learner is, so a checkpoint does not fix it.
  bool governs_run = false;
  unsigned jobs = kTrainingJobs;

  /// What a value has to be, such as "a number > 0".
  [[nodiscard]] std::string Rule() const;
  [[nodiscard]] bool AppliesTo(std::string_view solver) const;
};

/// As it would be typed.
std::string FormatOption(const OptionValue& value);

std::span<const OptionSpec> OptionTable();
/// Throws OptionError if there is none of this name.
const OptionSpec& FindOption(std::string_view name);

/// Settings by name. An unknown name or a value out of range throws OptionError at once.
class Options {
 public:
  Options() = default;
  /// `Options options{{"c", 10.0}, {"intercept", false}};`
  Options(std::initializer_list<std::pair<std::string_view, OptionValue>> values);

  /// Text is parsed, in any locale alike, if the option takes another type.
  Options& Set(std::string_view name, const OptionValue& value);

  /// For an option that takes a list. `names` is empty, or has one for each number; an empty name
  /// stands for all others.
  Options& SetList(std::string_view name, std::span<const std::string> names,
                   std::span<const double> numbers);

  /// The value that was set, or else the table's default, if there is one.
  template <class T>
  [[nodiscard]] std::optional<T> Find(std::string_view name) const {
    const std::optional<OptionValue> value = Lookup(name);
    return value ? std::optional(std::get<T>(*value)) : std::nullopt;
  }
  template <class T>
  [[nodiscard]] T Get(std::string_view name) const {
    return Find<T>(name).value();
  }
  [[nodiscard]] std::optional<OptionValue> Lookup(std::string_view name) const;
  /// Only those that were set.
  [[nodiscard]] const auto& given() const { return values_; }

  /// Throws OptionError if options contradict each other or the solver or the job would ignore one.
  void Validate(unsigned job = kFitJob) const;

 private:
  std::map<std::string, OptionValue, std::less<>> values_;
};

}  // namespace sparsel1
