#include "table/cell_values.h"

#include "io/short_numbers.h"
#include "sparsel1/text.h"
#include "support/checks.h"
#include "table/dates.h"

namespace sparsel1::testing {
namespace {

TEST(TypedNumbers, MoneyGroupsAndPercentagesAreNumbers) {
  for (const auto& [text, value] :
       std::vector<std::pair<std::string, double>>{{"1,234,567.5", 1234567.5},
                                                   {"$12", 12},
                                                   {"-$1,200", -1200},
                                                   {"(40)", -40},
                                                   {"7%", 0.07},
                                                   {"1'000", 1000},
                                                   {"−2.5e3", -2500},
                                                   {".5", 0.5},
                                                   {"3 €", 3}}) {
    EXPECT_EQ(ParseTypedNumber(text, '.'), value) << text;
  }
  EXPECT_EQ(ParseTypedNumber("1\u00A0234,5", ','), 1234.5);
  for (const char* text :
       {"1,23", "0,435", "1234,567", "1.2.3", "12 kg", "1e", "-", ".", "0x10", "3-5"})
    EXPECT_EQ(ParseTypedNumber(text, '.'), std::nullopt) << text;
}

TEST(ShortCells, AreReadExactlyOrLeftAlone) {
  std::mt19937 random(1);
  int num_read = 0;
  for (int count = 0; count < 100'000; ++count) {
    std::string text(random() % 11, '0');
    for (char& c : text)
      c = std::string_view("01234567890123456789012345678901234567899....--e/:\xC3")
              .at(random() % 51);
    double value = 0;
    if (!ParseShortCell(text, '.', value)) continue;
    ++num_read;
    ASSERT_EQ(value, ParseNumber(text)) << text;
  }
  EXPECT_GT(num_read, 20'000);
}

TEST(Dates, EverySpellingGivesTheDaysSince1970) {
  for (const char* text :
       {"2024-01-31", "2024/1/31", "31.01.2024", "31.01.24", "31/01/2024", "31 Jan 2024",
        "31-JAN-24", "January 31, 2024", "2024-01-31T01:00:00+01:00"}) {
    EXPECT_EQ(ReadDate(text).day_first, 19753) << text;
  }
  EXPECT_EQ(ReadDate("1/31/2024 6:00 PM").month_first, 19753.75);
  for (const char* text :
       {"2023-02-29", "1.2.10", "10-11-12", "40-49", "2024-01-31 soon", "1 2 2024"})
    EXPECT_FALSE(ReadDate(text).is_date()) << text;
}

}  // namespace
}  // namespace sparsel1::testing
