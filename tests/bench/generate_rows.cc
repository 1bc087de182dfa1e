// Writes binary LIBSVM rows of any number: generate_rows ROWS FEATURES ROW_LENGTH
// A row has one level of each of ROW_LENGTH fields. Low levels are the frequent ones.

#include <charconv>
#include <cmath>
#include <cstdint>
#include <iostream>
#include <string>

namespace {

// The finaliser of SplitMix64.
std::uint64_t Mix(std::uint64_t x) {
  x = (x ^ (x >> 30U)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27U)) * 0x94d049bb133111eb;
  return x ^ (x >> 31U);
}

double Uniform(std::uint64_t seed) { return static_cast<double>(Mix(seed) >> 11U) * 0x1p-53; }

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  const std::uint64_t num_rows = std::stoull(argv[1]);
  const std::uint64_t length = std::stoull(argv[3]);
  const std::uint64_t levels = std::stoull(argv[2]) / length;
  const double spread = 16 / std::sqrt(static_cast<double>(length));
  std::ios::sync_with_stdio(false);
  std::string line(24 * length + 2, ' ');
  std::uint64_t count = 0;
  const auto draw = [&] { return Uniform(count += 0x9e3779b97f4a7c15); };
  for (std::uint64_t row = 0; row < num_rows; ++row) {
    char* out = line.data() + 1;
    double margin = 0;
    for (std::uint64_t field = 0; field < length; ++field) {
      const double root = draw();
      const double share = root * root * root * root;
      const std::uint64_t feature =
          1 + field * levels + static_cast<std::uint64_t>(share * static_cast<double>(levels));
      margin += feature % 8 == 0 ? spread * (Uniform(feature) - 0.5) : 0;
      *out++ = ' ';
      out = std::to_chars(out, line.data() + line.size(), feature).ptr;
      *out++ = ':';
      *out++ = '1';
    }
    line[0] = draw() * (1 + std::exp(-margin)) < 1 ? '1' : '0';
    *out++ = '\n';
    std::cout.write(line.data(), out - line.data());
  }
}
