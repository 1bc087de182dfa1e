#include "support/tables.h"

namespace sparsel1::testing {
namespace {

constexpr const char* kClean = "x,plan,y\n0.5,basic,yes\n1200.25,pro,no\n3,basic,no\n4,pro,yes\n";
constexpr const char* kRows =
    "yes x:0.5 plan=basic:1; no x:1200.25 plan=pro:1; no x:3 plan=basic:1; yes x:4 plan=pro:1";

TEST(CsvLayout, FilesAsPeopleSaveThemEqualTheCleanOne) {
  const std::string clean = kClean;
  for (const std::string& text : std::vector<std::string>{
           clean,
           "x\tplan\ty\n0.5\tbasic\tyes\n1200.25\tpro\tno\n3\tbasic\tno\n4\tpro\tyes",
           "\xEF\xBB\xBFx;plan;y\r\n0,5;basic;yes\r\n1.200,25;pro;no\r\n3;basic;no\r\n4;pro;yes",
           "x|plan|y\r0.5|basic|yes\r1200.25|pro|no\r3|basic|no\r4|pro|yes\r",
           "\"x\",plan,y\n\"0.5\",\"basic\",yes\n\"1,200.25\",pro,no\n3,basic,no\n4,pro,yes\n",
           "'x','plan','y'\n'0.5','basic','yes'\n1200.25,'pro','no'\n3,'basic','no'\n4,pro,yes",
           "x , plan , y\n 0.5 , basic , yes\n1200.25, \" pro \" ,no \n3,basic,no\n4,pro,yes\n",
           "x,plan,y,\n0.5,basic,yes,\n,,,\n\n1200.25,pro,no,\n  \n3,basic,no,\n4,pro,yes,\n,,,\n",
           "x,plan,y\n0.5,basic,yes,\n1200.25,pro,no,\n3,basic,no,\n4,pro,yes,\n",
           ",x,plan,y\n0,0.5,basic,yes\n1,1200.25,pro,no\n2,3,basic,no\n3,4,pro,yes\n",
           "x\tplan\ty\n1\t0.5\tbasic\tyes\n2\t1200.25\tpro\tno\n3\t3\tbasic\tno\n4\t4\tpro\tyes\n",
           "x,plan,y\n0.5,basic,yes\n1200.25,pro,no\nx,plan,y\n3,basic,no\n# note\n4,pro,yes\n",
           "Churn of 5\" disks\n\n" + clean,
           "Churn report,,\n,,\n" + clean,
           "Report, March\n" + clean,
           "Churn, by plan, 2024\n\n" + clean,
           "Exported,2024-01-31\nBy,sales\nRows,4\n\n" + clean,
           "Exported,2024-01-31,\nRows,4,\n,,\n" + clean,
           "sep=,\n" + clean,
           "x,plan,y\n---,---,---" + clean.substr(clean.find('\n')),
           clean + "\nTotal,,\n",
       }) {
    std::string shown;
    const std::string error = ErrorOf([&] { shown = Show(text); });
    EXPECT_EQ(shown, kRows) << text << error;
  }
}

TEST(CsvLayout, WithoutAHeaderTheFirstRowIsData) {
  EXPECT_EQ(Show("2,a,1\n3,b,0\n"), "1 column1:2 column2=a:1; 0 column1:3 column2=b:1");
  EXPECT_EQ(Show("Title\n2,a,1\n3,b,0\n"), Show("2,a,1\n3,b,0\n"));
  EXPECT_EQ(ReadText("a,yes\nb,no\na,no\nb,yes\n").num_rows(), 4);
  EXPECT_EQ(ReadText("plan,churn\na,yes\nb,no\na,no\nb,yes\n").num_rows(), 4);
  EXPECT_EQ(Show("1;0,5\n0;1,5\n", {{"target", "1"}}), "1 column2:0.5; 0 column2:1.5");
  EXPECT_EQ(ReadText("2021,2022,sold\n5,9,1\n7,3,0\n").num_rows(), 2);
}

TEST(CsvLayout, AnExpectedNameInATitleOrACellIsNoHeader) {
  EXPECT_EQ(Show("Churn,,\nx,c,churn\n1,a,1\n", {{"target", "churn"}}), "1 x:1 c=a:1");
  EXPECT_EQ(Show("# x,spam\n1,spam\n2,ham\n3,spam\n", {{"target", "spam"}}),
            "spam x:1; ham x:2; spam x:3");
  EXPECT_THAT(Refusal("x,label\n1,spam\n2,ham\n3,spam\n", {{"target", "spam"}}),
              HasSubstr("are 'x' and 'label'"));
}

TEST(CsvLayout, AnAmbiguousFileNamesTheOptionThatSettlesIt) {
  const std::string half_header = "7,size,1\n5,9,1\n7,3,0\n";
  EXPECT_THAT(Refusal(half_header), AllOf(HasSubstr("t.csv:1:"), HasSubstr("--header")));
  EXPECT_EQ(ReadText(half_header, {.options = {{"header", true}}}).num_rows(), 2);

  const std::string grouped = "x;y\n1,286;1\n2,500;0\n";
  EXPECT_THAT(Refusal(grouped), AllOf(HasSubstr("t.csv:2:"), HasSubstr("--decimal")));
  EXPECT_EQ(Show(grouped, {{"decimal", "comma"}}), "1 x:1.286; 0 x:2.5");
  EXPECT_EQ(Show(grouped, {{"decimal", "point"}}), "1 x:1286; 0 x:2500");
  EXPECT_THAT(Refusal("x;y\n1.286;1\n2.500;0\n"), HasSubstr("--decimal"));
  EXPECT_EQ(Show("x;z;y\n1.286;0,5;1\n"), "1 x:1286 z:0.5");

  const std::string dates = "day,y\n01/02/1970,1\n02/01/1970,0\n";
  EXPECT_THAT(Refusal(dates), AllOf(HasSubstr("t.csv:2:"), HasSubstr("--dates")));
  EXPECT_EQ(Show(dates, {{"dates", "day-first"}}), "1 day:31; 0 day:1");
  EXPECT_EQ(Show(dates + "01/13/1970,0\n"), "1 day:1; 0 day:31; 0 day:12");
}

TEST(CsvLayout, AEuropeanFileKeepsItsDecimalsAndShowsTheGuess) {
  const Dataset data = ReadText("\xEF\xBB\xBFy;x\r\n1;0,435\r\n0;1,286\r\n1;2,87\r\n");
  EXPECT_EQ(Show(data), "1 x:0.435; 0 x:1.286; 1 x:2.87");
  EXPECT_EQ(data.encoding()->spelling.Get<std::string>("decimal"), "comma");
}

TEST(CsvLayout, QuotesHoldAnythingAndStrayOnesSwallowNoRow) {
  EXPECT_EQ(Show("c,y\n\"a,\"\"b\"\"\nc\",1\n"), "1 c=a,\"b\"\nc:1");
  EXPECT_EQ(Show("c,y\n5\" disk,1\n\"a,b\",0\n"), "1 c=5\" disk:1; 0 c=a,b:1");
  EXPECT_EQ(Show("y\tc\n1\t\"Up\" is good\n0\tnot \"Up\"\n"),
            "1 c=\"Up\" is good:1; 0 c=not \"Up\":1");
  EXPECT_THAT(Refusal("c,y\na,1\n\"b,0\nc,1\n"),
              AllOf(HasSubstr("t.csv:3:"), HasSubstr("--quote")));
  EXPECT_THAT(Refusal("c,y\na,1\n\"b,0\n\"c\",1\nd,0\n"), HasSubstr("t.csv:3:"));
}

TEST(CsvLayout, BadRowsAreNamedByLine) {
  EXPECT_THAT(Refusal("T\n\nx,c,y\n1,\"a\nb\",1\n2,b\n3,a,1\n"),
              HasSubstr("t.csv:6: the row has 2 cells"));
  EXPECT_THAT(Refusal("x,y\n1,1\n2,0,5\n3,1\n4,1\n"), HasSubstr("t.csv:3: the row has 3 cells"));
  EXPECT_THAT(Refusal("x,x,y\n1,2,1\n"), HasSubstr("columns 1 and 2 are both called 'x'"));
  EXPECT_EQ(Show("x,x,y\n1,2,1\n", {{"ignore", "1"}}), "1 x:2");
}

TEST(CsvLayout, OtherEncodingsAreReadOnceNamed) {
  EXPECT_THAT(Refusal("c,y\ncaf\xE9,1\n"), AllOf(HasSubstr("t.csv:2:"), HasSubstr("--encoding")));
  EXPECT_EQ(Show("c,y\ncaf\xE9,1\n", {{"encoding", "windows-1252"}}), "1 c=café:1");
  const std::string wide(
      "\xFF\xFEx\0\t\0y\0\n\0"
      "2\0\t\0"
      "1\0",
      16);
  EXPECT_THAT(Refusal(wide), HasSubstr("--encoding UTF-16"));
  EXPECT_EQ(Show(wide, {{"encoding", "UTF-16"}}), "1 x:2");
}

TEST(CsvLayout, ThreadsThatStartInsideQuotesChangeNothing) {
  for (const std::string inside : {" ", "\n1,a,1\n1,b,0\n1,c,1\n1,d,0\n"}) {
    std::string text = "x,c,y\n";
    for (int row = 0; text.size() < 700'000; ++row)
      text += std::to_string(row % 13) + ".5,\"a" + inside + std::to_string(row % 7) + "\"," +
              (row % 3 == 0 ? "1\n" : "0\n");
    EXPECT_TRUE(Show(ReadText(text, {.threads = 1})) == Show(ReadText(text, {.threads = 4})));
    const std::string line = std::to_string(std::ranges::count(text, '\n') + 1);
    EXPECT_THAT(ErrorOf([&] { ReadText(text + "oops,a,1\n", {.threads = 4}); }),
                HasSubstr("t.csv:" + line + ":"));
  }
}

}  // namespace
}  // namespace sparsel1::testing
