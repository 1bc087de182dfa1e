#include <cmath>

#include "sparsel1/metrics.h"
#include "sparsel1/model_file.h"
#include "sparsel1/online.h"
#include "sparsel1/record_scorer.h"
#include "support/tables.h"

namespace sparsel1::testing {
namespace {

constexpr const char* kPeople =
    "age,plan,noise,churn\n20,basic,7,yes\n25,basic,7,yes\n,basic,7,yes\n30,pro,7,yes\n"
    "50,basic,7,no\n55,pro,7,no\n60,pro,7,no\n40,,7,no\n";

std::string Rows(int count, const std::function<std::string(int)>& row) {
  std::string text;
  for (int k = 0; k < count; ++k) text += row(k) + (k % 2 == 0 ? ",1\n" : ",0\n");
  return text;
}

TEST(Encoding, SpellingsOfALevelOrALabelAreOne) {
  EXPECT_EQ(Show("c,y\nÉté,Yes\nété,yes \nÉté, YES\nhiver,yes\n"),
            "yes c=Été:1; yes c=Été:1; yes c=Été:1; yes c=hiver:1");
  EXPECT_EQ(Show("c,y\n3,1\n3.0,0\n3,0\n007,1\n", {{"categories", "c"}}),
            "1 c=3:1; 0 c=3:1; 0 c=3:1; 1 c=007:1");
}

TEST(Encoding, AMissingNumberIsTheWeightedMeanAndAnIndicator) {
  EXPECT_EQ(Show("x,c,w,y\n1,a,3,1\n5,NA,1,0\n?,,9,1\n", {{"weight", "w"}}),
            "1 x:1 c=a:1; 0 x:5 c=(missing):1; 1 x:2 x=(missing):1 c=(missing):1");
  EXPECT_EQ(Show("x,y\n0,1\n-999,0\n4,1\n", {{"missing", "-999"}}),
            "1; 0 x:2 x=(missing):1; 1 x:4");
  EXPECT_EQ(Show("x,y\n0.1,1\n0.1,0\n0.1,1\n,0\n"),
            "1 x:0.1; 0 x:0.1; 1 x:0.1; 0 x:0.1 x=(missing):1");
}

TEST(Encoding, RowsWithoutATargetAreLeftOutWithAWarning) {
  EXPECT_EQ(Show("x,y\n1,a\n2,\n3,b\n"), "a x:1; b x:3");
  EXPECT_THAT(Warnings("x,y\n1,a\n2,\n3,b\n"), HasSubstr("t.csv:3: the target, 'y', is missing"));
  EXPECT_EQ(Show("c,y\na,1\nb,2\nTotal,3\n"), "1 c=a:1; 2 c=b:1");
}

TEST(Encoding, AStrayWordAmongNumbersIsReportedWithItsLine) {
  const std::string numbers = Rows(30, [](int k) { return std::to_string(k % 9) + ".5"; });
  EXPECT_THAT(
      Refusal("x,y\n" + numbers + "approx 3,1\n"),
      AllOf(HasSubstr("t.csv:32: the column 'x' has 'approx 3'"), HasSubstr("--categories")));
  EXPECT_THAT(Refusal("x,y\n1,1\noops,0\n"), HasSubstr("t.csv:3:"));
  EXPECT_THAT(Refusal("x,y\n1,1\ninf,0\n2,1\n"), HasSubstr("t.csv:3:"));
  EXPECT_THAT(Refusal("x,y\n1,1\n1e999,0\n2,1\n"), HasSubstr("beyond the limit"));
  EXPECT_THAT(Refusal("x;y\n1.5;1\n2,5;0\n3.5;1\n"),
              HasSubstr("t.csv:3: the column 'x' has '2,5', but"));
  EXPECT_THAT(
      Refusal("x,y\n" + Rows(90, [](int k) { return k % 3 > 0 ? "unknown" : std::to_string(k); })),
      HasSubstr("--missing 'unknown'"));
  EXPECT_THAT(Warnings("kids,y\n" +
                       Rows(12, [](int k) { return k % 4 == 3 ? "3+" : std::to_string(k % 4); })),
              HasSubstr("t.csv:5: the column 'kids' is read as categories"));
}

TEST(Encoding, TheTargetIsNamedOrLast) {
  EXPECT_EQ(Show("Label,x\n1,2\n"), "1 x:2");
  EXPECT_EQ(Show("a,b,c\n1,2,3\n", {{"target", "B"}, {"ignore", "c"}}), "2 a:1");
  EXPECT_THAT(Warnings("a,b\n1,2\n"), HasSubstr("the target is taken to be 'b'"));
  EXPECT_THAT(Refusal("a,b\n1,2\n", {{"target", "z"}}), HasSubstr("are 'a' and 'b'"));
  EXPECT_THAT(Refusal("x,y\n1,news\n2,sport\n3,\"news,sport\"\n"),
              HasSubstr("t.csv:4: the target has 'news,sport', which lists several labels"));
  EXPECT_THAT(Refusal("1 1:1\n", {{"target", "y"}}), HasSubstr("is read as libsvm"));
}

TEST(Encoding, IdentifiersAreFlaggedAndLeftOutIfTheirNameSaysSo) {
  const std::string rows = Rows(30, [](int k) {
    return std::to_string(k * 7) + ",p" + std::to_string(k) + "," + std::to_string(k % 5);
  });
  const std::vector<TableColumn> columns =
      ReadText("user_id,name,x,y\n" + rows).encoding()->columns;
  EXPECT_EQ(columns[0].type, ColumnType::kIgnored);
  EXPECT_TRUE(columns[1].looks_like_identifier && columns[1].type == ColumnType::kCategory);
  EXPECT_FALSE(columns[2].looks_like_identifier);
  EXPECT_EQ(Warnings("user_id,name,x,y\n" + rows, {{"numbers", "user_id"}, {"ignore", "name"}}),
            "");
}

TEST(Encoding, TextBecomesItsDistinctTerms) {
  EXPECT_EQ(Show("t,y\n\"It's GOOD, good—'très' good\",1\n,0\n", {{"words", "t"}}),
            "1 t:it's:1 t:good:1 t:très:1; 0");
  EXPECT_EQ(Show("t,y\nnot bad!,1\n", {{"words", "t"}, {"word-grams", 2}}),
            "1 t:not:1 t:bad:1 t:not bad:1");
  EXPECT_EQ(Show("t,y\nÜb  er,1\nA,0\n", {{"characters", "t"}, {"character-grams", 3}}),
            "1 t:üb :1 t:b e:1 t: er:1; 0 t:a:1");
}

TEST(Encoding, ManyLevelsStaySparseAndInOrder) {
  const Dataset data = ReadText("c,y\n" + Rows(20'000, [](int k) {
                                  return "a common start " + std::to_string(k * 7919 % 10'000);
                                }));
  EXPECT_EQ(data.features().num_nonzeros(), 20'000);
  EXPECT_EQ(data.encoding()->features.size(), 10'000);
  EXPECT_TRUE(std::ranges::is_sorted(data.encoding()->features, {}, &NamedFeature::term));
}

TEST(TableModels, OnlyNumericColumnsAreStandardised) {
  const Options options{{"c", 2.0}, {"tolerance", 1e-12}};
  const auto fixture_t = [](const std::string& on, const std::string& off) {
    return "x,y\n" + Rows(2, [&](int) { return on; }) + on + ",1\n" + on + ",1\n" +
           Rows(2, [&](int) { return off; }) + off + ",0\n" + off + ",0\n";
  };
  // x has the deviation 1/2, so it is penalised as at C = 4, where w = 2 ln(11/5).
  EXPECT_NEAR(Fit(ReadText(fixture_t("1", "0")), options).Weight(1), 2 * std::log(2.2), 1e-7);
  EXPECT_NEAR(Fit(ReadText(fixture_t("1000", "0")), options).Weight(1), 2e-3 * std::log(2.2),
              1e-10);
  EXPECT_NEAR(
      Fit(ReadText(fixture_t("1", "0")), Options(options).Set("standardize", false)).Weight(1),
      kWeightOfT, 1e-7);
  const Model levels = Fit(ReadText(fixture_t("on", "off")), options);
  EXPECT_NEAR(levels.Weight(2) - levels.Weight(1), kWeightOfT, 1e-7);
}

TEST(TableModels, ColumnsAreMatchedByName) {
  const Dataset data = ReadText(kPeople);
  const Model fitted = Fit(data, {{"c", 5.0}, {"l1-ratio", 0.5}});
  const Model model = ParseModel(SerializeModel(fitted));
  const std::vector<double> own = fitted.Predict(data, Prediction::kMargin);
  const auto margins = [&](const std::string& text, const Options& options = {}) {
    return model.Predict(ReadFor(model, text, options), Prediction::kMargin);
  };
  EXPECT_EQ(margins(kPeople), own);
  EXPECT_THAT(margins("PLAN;extra;Age\nPro;?;30\nbasic;x;\n"), ElementsAre(own[3], own[2]));
  EXPECT_THAT(margins("age,plan\n30,gold\n"),
              ElementsAre(model.intercept() + 30 * model.Weight(1)));
  EXPECT_THAT(ErrorOf([&] { margins("age,churn\n30,yes\n"); }),
              HasSubstr("needs the column 'plan'"));
  EXPECT_THAT(ErrorOf([&] { margins("30,pro,7\n"); }), HasSubstr("--no-header"));
  EXPECT_THAT(margins("30,pro,7\n", {{"header", false}}), ElementsAre(own[3]));
  EXPECT_THAT(ErrorOf([&] { margins("age,plan\nold,pro\n"); }), HasSubstr("t.csv:2:"));
  EXPECT_THAT(ErrorOf([&] { Evaluate(model, ReadText("plan,age,y\npro,30,yes\n")); }),
              HasSubstr("the model's encoding"));
  EXPECT_THAT(ErrorOf([&] { Evaluate(model, Parse("yes 1:30\n")); }),
              HasSubstr("a table's columns"));

  const RecordScorer scorer(model);
  EXPECT_THAT(
      scorer.Predict({{{"plan", " PRO"}, {"age", "30"}, {"other", "1"}}}, Prediction::kMargin),
      ElementsAre(own[3]));
  EXPECT_THAT(ErrorOf([&] { (void)scorer.Predict({{{"age", "30"}}}, Prediction::kMargin); }),
              HasSubstr("'plan'"));
}

TEST(TableModels, OptionsNameColumnsAndLevels) {
  const Dataset data = ReadText(kPeople);
  const Model model = Fit(data, {{"lambda", 10.0}, {"penalty-factors", "plan=pro:0"}});
  ASSERT_EQ(model.Features().size(), 1);
  EXPECT_EQ(model.FeatureName(model.Features()[0]), "plan=pro");
  EXPECT_EQ(Fit(data, {{"lower-bounds", "Age:0"}, {"c", 5.0}}).Weight(1), 0);
  EXPECT_THAT(ErrorOf<OptionError>([&] { Fit(data, {{"lower-bounds", "agee:0"}}); }),
              HasSubstr("'agee'"));
}

TEST(TableModels, AResumedLearnerKeepsItsLevelsAndGainsNewOnes) {
  const auto train = [](OnlineLearner& learner, const std::string& text) {
    learner.Train([&] { return std::make_unique<std::istringstream>(text); }, {});
  };
  const Options options{{"solver", "ftrl"}};
  OnlineLearner first(options);
  train(first, "k,y\nb,1\nc,0\nb,1\nc,0\n");
  std::istringstream checkpoint(first.Serialize());
  OnlineLearner second = OnlineLearner::Resume(checkpoint, "state");
  train(second, "y,k\n1,a\n0,C\n1,a\n");
  OnlineLearner whole(options);
  train(whole, "k,y\nb,1\nc,0\nb,1\nc,0\na,1\nc,0\na,1\n");
  const auto margins = [](const Model& model) {
    return model.Predict(ReadFor(model, "k\na\nb\nc\n"), Prediction::kMargin);
  };
  EXPECT_EQ(margins(second.Snapshot()), margins(whole.Snapshot()));
  EXPECT_THAT(ErrorOf([&] { second.PartialFit(ReadText("k,y\nz,1\n")); }), HasSubstr("encoding"));
}

}  // namespace
}  // namespace sparsel1::testing
