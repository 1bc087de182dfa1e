#include <algorithm>
#include <map>
#include <utility>

#include "export/onnx_graph.h"
#include "sparsel1/error.h"
#include "sparsel1/export.h"
#include "sparsel1/text.h"
#include "support/unicode.h"
#include "table/cell_values.h"

namespace sparsel1 {
namespace {

using Type = OnnxGraph::Type;
using Integers = OnnxGraph::Integers;
using Strings = OnnxGraph::Strings;
using Features = std::vector<std::optional<FeatureId>>;  // None has zero weights.

constexpr const char* kRows = "rows";

[[noreturn]] void Refuse(const std::string& what) {
  throw OptionError("the ONNX export cannot express " + what);
}

// The spellings that a level can have once the graph has put its ASCII letters in lower case.
Strings SpellingsOf(const std::string& level) {
  Strings spellings{FoldCase(level), level};
  for (char& c : spellings[1]) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  const std::string whole = level.substr(0, level.size() - (level.ends_with(".0") ? 2 : 0));
  if (!whole.empty() && std::ranges::all_of(whole, IsDigit)) spellings = {whole, whole + ".0"};
  return spellings;
}

class OnnxExporter {
 public:
  explicit OnnxExporter(const Model& model)
      : model_(model),
        scoring_(model.scoring()),
        width_(std::ssize(model.outputs())),
        used_(model.Features()) {}

  std::string Export(bool sparse) {
    if (scoring_.hash_bits > 0) Refuse("hashed features");
    if (scoring_.normalize_rows) Refuse("normalised rows");
    OnnxGraph::RequireRoomFor(used_.size() * width_ * sizeof(double));
    const Encoding::Kind kind = KindOf(scoring_.encoding);
    if (kind == Encoding::Kind::kTable) {
      if (sparse) throw OptionError("a table's model takes its columns, and has no sparse form");
      AddTable(*model_.UsedEncoding());
    } else {
      sparse || kind == Encoding::Kind::kNames ? AddSparse() : AddDense();
      if (scoring_.has_offsets) AddOffset("offset");
    }
    std::vector<double> intercepts;
    for (const Output& output : model_.outputs()) intercepts.push_back(output.intercept);
    Add(graph_.Constant(intercepts, {width_}));
    if (scoring_.clip)
      margin_ =
          graph_.Apply("Clip", {margin_, Scalar(scoring_.clip->min), Scalar(scoring_.clip->max)});
    AddOutputs();
    return graph_.Serialize();
  }

 private:
  std::string Scalar(double value) { return graph_.Constant({value}, {}); }
  std::string Cast(const std::string& tensor, Type type) {
    return graph_.Apply("Cast", {tensor}, {{"to", static_cast<std::int64_t>(type)}});
  }
  std::string Reshape(const std::string& tensor, const Integers& shape) {
    return graph_.Apply("Reshape", {tensor, graph_.Constant(shape)});
  }
  void Add(const std::string& term) {
    margin_ = margin_.empty() ? term : graph_.Apply("Add", {margin_, term});
  }

  // A row for each feature, and a column for each output.
  std::string Weights(const Features& features) {
    std::vector<double> weights;
    for (const std::optional<FeatureId> feature : features) {
      for (std::int64_t k = 0; k < width_; ++k)
        weights.push_back(feature ? model_.Weight(*feature, k) : 0);
    }
    return graph_.Constant(weights, {std::ssize(features), width_});
  }

  // The weights of each key's feature, or zeros for a key that is not listed.
  template <class Key>
  std::string LookUp(const std::string& tensor, std::map<Key, std::optional<FeatureId>> known) {
    known.try_emplace(Key());  // A list cannot be empty.
    std::vector<Key> keys;
    Integers positions;
    Features features{std::nullopt};
    for (const auto& [key, feature] : known) {
      keys.push_back(key);
      positions.push_back(std::ssize(features));
      features.push_back(feature);
    }
    const char* list = std::is_same_v<Key, std::string> ? "keys_strings" : "keys_int64s";
    const std::string position =
        graph_.Apply("LabelEncoder", {tensor},
                     {{list, keys}, {"values_int64s", positions}, {"default_int64", 0}});
    return graph_.Apply("Gather", {Weights(features), position});
  }

