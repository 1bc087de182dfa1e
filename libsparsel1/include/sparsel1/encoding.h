#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sparsel1/matrix.h"
#include "sparsel1/options.h"

namespace sparsel1 {

/// What a table's column holds. The first five give features.
enum class ColumnType {
  kNumber,
  kDate,  ///< A number: the days since 1970-01-01.
  kCategory,
  kWords,
  kCharacters,
  kTarget,
  kWeight,
  kOffset,
  kIgnored
};

std::string_view ColumnTypeName(ColumnType type);
/// Throws DataError if there is no such type.
ColumnType ParseColumnType(std::string_view name);
inline bool GivesFeatures(ColumnType type) { return type < ColumnType::kTarget; }
/// A target, a weight or an offset, of which a table has one each.
inline bool IsRole(ColumnType type) { return !GivesFeatures(type) && type != ColumnType::kIgnored; }
inline bool IsNumeric(ColumnType type) { return type <= ColumnType::kDate; }
inline bool IsText(ColumnType type) {
  return type == ColumnType::kWords || type == ColumnType::kCharacters;
}
/// The option that sets a text's gram_length.
inline std::string_view GramOption(ColumnType type) {
  return type == ColumnType::kWords ? "word-grams" : "character-grams";
}

inline constexpr std::size_t kMaxTableColumns = 8'000'000;

struct TableColumn {
  std::string name;
  ColumnType type = ColumnType::kNumber;
  double fill = 0;      ///< What stands in for a missing number.
  int gram_length = 0;  ///< For text: the most words, or the characters, in a term.
  /// The file declares levels such as "a", "A" and "NA", so each spelling is one of its own.
  bool has_exact_levels = false;
  /// These two describe the file that was read, and are not saved with a model.
  std::int64_t num_missing = 0;
  bool looks_like_identifier = false;
};

/// The term of the feature that is 1 where a cell is missing.
inline constexpr std::string_view kMissingTerm = "(missing)";

struct NamedFeature {
  FeatureId id = 0;
  std::int32_t column = 0;  ///< A position among a table's columns.
  std::string term{};       ///< A level, a piece of text or a name. Empty for a column's number.
  double deviation = 0;     ///< A table's: the weighted standard deviation over its rows.
};

/// What a matrix's or a model's features stand for.
struct Encoding {
  enum class Kind {
    kIndices,  ///< Themselves, as in LIBSVM text and arrays.
    kNames,    ///< Hashes of names, as in Vowpal Wabbit text.
    kTable,
  };

  Kind kind = Kind::kIndices;
  /// For indices: whether they count from 0 or from 1, and the greatest.
  FeatureId first_index = 1;
  FeatureId last_index = 0;
  std::vector<TableColumn> columns{};
  /// How the table was spelt. It settles what a later file leaves ambiguous.
  Options spelling{};
  std::vector<NamedFeature> features{};  ///< In order of id.
  /// How a caller's array gave the indices. This is not saved.
  enum class Layout { kListed, kColumns, kDense } layout = Layout::kListed;

  /// Null if it has no name.
  [[nodiscard]] const NamedFeature* Find(FeatureId feature) const;
  /// "17", "age", "plan=basic", "review:great" or "user^mobile".
  [[nodiscard]] std::string Name(FeatureId feature) const;
  /// A copy that names only these ascending features.
  [[nodiscard]] Encoding Only(std::span<const FeatureId> kept) const;
};

/// Null stands for indices of which nothing more is known.
using SharedEncoding = std::shared_ptr<const Encoding>;

inline Encoding::Kind KindOf(const SharedEncoding& encoding) {
  return encoding ? encoding->kind : Encoding::Kind::kIndices;
}

/// Throws DataError unless a dense row of the features `first` to `last` has all of the model's.
void RequireWholeRow(const SharedEncoding& of_model, std::int64_t first, std::int64_t last);

/// Throws DataError if the encoding is a table's, and does not have the feature.
void RequireNamed(const SharedEncoding& encoding, FeatureId feature);

/// Takes two names that hash to one feature id, and throws DataError unless they are equal.
void CheckSameName(std::string_view known_name, std::string_view name);

/// Throws DataError unless these features of a model mean the same under the data's encoding.
/// For named features it checks every id that both encodings have, and ignores `features`.
void RequireSameMeaning(const SharedEncoding& of_model, std::span<const FeatureId> features,
                        const SharedEncoding& of_data);

}  // namespace sparsel1
