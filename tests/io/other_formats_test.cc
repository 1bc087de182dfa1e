#include "sparsel1/model_file.h"
#include "sparsel1/online.h"
#include "sparsel1/record_scorer.h"
#include "support/tables.h"

namespace sparsel1::testing {
namespace {

constexpr const char* kArffHead =
    "% note\n@RELATION 'a b'\n@attribute 'the x' REAL\n@attribute c {red, 'it\\'s, blue'}\n"
    "@attribute flag {0,1}\n@attribute y{no,yes}\n\n@DATA\n";

TEST(Arff, DenseSparseAndCsvAgree) {
  const std::string head = kArffHead;
  const std::string expected =
      Show("the x,c,flag,y\n2,red,1,yes\n0,\"it's, blue\",0,no\n?,?,0,no\n");
  EXPECT_EQ(Show(head + "2, red, 1, yes % note\n0,'it\\'s, blue',0,no\n?,?,0,no\n"), expected);
  EXPECT_EQ(Show(head + "{0 2, 2 1, 3 yes}\n{1 \"it's, blue\"}\n{0 ?, 1 ?}\n"), expected);
  EXPECT_THAT(ReadText(head + "2,red,1,yes, {2.5} % a\n{0 1}\n{}, {3} % b\n").weights(),
              ElementsAre(2.5, 1, 3));
}

TEST(Arff, DeclaredLevelsKeepTheirSpelling) {
  const std::string head = "@attribute gene {AA,Aa,aa,NA}\n@attribute y real\n@data\n";
  const Dataset data = ReadText(head + "AA,1\nAa,2\naa,3\nNA,4\n?,5\n");
  EXPECT_EQ(Show(data), "1 gene=AA:1; 2 gene=Aa:1; 3 gene=aa:1; 4 gene=NA:1; 5 gene=(missing):1");
  const RecordScorer scorer(
      ParseModel(SerializeModel(Fit(data, {{"loss", "squared"}, {"c", 1e4}}))));
  EXPECT_NEAR(scorer.Predict({{{"gene", "Aa"}}}, Prediction::kMean)[0], 2, 0.01);
  EXPECT_NEAR(scorer.Predict({{{"gene", "NA"}}}, Prediction::kMean)[0], 4, 0.01);
  EXPECT_EQ(Show("@attribute x real\n@attribute y {EU,NA}\n@data\n1,NA\n2,EU\n"), "NA x:1; EU x:2");
  EXPECT_THAT(Refusal("@attribute x real\n@attribute y {a,A}\n@data\n1,a\n2,A\n"),
              HasSubstr("but for letter case"));
}

TEST(Arff, DatesFollowTheirDeclaredFormat) {
  const auto file = [](const std::string& format, const std::string& cell) {
    return "@attribute d date " + format + "\n@attribute y real\n@data\n'" + cell + "',1\n";
  };
  for (const auto& [format, cell] :
       {std::pair{"", "2024-02-01T00:00:00"},
        {"yy/MM/dd", "24/02/01"},
        {"MM.dd.yyyy", "02.01.2024"},
        {"yyyyMMdd", "20240201"},
        {"'MMM yyyy'", "Feb 2024"},
        {"'d/M/yyyy h:mm a'", "1/2/2024 12:00 AM"},
        {R"("yyyy-MM-dd'T'HH:mm:ss.SSSZ")", "2024-02-01T01:00:00.000+0100"}})
    EXPECT_EQ(Show(file(format, cell)), "1 d:19754") << format;
  EXPECT_THAT(Refusal(file("yyyyMMdd", "soon")), HasSubstr("t.csv:4: 'soon' is not a date like"));
  EXPECT_THAT(Refusal(file("yyyy-ww", "2024-05")), HasSubstr("cannot be read from 'ww'"));
}

TEST(Arff, BadInputIsNamedByLine) {
  const std::string head = kArffHead;
  EXPECT_THAT(Refusal(head + "2,red,1\n"), HasSubstr("t.csv:9: the row has 3 of the 4"));
  EXPECT_THAT(Refusal(head + "2,red,1,no,5\n"), HasSubstr("t.csv:9: the row has more"));
  EXPECT_THAT(Refusal(head + "{4 1}\n"), HasSubstr("t.csv:9: '4' is not the index"));
  EXPECT_THAT(Refusal(head + "two,red,1,no\n"), HasSubstr("t.csv:9: the column 'the x' has 'two'"));
  EXPECT_THAT(Refusal("@relation r\n@attribute y real\n@data\n1\nten\n"), HasSubstr("t.csv:5:"));
  EXPECT_THAT(Refusal("@relation 'scene: -C 6'\n"), HasSubstr("multi-label"));
}

TEST(MatrixMarket, ArraysAndCoordinatesAgree) {
  const Labels labels({1, 0});
  const auto show = [&](const std::string& text) {
    return Show(ReadText("%%MatrixMarket matrix " + text, {.labels = &labels}));
  };
  EXPECT_EQ(show("array real general\n% note\n2 3\n1\n0\n0\n-2\n3.5\n0\n"), "1 1:1 3:3.5; 0 2:-2");
  EXPECT_EQ(show("Coordinate REAL general\r\n2 3 3   \r\n1 3 3.5\r\n2 2 -2\r\n1 1 1\r\n"),
            "1 1:1 3:3.5; 0 2:-2");
  EXPECT_EQ(show("coordinate pattern symmetric\n2 2 2\n1 1\n2 1\n"), "1 1:1 2:1; 0 1:1");
  EXPECT_EQ(show("array integer skew-symmetric\n2 2\n4\n"), "1 2:-4; 0 1:4");
  EXPECT_THAT(ErrorOf([&] { show("coordinate real general\n2 2 9\n1 1 1\n"); }),
              HasSubstr("ends after 1 of its 9"));
  EXPECT_THAT(ErrorOf([&] { show("coordinate real general\n2 2 1\n3 1 1\n"); }),
              HasSubstr("t.csv:3: the row must be"));
  EXPECT_THAT(ErrorOf([&] { show("coordinate real general\n2000000000 2 1\n"); }),
              HasSubstr("2 labels for 2000000000 rows"));
  EXPECT_THAT(ErrorOf([&] { show("array complex general\n"); }), HasSubstr("'complex'"));
  EXPECT_THAT(Refusal("%%MatrixMarket matrix array real general\n1 1\n1\n"), HasSubstr("--labels"));
}

TEST(MatrixMarket, LabelsAreAColumnOrALineEach) {
  std::istringstream column("%%MatrixMarket matrix array real general\n3 1\n1\n0\n-1\n");
  EXPECT_THAT(ReadLabels(column).values(), ElementsAre(1, 0, -1));
  std::istringstream lines("not spam\r\nspam\r\n\r\nSpam");
  EXPECT_THAT(ReadLabels(lines).values(), ElementsAre(0, 1, 1));
}

TEST(VowpalWabbit, NamespacesScaleAndSeparateTheirFeatures) {
  const Dataset data = ReadText("1 2 0.5 tag|a:2 x:3 y y |b x\n-1 'tag | x:7\n|a x\n");
  EXPECT_THAT(data.weights(), ElementsAre(2, 1, 1));
  EXPECT_THAT(data.offsets(), ElementsAre(0.5, 0, 0));
  EXPECT_TRUE(std::isnan(data.labels().values()[2]));
  std::map<std::string, std::vector<double>> columns;
  for (const NamedFeature& feature : data.encoding()->features) {
    columns[feature.term] =
        Model({.loss = Loss::kSquared, .encoding = data.encoding()}, 0, {{feature.id, 1}})
            .Margins(data.features());
  }
  EXPECT_EQ(columns,
            (decltype(columns){
                {"a^x", {6, 0, 1}}, {"a^y", {4, 0, 0}}, {"b^x", {1, 0, 0}}, {"x", {0, 7, 0}}}));
  EXPECT_THAT(Refusal("1 |a x\n1,2 |a x\n"),
              AllOf(HasSubstr("t.csv:2:"), HasSubstr("multi-label")));
  EXPECT_THAT(Refusal("1 |a x:1,5\n"), HasSubstr("t.csv:1: the value in 'x:1,5'"));
  EXPECT_THAT(Refusal("1 |a x:NaN\n"), HasSubstr("not finite"));
}

TEST(VowpalWabbit, AWordForAValueMakesAFeatureOfItsOwn) {
  const std::vector<NamedValue> record = RecordOfRow(ReadText("1 |a:3 city:paris\n"), 0);
  ASSERT_EQ(record.size(), 1);
  EXPECT_EQ(record[0].name + "=" + record[0].value, "a^city:paris=1");
}

TEST(VowpalWabbit, AStreamKeepsItsNamesThroughACheckpoint) {
  const auto train = [](OnlineLearner& learner, const std::string& text) {
    learner.Train([&] { return std::make_unique<std::istringstream>(text); }, {});
  };
  OnlineLearner first(Options{{"solver", "ftrl"}});
  train(first, "1 |w good\n-1 |w bad\n");
  std::istringstream checkpoint(first.Serialize());
  OnlineLearner second = OnlineLearner::Resume(checkpoint, "state");
  train(second, "1 |w fine\n");
  const Model model = ParseModel(SerializeModel(second.Snapshot()));
  std::vector<std::string> names;
  for (const FeatureId feature : model.ListedFeatures())
    names.push_back(model.FeatureName(feature));
  EXPECT_THAT(names, ElementsAre("w^bad", "w^fine", "w^good"));
  EXPECT_EQ(RecordScorer(model).Predict({{{"w^good", "2"}}}, Prediction::kMargin),
            model.Predict(ReadText("|w good:2 new\n"), Prediction::kMargin));
  EXPECT_THAT(ErrorOf([&] { train(second, "1 1:1\n"); }), HasSubstr("named features"));
}

}  // namespace
}  // namespace sparsel1::testing