  void AddOffset(const std::string& name) {
    Add(graph_.Input(name, Type::kDouble, {kRows, 1}, "Added to the margin."));
  }

  void AddDense() {
    constexpr FeatureId kMaxColumns = 100'000'000;
    const Encoding seen = scoring_.encoding ? *scoring_.encoding : Encoding();
    const FeatureId first = std::min(seen.first_index, used_.empty() ? 1 : used_.front());
    const FeatureId last = std::max({seen.last_index, first, used_.empty() ? 0 : used_.back()});
    if (last > kMaxColumns)
      Refuse("dense rows of more than " + std::to_string(kMaxColumns) +
             " features; export it as onnx-sparse");
    const std::string input = graph_.Input(
        "features", Type::kDouble, {kRows, static_cast<std::int64_t>(last - first + 1)},
        "The features from index " + std::to_string(first) + " on.");
    Features features(used_.begin(), used_.end());
    if (features.empty()) features.emplace_back(first);
    Integers columns;
    for (const std::optional<FeatureId> feature : features)
      columns.push_back(static_cast<std::int64_t>(*feature - first));
    Add(graph_.Apply("MatMul",
                     {graph_.Apply("Gather", {input, graph_.Constant(columns)}, {{"axis", 1}}),
                      Weights(features)}));
  }

  void AddSparse() {
    const OnnxGraph::Shape shape{kRows, "entries"};
    std::string weights;
    if (KindOf(scoring_.encoding) == Encoding::Kind::kNames) {
      std::map<std::string, std::optional<FeatureId>> known;
      for (const FeatureId feature : used_) known[model_.FeatureName(feature)] = feature;
      weights =
          LookUp(graph_.Input("names", Type::kString, shape, "Each is namespace^feature."), known);
    } else {
      std::map<std::int64_t, std::optional<FeatureId>> known;
      for (const FeatureId feature : used_) known[static_cast<std::int64_t>(feature)] = feature;
      weights =
          LookUp(graph_.Input("indices", Type::kInt64, shape, "As in the training data."), known);
    }
    const std::string values =
        graph_.Input("values", Type::kDouble, shape, "A short row is filled up with zeros.");
    Add(Reshape(graph_.Apply("MatMul", {Reshape(values, {0, 1, -1}), weights}), {-1, width_}));
  }

  void AddCategory(const TableColumn& column, const std::vector<const NamedFeature*>& levels,
                   const Encoding& encoding) {
    const MissingMarks missing(encoding.spelling);
    std::map<std::string, std::optional<FeatureId>> known;
    for (const NamedFeature* level : levels) {
      const Strings own = column.has_exact_levels ? Strings{level->term} : SpellingsOf(level->term);
      for (const std::string& spelling :
           level->term == kMissingTerm ? missing.keys(LevelsOf(column)) : std::span(own))
        known[spelling] = level->id;
    }
    const std::string input =
        graph_.Input(column.name, Type::kString, {kRows, 1},
                     "A level, without blanks around it. Empty if it is missing.");
    std::string keys = Reshape(input, {-1});
    if (!column.has_exact_levels)
      keys = graph_.Apply("StringNormalizer", {keys},
                          {{"case_change_action", "LOWER"}, {"locale", "C"}});
    Add(LookUp(keys, known));
  }

