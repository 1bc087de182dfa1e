// The files in format1/ were saved by a release. They must keep opening, so never rewrite them.

#include "sparsel1/files.h"
#include "sparsel1/model_file.h"
#include "sparsel1/online.h"
#include "sparsel1/record_scorer.h"
#include "support/checks.h"
#include "support/problems.h"

namespace sparsel1::testing {
namespace {

std::filesystem::path Stored(const std::string& name) {
  return SPARSEL1_SOURCE_DIR "/tests/io/format1/" + name;
}

TEST(StoredFiles, ModelsOfFormat1Open) {
  EXPECT_NEAR(LoadModel(Stored("binary.json")).Weight(1), kWeightOfT, 1e-6);
  const Model classes = LoadModel(Stored("classes.json"));
  EXPECT_THAT(classes.Predict(Parse("3:1\n1:1\n"), Prediction::kClass), ElementsAre(2, 0));
  EXPECT_EQ(classes.SelectionProbability(2), 1);
}

TEST(StoredFiles, ModelsOfFormat1KeepTheirNames) {
  const auto margin = [](const std::string& file, const std::vector<NamedValue>& record) {
    return RecordScorer(LoadModel(Stored(file))).Predict(record, Prediction::kMargin).at(0);
  };
  EXPECT_NEAR(margin("table.json", {{"age", ""}, {"plan", "Pro"}, {"note", "very good"}}),
              2.426147723623899, 1e-12);
  EXPECT_NEAR(margin("names.json", {{"w^good", "2"}}), 4.925789940482283, 1e-12);
}

TEST(StoredFiles, ACheckpointOfFormat1GivesTheModelSavedWithIt) {
  std::ifstream file = OpenForReading(Stored("checkpoint.bin"));
  EXPECT_EQ(SerializeModel(OnlineLearner::Resume(file, "checkpoint.bin").Snapshot()),
            SerializeModel(LoadModel(Stored("checkpoint-model.json"))));
}

TEST(StoredFiles, ACheckpointOfANewerFormatIsRefusedByName) {
  std::istringstream newer("{\"format\":\"sparsel1-checkpoint\",\"version\":2}\n");
  EXPECT_THAT(ErrorOf([&] { OnlineLearner::Resume(newer, "state"); }),
              HasSubstr("state: the checkpoint has format version 2"));
}

}  // namespace
}  // namespace sparsel1::testing
