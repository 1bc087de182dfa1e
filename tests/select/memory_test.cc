// Sanitizers keep memory of their own.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)

#include "sparsel1/path.h"
#include "support/checks.h"

namespace sparsel1::testing {
namespace {

double PeakMegabytes() {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word && word != "VmHWM:";) {
  }
  double kilobytes = 0;
  status >> kilobytes;
  return kilobytes / 1000;
}

// Ten million floats and their indices, which take 80 MB.
Dataset LargeDataset() {
  constexpr int kRows = 50'000;
  constexpr int kRowLength = 200;
  std::mt19937 random(1);
  std::vector<std::int64_t> offsets{0};
  std::vector<std::int32_t> features;
  std::vector<float> values;
  std::vector<double> labels;
  for (int row = 0; row < kRows; ++row) {
    for (int k = 0; k < kRowLength; ++k) {
      features.push_back(50 * k + static_cast<int>(random() % 50));
      values.push_back(static_cast<float>(1 + random() % 1000) / 1000);
    }
    labels.push_back(features[offsets.back()] + random() % 50 < 50 ? 1 : 0);
    offsets.push_back(std::ssize(values));
  }
  return Dataset(Matrix::FromCsr(offsets, features, values), Labels(labels));
}

TEST(Memory, TenStandardisedFoldsTakeAboutOneMoreCopyOfTheData) {
  const Dataset data = LargeDataset();
  std::ofstream("/proc/self/clear_refs") << 5;  // The peak starts again from here.
  const double before = PeakMegabytes();
  const CrossValidation result =
      CrossValidate(data, {{"standardize", true}, {"lambdas", "0.02,0.01"}, {"threads", "2"}});
  EXPECT_GT(result.model().CountNonzeros(), 0);
  EXPECT_THAT(PeakMegabytes() - before, AllOf(::testing::Gt(10), ::testing::Lt(1.75 * 80)));
}

}  // namespace
}  // namespace sparsel1::testing

#endif
