#include "sparsel1/model_file.h"

#include <charconv>

#include "data/label_builder.h"
#include "data/targets.h"
#include "io/encoding_json.h"
#include "io/liblinear_model.h"
#include "sparsel1/files.h"
#include "support/thread_team.h"

namespace sparsel1 {
namespace {

constexpr int kModelVersion = 1;

OrderedJson SummaryToJson(const Summary& summary) {
  OrderedJson json = {
      {"converged", summary.converged()}, {"termination", TerminationName(summary.termination)},
      {"objective", summary.objective},   {"iterations", summary.iterations},
      {"lambda", summary.lambda},         {"c", summary.c()},
      {"rows", summary.num_rows},         {"total_weight", summary.total_weight}};
  if (summary.loss) json["loss"] = *summary.loss;
  if (summary.accuracy) {
    json["tolerance"] = summary.accuracy->tolerance;
    json["estimated_error"] = summary.accuracy->estimated_error;
  }
  if (summary.progressive_loss) json["progressive_loss"] = *summary.progressive_loss;
  if (summary.rows_look_sorted) json["rows_look_sorted"] = true;
  return json;
}

Summary SummaryFromJson(const Json& json) {
  const auto name = Field<std::string>(json, "termination");
  const std::optional<Termination> termination = ParseTermination(name);
  if (!termination) throw DataError("the termination " + Quote(name) + " is unknown");
  const auto optional_figure = [&](const std::string& field) {
    return json.contains(field) ? std::optional(FigureField(json, field)) : std::nullopt;
  };
  Summary summary{
      .termination = *termination,
      .objective = FigureField(json, "objective"),
      .loss = optional_figure("loss"),
      .lambda = FigureField(json, "lambda"),
      .iterations = Field<std::int64_t>(json, "iterations"),
      .num_rows = Field<std::int64_t>(json, "rows"),
      .total_weight = FigureField(json, "total_weight"),
      .progressive_loss = optional_figure("progressive_loss"),
      .rows_look_sorted = OptionalField<bool>(json, "rows_look_sorted").value_or(false)};
  if (const auto tolerance = OptionalField<double>(json, "tolerance")) {
    summary.accuracy = {*tolerance, FigureField(json, "estimated_error")};
  }
  return summary;
}

void AddScoring(const Scoring& scoring, OrderedJson& json) {
  json["loss"] = LossName(scoring.loss);
  if (scoring.num_outputs() > 1) {
    json["classes"] = scoring.classes;
  } else if (HasClasses(scoring.loss)) {
    json["classes"] = {{"negative", scoring.classes.at(0)}, {"positive", scoring.classes.at(1)}};
  }
  if (scoring.hash_bits > 0) json["hash_bits"] = scoring.hash_bits;
  if (scoring.normalize_rows) json["normalize_rows"] = true;
  if (scoring.has_offsets) json["has_offsets"] = true;
  if (scoring.clip) json["clip"] = {{"min", scoring.clip->min}, {"max", scoring.clip->max}};
}

std::vector<std::string> ClassesFromJson(const Json& json) {
  const Json& given = Member(json, "classes");
  std::vector<std::string> classes = given.is_array()
                                         ? ListField<std::string>(json, "classes")
                                         : std::vector{Field<std::string>(given, "negative"),
                                                       Field<std::string>(given, "positive")};
  if (classes.size() < 2 || classes.size() > kMaxClasses)
    throw DataError("'classes' must hold from 2 to " + std::to_string(kMaxClasses));
  RequireDistinctClasses(classes);
  return classes;
}

Scoring ScoringFromJson(const Json& json) {
  Scoring scoring{.loss = ParseLoss(Field<std::string>(json, "loss")),
                  .hash_bits = OptionalField<int>(json, "hash_bits").value_or(0),
                  .normalize_rows = OptionalField<bool>(json, "normalize_rows").value_or(false),
                  .encoding = EncodingIn(json),
                  .has_offsets = OptionalField<bool>(json, "has_offsets").value_or(false)};
  if (scoring.hash_bits > 63) throw DataError("'hash_bits' must be at most 63");
  if (HasClasses(scoring.loss)) scoring.classes = ClassesFromJson(json);
  if (json.contains("clip")) {
    scoring.clip = {Field<double>(json["clip"], "min"), Field<double>(json["clip"], "max")};
  }
  return scoring;
}

std::vector<Coefficient> Pair(const std::vector<FeatureId>& features, const Json& json,
                              const std::string& name) {
  const auto numbers = ListField<double>(json, name);
  if (features.size() != numbers.size()) {
    throw DataError("there are " + std::to_string(numbers.size()) + " " + name + " for " +
                    std::to_string(features.size()) + " features");
  }
  std::vector<Coefficient> pairs(features.size());
  for (std::size_t k = 0; k < features.size(); ++k) pairs[k] = {features[k], numbers[k]};
  return pairs;
}

Output OutputFromJson(const Json& json) {
  return {Field<double>(json, "intercept"),
          Pair(ListField<FeatureId>(json, "features"), json, "weights")};
}

Model ModelFromJson(const Json& json) {
  Scoring scoring = ScoringFromJson(json);
  std::vector<Output> outputs;
  if (scoring.num_outputs() == 1) {
    outputs.push_back(OutputFromJson(json));
  } else {
    for (const Json& output : ListMember(json, "outputs"))
      outputs.push_back(OutputFromJson(output));
  }
  Model model(std::move(scoring), std::move(outputs), OptionsFromJson(Member(json, "options")),
              SummaryFromJson(Member(json, "summary")));
  for (const Output& output : model.outputs()) {
    for (const Coefficient& entry : output.coefficients)
      RequireNamed(model.scoring().encoding, entry.feature);
  }
  if (!json.contains("selection")) return model;
  return {model.scoring(), model.outputs(), model.options(), model.summary(),
          Pair(model.Features(), json, "selection")};
}

// The JSON library would take several times as long over a million numbers, and hold them all.
template <class Item, class Projection>
void WriteList(const std::string& name, std::span<const Item> items, Projection number,
               ThreadTeam& team, const Sink& sink) {
  constexpr std::int64_t kItemsPerPiece = 1 << 14;
  constexpr std::int64_t kMaxItemBytes = 26;
  const std::int64_t size = std::ssize(items);
  const int num_parts = team.PartsFor(10 * size);
  std::vector<std::string> pieces(num_parts);
  sink(",\n \"" + name + "\": [");
  ForEachBlock({0, size}, num_parts * kItemsPerPiece, [&](Range block) {
    team.Run(num_parts, [&](int part) {
      const Range share = EvenShare(block.size(), part, num_parts);
      std::string& piece = pieces[part];
      piece.resize(share.size() * kMaxItemBytes);
      char* out = piece.data();
      for (std::int64_t k = block.begin + share.begin; k < block.begin + share.end; ++k) {
        if (k > 0) *out++ = ',';
        out = std::to_chars(out, piece.data() + piece.size(), std::invoke(number, items[k])).ptr;
      }
      piece.resize(out - piece.data());
    });
    for (const std::string& piece : pieces) sink(piece);
  });
  sink("]");
}

void WriteModel(const Model& model, const Sink& sink) {
  JsonDocument document = NewDocument("model", kModelVersion);
  OrderedJson& json = document.root;
  AddScoring(model.scoring(), json);
  json["options"] = OptionsToJson(model.options());
  json["summary"] = SummaryToJson(model.summary());
  AddEncoding(model.UsedEncoding(), json);
  const std::string text = json.dump(1);
  sink(std::string_view(text).substr(0, text.rfind('\n')));  // Leaves the object open.
  ThreadTeam team(static_cast<int>(model.options().Get<std::int64_t>("threads")));
  const bool has_several = model.outputs().size() > 1;
  sink(has_several ? ",\n \"outputs\": [{" : ",");
  for (std::size_t k = 0; k < model.outputs().size(); ++k) {
    sink((k > 0 ? "\n }, {" : "") + std::string("\n \"intercept\": ") +
         Json(model.intercept(k)).dump());
    WriteList("features", model.coefficients(k), &Coefficient::feature, team, sink);
    WriteList("weights", model.coefficients(k), &Coefficient::weight, team, sink);
  }
  if (has_several) sink("\n }]");
  if (!model.selection().empty())
    WriteList("selection", model.selection(), &Coefficient::weight, team, sink);
  sink("\n}\n");
}

}  // namespace

std::string SerializeModel(const Model& model) {
  std::string text;
  WriteModel(model, [&](std::string_view piece) { text += piece; });
  return text;
}

Model ParseModel(std::string_view text, const std::string& name) {
  if (IsLiblinearModel(text)) return ParseLiblinearModel(text, name);
  try {
    return ModelFromJson(ParseDocument(text, "model", kModelVersion).root);
  } catch (const Error& error) {
    throw DataError(name + ": " + error.what());
  }
}

void SaveModel(const Model& model, const std::filesystem::path& path) {
  WriteAtomically(path, [&](const Sink& sink) { WriteModel(model, sink); });
}

Model LoadModel(const std::filesystem::path& path) {
  std::ifstream file = OpenForReading(path);
  const auto may_begin = [](std::string_view head) {
    return MayBeginDocument(head) || IsLiblinearModel(head);
  };
  return ParseModel(ReadWholeIf(file, path.string(), may_begin), path.string());
}

}  // namespace sparsel1
