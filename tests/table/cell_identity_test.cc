#include <chrono>
#include <format>
#include <map>
#include <random>

#include "support/tables.h"
#include "table/column_types.h"
#include "table/string_interner.h"

namespace sparsel1::testing {
namespace {

TEST(StringInterner, IndicesMatchAnOrderedMapOfTextAndGroup) {
  std::mt19937 random(1);
  StringInterner interner;
  std::map<std::pair<std::string, Index>, Index> expected;
  for (int count = 0; count < 100'000; ++count) {
    // Texts differ in the low bits of a few bytes, as small group numbers do.
    std::string text(random() % 20, '0');
    for (int k = 0; k < 2 && !text.empty(); ++k)
      text[random() % text.size()] = static_cast<char>('0' + (random() % 4));
    const auto group = static_cast<Index>(random() % 4);
    const auto next_index = static_cast<Index>(expected.size());
    const StringInterner::Entry entry = interner.Intern(text, group);
    ASSERT_EQ(entry.index, expected.try_emplace({text, group}, next_index).first->second) << text;
    ASSERT_EQ(entry.text, text);
  }
}

TEST(CellIdentity, SimilarDatesInTwoColumnsAreDistinct) {
  EXPECT_EQ(Show("a,b,y\n3/28/13,4/15/13,0\n2/20/12,2/28/12,1\n"),
            Show("a,b,y\n2013-03-28,2013-04-15,0\n2012-02-20,2012-02-28,1\n"));
}

TEST(CellIdentity, UsDateColumnsEncodeAsIsoDateColumns) {
  using std::chrono::year_month_day;
  std::mt19937 random(2);
  std::string iso_table = "a,b,c,d,y\n";
  std::string short_year_table = iso_table;
  std::string long_year_table = iso_table;
  for (int row = 0; row < 2000; ++row) {
    for (int column = 0; column < 4; ++column) {
      const year_month_day date(std::chrono::sys_days(std::chrono::year(2011) / 1 / 1) +
                                std::chrono::days(random() % 1500));
      const std::string prefix = std::format("{}/{}/", static_cast<unsigned>(date.month()),
                                             static_cast<unsigned>(date.day()));
      iso_table += std::format("{:%F},", date);
      short_year_table += prefix + std::format("{:%y},", date);
      long_year_table += prefix + std::format("{:%Y},", date);
    }
    for (std::string* table : {&iso_table, &short_year_table, &long_year_table})
      *table += row % 2 == 0 ? "0\n" : "1\n";
  }
  const std::string expected = Show(iso_table);
  EXPECT_TRUE(Show(short_year_table) == expected);
  EXPECT_TRUE(Show(long_year_table) == expected);
}

TEST(CellIdentity, SimilarLevelsInTwoColumnsAreDistinct) {
  EXPECT_EQ(Show("a,b,y\nc-10-a3,none1,0\nnone2,b-10-a2,1\n"),
            "0 a=c-10-a3:1 b=none1:1; 1 a=none2:1 b=b-10-a2:1");
}

TEST(RevisePlan, RequestsAnotherPassOnlyIfThePlanChanged) {
  const ReadSettings settings;
  ThreadTeam team(1);
  TablePlan plan = PlanTable({.names = {"x"}}, settings);
  std::vector<CellPart> parts;
  CellPart& part = parts.emplace_back(plan.columns);
  for (std::int64_t line = 0; const std::string_view cell : {"1.5", "word"}) {
    part.BeginRow(line++);
    part.Add(0, cell);
    part.EndRow();
  }
  const Cells cells(std::move(parts), plan.columns.size(), team);
  const std::vector<CellCounts> counts = CountCells(plan, cells, team);
  EXPECT_TRUE(RevisePlan(plan, cells, counts, settings));
  EXPECT_FALSE(RevisePlan(plan, cells, counts, settings));
}

}  // namespace
}  // namespace sparsel1::testing
