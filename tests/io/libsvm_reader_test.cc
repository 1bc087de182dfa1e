#include "sparsel1/reader.h"

#include "io/line_stream.h"
#include "support/checks.h"
#include "support/problems.h"
#include "support/tables.h"

namespace sparsel1::testing {
namespace {

// The end of a text takes the parser's slow path, so this puts what comes before on its fast one.
std::string Padding() { return "\n#" + std::string(100, '-'); }

std::string Normalize(const std::string& text) {
  return Problem::FromDataset(Parse(text)).ToLibsvm();
}

TEST(LibsvmReader, EverydaySpellingsReadAsTheCleanFile) {
  const std::string clean = "1 0:2 7:-0.5\n-1\n-1 3:1000\n";
  for (const std::string text : {
           "+1 0:2 7:-.5\n-1.0\n-1 3:+1e3",
           "1 0:2 7:-0.5\r\n-1\r\n-1 3:1000\r\n",
           "1 0:2 7:-0.5\r-1\r-1 3:1000\r",
           "\xEF\xBB\xBF# title\n\n1 0:2 7:-0.5 # note 9:9\n  \n-1#\n-1 3:1000\n\n",
           " 1\t0:2   7:-0.5 \n-1 \n-1\t3:1000\t\n",
           "1 qid:4 7:-0.5 0:2\n-1 QID:4 5:0\n-1 qid:5 3:1000\n",
           "Yes 0:2 7:-0.5\nno\nNO 3:1000\n",
       }) {
    EXPECT_EQ(Normalize(text), clean) << text;
    EXPECT_EQ(Normalize(text + Padding()), clean) << text;
  }
}

TEST(LibsvmReader, NumbersOfEveryLengthAreRoundedCorrectly) {
  std::mt19937 random(1);
  const auto digits = [&](std::uint64_t count) {
    std::string text;
    while (text.size() < count) text += static_cast<char>('0' + random() % 10);
    return text;
  };
  for (int trial = 0; trial < 3000; ++trial) {
    const std::string index = digits(1 + random() % 18);
    std::string value = std::array{"", "-", "+"}[trial % 3] + digits(1 + random() % 10);
    if (trial % 5 > 0) value += "." + digits(random() % 11);
    if (trial % 7 == 0) value += "e-" + digits(1);
    const Matrix row = Parse("1 " + index + ":" + value + Padding()).features();
    ASSERT_EQ(Model({}, 0, {{std::stoull(index), 1}}).Margins(row).at(0), std::stod(value))
        << index << ":" << value;
  }
}

TEST(LibsvmReader, ARepeatedIndexIsAddedUpWithAWarning) {
  std::istringstream input("1 1:1\n0 2:1 1:4 2:2\n");
  std::string warning;
  const Dataset data =
      ReadData(input, {.on_warning = [&](const std::string& text) { warning = text; }});
  EXPECT_EQ(Problem::FromDataset(data).ToLibsvm(), "1 1:1\n-1 1:4 2:3\n");
  EXPECT_THAT(warning, HasSubstr("data:2: an index is repeated"));
}

TEST(LibsvmReader, ErrorsNameTheLineAndTheCause) {
  for (const auto& [line, cause] : {std::pair{"1 1:nan", "'1:nan' is not finite"},
                                    {"1 1:-inf", "'1:-inf' is not finite"},
                                    {"1 1:1e999", "'1:1e999' is not finite"},
                                    {"1 1:1e200", "beyond the limit"},
                                    {"1 1:", "'1:' is not a number"},
                                    {"1 1:2x", "'1:2x' is not a number"},
                                    {"1 1:0,5", "write decimals with a point"},
                                    {"1 17", "expected index:value, got '17'"},
                                    {"1 -3:1", "'-3:1' is not a whole number"},
                                    {"1 99999999999999999999:1", "beyond the limit of 2^63"},
                                    {"1,2 1:1", "multi-label"},
                                    {"nan 1:1", "the label 'nan' is not finite"},
                                    {"1 cost:-1", "a row's weight must be"}}) {
    EXPECT_THAT(ErrorOf([text = std::string(line)] { Parse("0 1:1\n\n" + text + Padding()); }),
                AllOf(HasSubstr("t.svm:3: "), HasSubstr(cause)));
  }
}

TEST(LibsvmReader, ALargeFileReadsBackExactlyOnAnyNumberOfThreads) {
  const std::string text = RandomProblem({.num_rows = 8000}).ToLibsvm();
  for (const int threads : {1, 4}) {
    std::istringstream input(text);
    EXPECT_TRUE(Problem::FromDataset(ReadData(input, {.threads = threads})).ToLibsvm() == text);
  }
}

TEST(LibsvmReader, TheFirstErrorIsReportedWhereverThePiecesAreCut) {
  for (std::size_t chunk_bytes = 1; chunk_bytes < 30; ++chunk_bytes) {
    std::istringstream input("1 1:1\r\n\r\n0 22:22 33:33\r\n# x\r\n1 a\r\n1 b\r\n");
    const auto read = [&] {
      Input recognized(input, {});
      StreamLines(recognized, {.threads = 3}, [](const ParsedLines&, std::int64_t) {}, chunk_bytes);
    };
    EXPECT_EQ(ErrorOf(read), "data:5: expected index:value, got 'a'");
  }
}

TEST(LibsvmReader, NoIndexIsShiftedAndUnseenOnesAreCounted) {
  const Model model = Fit(Parse("1 0:1 7:1\n1 7:1\n0 0:1 6:1\n0 6:1\n"), {{"c", 100.0}});
  std::string warning;
  const auto margins = [&](const std::string& text) {
    return model.Margins(
        ReadText(text, {.on_warning = [&](const std::string& own) { warning = own; },
                        .purpose = Purpose::kPredicting,
                        .encoding = model.scoring().encoding})
            .features());
  };
  EXPECT_THAT(margins("7:1\n"), ElementsAre(model.intercept() + model.Weight(7)));
  EXPECT_GT(model.Weight(7), 0);
  EXPECT_EQ(warning, "");
  EXPECT_EQ(margins("7:1 999:5\n8:7 999:1\n"), margins("7:1\n1:1\n"));
  EXPECT_THAT(warning, HasSubstr("2 features are unknown to the model"));
}

TEST(LibsvmReader, CanBeCancelled) {
  std::istringstream input(kFixtureT);
  const std::stop_source stop;
  stop.request_stop();
  EXPECT_THROW(ReadData(input, {.stop = stop.get_token()}), Cancelled);
}

}  // namespace
}  // namespace sparsel1::testing
