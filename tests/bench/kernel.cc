// Prints the non-zeros and the bytes of a file's matrix, the seconds of a pass that takes the loss
// and the gradient, and the seconds of only reading a gigabyte: kernel_benchmark DATA

#include <iostream>

#include "data/targets.h"
#include "objective/local_row_sums.h"
#include "sparsel1/files.h"
#include "sparsel1/reader.h"
#include "stopwatch.h"

using namespace sparsel1;

int main(int argc, char** argv) try {
  constexpr std::int64_t kGigabyteOfDoubles = 125'000'000;
  if (argc != 2) return 2;
  std::ifstream file = OpenForReading(argv[1]);
  const Dataset data = ReadData(file, {});
  const RowMatrix& matrix = data.features().storage();
  ThreadTeam team(0);
  const RowLoss loss(Loss::kLogistic, Targets(data, ScoringFor(data, {}, false)), {});
  const LocalRowSums rows(data.features(), loss, /*has_intercept=*/true, team);
  const Vector weights = Vector::Constant(rows.num_coordinates(), 0.01);
  const double pass =
      BestSeconds([&] { return rows.Evaluate(weights, Derivatives::kGradient); }, 1);

  Buffer<double> numbers(kGigabyteOfDoubles);
  std::ranges::fill(numbers, 1);
  const auto read = [&](Range share) {
    numbers[share.begin] = Vector::Map(&numbers[share.begin], share.size()).maxCoeff();
  };
  const double reading = BestSeconds([&] { team.Split(numbers.size(), numbers.size(), read); });

  const auto value_bytes = static_cast<std::int64_t>(4 * matrix.values.index());
  std::cout << matrix.num_nonzeros() << ' '
            << (4 + value_bytes) * matrix.num_nonzeros() + 16 * matrix.num_rows() << ' ' << pass
            << ' ' << reading << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
