#include <sstream>

#include "fuzz/targets.h"
#include "sparsel1/export.h"
#include "sparsel1/fields.h"
#include "sparsel1/model_file.h"
#include "sparsel1/online.h"
#include "sparsel1/record_scorer.h"
#include "sparsel1/row_scorer.h"
#include "support/hash.h"

namespace sparsel1::fuzz {
namespace {

std::vector<NamedValue> RecordFor(const Model& model) {
  const SharedEncoding& encoding = model.scoring().encoding;
  if (KindOf(encoding) != Encoding::Kind::kTable) return {{"1", "2"}, {"3", "0.5"}};
  std::vector<NamedValue> record;
  for (const TableColumn& column : encoding->columns) {
    const char* non_text = IsRole(column.type) ? "1" : "";
    record.push_back({column.name, IsText(column.type) ? "very good" : non_text});
  }
  return record;
}

std::string TextFor(const Encoding::Kind kind) {
  if (kind == Encoding::Kind::kTable) return "x,plan,y\n1,a,1\n,b,0\n2,c,2\n";
  return kind == Encoding::Kind::kNames ? "1 |w good\n0 |w bad\n" : "1 1:1\n0 2:1\n2 1:2 3:1\n";
}

void Continue(OnlineLearner& learner, Encoding::Kind kind) {
  learner.Train([&] { return std::make_unique<std::istringstream>(TextFor(kind)); },
                {.threads = 1});
  (void)learner.Serialize();
  Exercise(learner.Snapshot());
}

}  // namespace

void Exercise(const Model& model) {
  constexpr FeatureId kMostZerosToWrite = 1000;
  const std::string text = SerializeModel(model);
  const Model copy = MustWork([&] { return ParseModel(text); });
  Claim(SerializeModel(copy) == text, "a model reads back exactly");
  FieldsOf(copy);
  (void)copy.summary().Warning();
  ExportCoefficients(copy);
  for (const bool sparse : {false, true}) MayBeRefused([&] { ExportOnnx(copy, sparse); });
  const SharedEncoding& encoding = copy.scoring().encoding;
  const std::vector<FeatureId> features = copy.Features();
  if (std::max(encoding ? encoding->last_index : 0, features.empty() ? 0 : features.back()) <
      kMostZerosToWrite)
    MayBeRefused([&] { ExportLiblinear(copy); });

  const Prediction kind = copy.ChoosePrediction(std::nullopt);
  MayBeRefused([&] {
    const RecordScorer scorer(copy);
    (void)scorer.Predict(RecordFor(copy), kind);
    (void)scorer.Explain(RecordFor(copy), 0);
  });
  MayBeRefused([&] {
    std::vector<double> results(copy.outputs().size());
    RowScorer(copy).Predict(std::vector{1, 3}, std::vector{2.0, 0.5}, 0, kind, results);
  });
}

void FuzzModel(std::string_view bytes) {
  MayBeRefused([&] {
    const Model model = ParseModel(bytes);
    Exercise(model);
    OnlineLearner learner({{"solver", "ftrl"}, {"threads", "1"}}, &model);
    Continue(learner, KindOf(model.scoring().encoding));
  });
}

// The input has no checksum, since a search would never find the right one.
void FuzzCheckpoint(std::string_view bytes) {
  const std::uint64_t checksum = XXH3_64bits(bytes.data(), bytes.size());
  std::istringstream input(
      std::string(bytes).append(reinterpret_cast<const char*>(&checksum), sizeof checksum));
  MayBeRefused([&] {
    OnlineLearner learner = OnlineLearner::Resume(input, "checkpoint", {{"passes", "1"}});
    MayBeRefused([&] { Exercise(learner.Snapshot()); });
    using enum Encoding::Kind;
    for (const Encoding::Kind kind : {kIndices, kNames, kTable})
      MayBeRefused([&] { Continue(learner, kind); });
  });
}

}  // namespace sparsel1::fuzz
