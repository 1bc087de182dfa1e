#include "cli/shell.h"

namespace sparsel1::testing {
namespace {

constexpr const char* kTable =
    "age;plan;left\n20;basic;yes\n25,5;\"two\nlines\";yes\n;basic;yes\n50;basic;no\n55;pro;no\n60;"
    "pro;no\n";

TEST_F(Cli, InspectShowsWhatWasUnderstoodOfATable) {
  folder.Write("t.csv", kTable);
  const nlohmann::json seen = Run("gzip <t.csv | sparsel1 inspect - --json").json();
  EXPECT_EQ(seen.at("decimal"), "comma");
  EXPECT_EQ(seen.at("classes").at("yes"), 3);
  EXPECT_EQ(seen.at("columns")[0].at("missing"), 1);
  EXPECT_EQ(seen.at("columns")[0].at("missing_becomes"), 42.1);
  EXPECT_THAT(Run("sparsel1 inspect t.csv").out, ::testing::ContainsRegex("plan +category +3"));
}

TEST_F(Cli, ATableGoesFromTrainingToExportByName) {
  folder.Write("t.csv", kTable);
  EXPECT_EQ(Run("sparsel1 train t.csv --target left --positive no --l1-ratio 0 -o m.json --json")
                .json()
                .at("target"),
            "left");
  EXPECT_THAT(Run("sparsel1 coefficients m.json").out, HasSubstr("\nplan=two\\nlines\t-"));
  EXPECT_EQ(Run("sparsel1 predict m.json --set plan=pro --set age=60").out,
            Run("sparsel1 predict m.json t.csv | tail -1").out);
  EXPECT_EQ(Run("sparsel1 select m.json t.csv | sparsel1 inspect - --json").json().at("rows"), 6);
  EXPECT_EQ(Run("sparsel1 train t.csv --init m.json --positive no -o n.json").status, 0);
  EXPECT_THAT(Run("sparsel1 export m.json").out, HasSubstr("odds_ratio"));
  EXPECT_THAT(Run("sparsel1 export m.json -o m.json --format csv").err,
              HasSubstr("overwrite the model"));
  EXPECT_EQ(Run("sparsel1 export m.json -o m.txt --format liblinear; test ! -e m.txt").status, 0);
}

}  // namespace
}  // namespace sparsel1::testing
