// tests/bench/consumers_test.py runs the exports in ONNX Runtime and liblinear-predict.

#include "sparsel1/export.h"

#include "sparsel1/model_file.h"
#include "support/tables.h"

namespace sparsel1::testing {
namespace {

TEST(CoefficientTable, HasOriginalAndStandardisedWeightsAndOddsRatios) {
  const Dataset data = ReadText("x,y\n0,0\n4,1\n");
  const Model model({.classes = {"0", "1"}, .encoding = data.encoding()}, 0, {{1, 1}});
  EXPECT_EQ(ExportCoefficients(ParseModel(SerializeModel(model))),
            "feature,weight,standardized,odds_ratio\n(intercept),0,,1\nx,1,2,2.718281828459045\n");
  const Dataset numbered = Parse("1 7:6\n2\n");
  EXPECT_EQ(ExportCoefficients(Model({.loss = Loss::kSquared}, 1, {{7, -2}}), &numbered),
            "feature,weight,standardized\n(intercept),1,\n7,-2,-6\n");
}

TEST(CoefficientTable, NamesStayText) {
  const Dataset data = ReadText("=1+1,c,y\n1,\"a\t\"\"b\"\"\nc\",@x\n3,d,-2+3\n1,d,-1\n");
  const Model model(
      {.loss = Loss::kMultinomial, .classes = {"-1", "-2+3", "@x"}, .encoding = data.encoding()},
      {{0, {{1, 1}}}, {0, {{2, 1}}}, {}});
  EXPECT_THAT(ExportCoefficients(model),
              AllOf(HasSubstr("\n'=1+1,-1,1,"), HasSubstr("\n\"c=a\t\"\"b\"\"\nc\",'-2+3,1,"),
                    HasSubstr(",'@x,")));
}

TEST(Exports, WhatAFormatCannotExpressIsRefused) {
  const auto liblinear = [](Scoring scoring, FeatureId feature) {
    return ErrorOf<OptionError>([&] { ExportLiblinear(Model(scoring, 0, {{feature, 1}})); });
  };
  EXPECT_THAT(liblinear({.classes = {"no", "yes"}}, 1), HasSubstr("the label 'yes'"));
  EXPECT_THAT(liblinear({.classes = {"0", "1"}}, 0), HasSubstr("index 0"));
  EXPECT_THAT(liblinear({.classes = {"0", "1"}}, 4294967297), HasSubstr("indices beyond"));
  EXPECT_THAT(liblinear({.classes = {"0", "1"}, .has_offsets = true}, 1), HasSubstr("offsets"));
  EXPECT_THAT(liblinear({.loss = Loss::kPoisson}, 1), HasSubstr("Poisson"));
  const Dataset text = ReadText("t,y\ngood,1\nbad,0\n", {.options = {{"words", "t"}}});
  const Scoring of_text{.classes = {"0", "1"}, .encoding = text.encoding()};
  EXPECT_THAT(liblinear(of_text, 1), HasSubstr("a table's columns"));
  EXPECT_THAT(ErrorOf<OptionError>([&] { ExportOnnx(Model(of_text, 0, {{1, 1}})); }),
              HasSubstr("the column 't'"));
}

TEST(LiblinearModels, LabelOrderAndBiasAreRespected) {
  const Model model = ParseModel(
      "solver_type L1R_LR\nnr_class 2\nlabel 0 1\nnr_feature 2\nbias 10\nw\n0 \n2 \n0.5 \n");
  EXPECT_THAT(model.classes(), ElementsAre("0", "1"));
  EXPECT_THAT(model.Predict(Parse("2:1 3:9\n"), Prediction::kMargin), ElementsAre(-7));
  EXPECT_THAT(
      ErrorOf([] {
        ParseModel(
            "solver_type L1R_LR\nnr_class 2\nlabel 0 1\nnr_feature 2000000000\nbias -1\nw\n1\n");
      }),
      HasSubstr("cut short"));
}

}  // namespace
}  // namespace sparsel1::testing