  void AddTable(const Encoding& encoding) {
    std::map<std::int32_t, std::vector<const NamedFeature*>> used_columns;
    for (const NamedFeature& feature : encoding.features)
      used_columns[feature.column].push_back(&feature);
    for (std::int32_t j = 0; j < std::ssize(encoding.columns); ++j) {
      const TableColumn& column = encoding.columns[j];
      // An empty model still needs an input, to tell the number of rows.
      if (used_columns.empty() && GivesFeatures(column.type) && !IsText(column.type))
        used_columns[j];
      if (used_columns.contains(j) || column.type == ColumnType::kOffset)
        graph_.Reserve(column.name);
    }
    if (used_columns.empty()) Refuse("a model without any input");
    Strings inputs;
    std::vector<double> fills;
    Features numbers;
    Features indicators;
    for (const auto& [j, features] : used_columns) {
      const TableColumn& column = encoding.columns[j];
      if (IsText(column.type))
        Refuse("how the column " + Quote(column.name) + " is cut into terms");
      if (column.type == ColumnType::kCategory) {
        AddCategory(column, features, encoding);
        continue;
      }
      inputs.push_back(graph_.Input(
          column.name, Type::kDouble, {kRows, 1},
          std::string(column.type == ColumnType::kDate ? "Days since 1970-01-01. " : "") +
              "NaN if it is missing."));
      fills.push_back(column.fill);
      numbers.emplace_back();
      indicators.emplace_back();
      for (const NamedFeature* feature : features)
        (feature->term.empty() ? numbers : indicators).back() = feature->id;
    }
    if (!inputs.empty()) {
      const std::string values = graph_.Apply("Concat", inputs, {{"axis", 1}});
      const std::string is_missing = graph_.Apply("IsNaN", {values});
      const std::string filled =
          graph_.Apply("Where", {is_missing, graph_.Constant(fills, {std::ssize(fills)}), values});
      Add(graph_.Apply("MatMul", {filled, Weights(numbers)}));
      Add(graph_.Apply("MatMul", {Cast(is_missing, Type::kDouble), Weights(indicators)}));
    }
    for (const TableColumn& column : encoding.columns) {
      if (column.type == ColumnType::kOffset) AddOffset(column.name);
    }
  }

  std::string Probabilities() {
    if (scoring_.loss == Loss::kMultinomial)
      return graph_.Apply("Softmax", {margin_}, {{"axis", 1}});
    // Runtimes approximate their Sigmoid, which loses small probabilities.
    const std::string odds_against = graph_.Apply("Exp", {graph_.Apply("Neg", {margin_})});
    std::string each =
        graph_.Apply("Div", {Scalar(1), graph_.Apply("Add", {Scalar(1), odds_against})});
    if (width_ == 1) return each;
    return graph_.Apply("Div",
                        {each, graph_.Apply("ReduceSum", {each, graph_.Constant(Integers{1})})});
  }

  void AddOutputs() {
    const OnnxGraph::Shape shape{kRows, width_};
    if (scoring_.has_probabilities())
      graph_.Output("probability", Probabilities(), Type::kDouble, shape);
    if (HasClasses(scoring_.loss)) {
      const std::string position =
          width_ == 1 ? Cast(graph_.Apply("Greater", {margin_, Scalar(0)}), Type::kInt64)
                      : graph_.Apply("ArgMax", {margin_}, {{"axis", 1}});
      graph_.Output("class", graph_.Apply("Gather", {graph_.Constant(scoring_.classes), position}),
                    Type::kString, {kRows, 1});
    } else {
      graph_.Output("mean",
                    scoring_.loss == Loss::kPoisson ? graph_.Apply("Exp", {margin_}) : margin_,
                    Type::kDouble, shape);
    }
    graph_.Output("margin", margin_, Type::kDouble, shape);
  }

  const Model& model_;
  const Scoring& scoring_;
  std::int64_t width_;
  std::vector<FeatureId> used_;
  OnnxGraph graph_;
  std::string margin_;  // The sum of the terms so far: [rows, outputs].
};

}  // namespace

std::string ExportOnnx(const Model& model, bool sparse) {
  return OnnxExporter(model).Export(sparse);
}

}  // namespace sparsel1
