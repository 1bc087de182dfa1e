#include "batch/screening.h"

#include <array>
#include <atomic>
#include <bit>
#include <numeric>

namespace sparsel1 {

Buffer<Tally> TallyRows(const RowMatrix& matrix, const RowLoss& loss, Range rows, double unit,
                        const ThreadTeam& team) {
  constexpr std::int64_t kLookAhead = 24;
  Buffer<Tally> tallies(matrix.num_columns);
  Tally* tally_of = tallies.data();
  const Index* column = matrix.columns.data();
  const std::int64_t last = matrix.num_nonzeros() - 1;
  matrix.VisitValues([&](auto value) {
    for (std::int64_t row = rows.begin; row < rows.end; ++row) {
      if (row % 64 == 0) team.ThrowIfStopped();
      const double slope = std::copysign(loss.weight(row), -loss.target(row)) / unit;
      const std::int64_t end = matrix.offsets[row + 1];
      for (std::int64_t k = matrix.offsets[row]; k < end; ++k) {
        __builtin_prefetch(tally_of + column[std::min(k + kLookAhead, last)]);
        const auto term = static_cast<float>(slope * value[k]);
        Tally& tally = tally_of[column[k]];
        tally.pull[std::signbit(term) ? 1 : 0] += std::abs(term);
        ++tally.count;
      }
    }
  });
  return tallies;
}

namespace {

// Rises with the count: one class for each count below 32, then 16 for each doubling.
constexpr int kNumFrequencyClasses = 32 * 16;
int FrequencyClass(Index count) {
  const int shift = std::max(std::bit_width(static_cast<unsigned>(count)) - 5, 0);
  return 16 * shift + (count >> shift);
}

}  // namespace

Candidates Screen(const RowMatrix& matrix, const RowLoss& loss, const Penalty& penalty,
                  double summed_l1, bool has_fixed_signs, ThreadTeam& team) {
  const double unit = Tally::UnitFor(summed_l1);
  const int num_parts = matrix.PartsWithColumnArrays(team);
  std::vector<Buffer<Tally>> tallies(num_parts);
  team.Run(num_parts, [&](int part) {
    tallies[part] = TallyRows(matrix, loss, matrix.RowShare(part, num_parts), unit, team);
  });

  // A counting sort by falling frequency, in which class 0 takes the rejected columns.
  const double usual_l1 = penalty.usual().l1;
  const int num_shares = team.PartsFor(4 * std::int64_t{matrix.num_columns});
  std::vector<std::array<Index, kNumFrequencyClasses>> positions(num_shares);
  std::vector<double> max_masses(num_shares);
  std::atomic<bool> has_rejected = false;
  Buffer<std::uint16_t> classes(matrix.num_columns);
  team.Run(num_shares, [&](int share) {
    const Range columns = EvenShare(matrix.num_columns, share, num_shares);
    double max_mass = 0;
    bool rejects = false;
    for (std::int64_t column = columns.begin; column < columns.end; ++column) {
      Tally tally = tallies[0][column];
      for (int part = 1; part < num_parts; ++part) tally += tallies[part][column];
      const bool can_enter = penalty[penalty.first_feature() + column].l1 != usual_l1 ||
                             tally.CanReach(summed_l1 / unit, has_fixed_signs);
      classes[column] =
          static_cast<std::uint16_t>(FrequencyClass(tally.count) * static_cast<int>(can_enter));
      rejects |= !can_enter && tally.count > 0;
      ++positions[share][classes[column]];
      max_mass = std::max(max_mass, tally.mass());
    }
    max_masses[share] = max_mass * unit;
    if (rejects) has_rejected = true;
  });
  Index num_candidates = 0;
  for (int frequency_class = kNumFrequencyClasses - 1; frequency_class > 0; --frequency_class) {
    for (auto& position : positions) {
      num_candidates += std::exchange(position[frequency_class], num_candidates);
    }
  }

  Candidates candidates;
  candidates.max_mass = std::ranges::max(max_masses);
  candidates.are_all_that_occur = !has_rejected;
  candidates.columns.resize(num_candidates);
  for (int part = 0; part < num_parts; ++part) candidates.counts.emplace_back(num_candidates);
  team.Run(num_shares, [&](int share) {
    const Range columns = EvenShare(matrix.num_columns, share, num_shares);
    for (std::int64_t column = columns.begin; column < columns.end; ++column) {
      if (classes[column] == 0) continue;
      const Index position = positions[share][classes[column]]++;
      candidates.columns[position] = static_cast<Index>(column);
      for (int part = 0; part < num_parts; ++part) {
        candidates.counts[part][position] = tallies[part][column].count;
      }
    }
  });
  return candidates;
}

}  // namespace sparsel1
