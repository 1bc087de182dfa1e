#include "batch/working_set.h"

#include <algorithm>

namespace sparsel1 {

WorkingSet ChooseWorkingSet(const Vector& weights, const Survey& survey, const Penalty& penalty,
                            const Pace& pace, double nearly) {
  constexpr Eigen::Index kAlwaysAll = 128;

  struct Applicant {
    float score;  // (|g| − l1) / √h, the signed root of twice the gain.
    Index coordinate;
  };
  std::vector<Applicant> applicants;
  std::vector<char> chosen(weights.size());
  std::int64_t num_kept = 0;
  for (Index j = 0; j < weights.size(); ++j) {
    const double pull = penalty[j].Pull(survey.gradient[j]);
    if (weights[j] != 0 || j < penalty.first_feature() || weights.size() <= kAlwaysAll) {
      chosen[j] = 1;
      ++num_kept;
    } else if (pull > nearly * penalty[j].l1) {
      const double score = (pull - penalty[j].l1) / std::sqrt(survey.curvature[j] + penalty[j].l2);
      applicants.push_back({static_cast<float>(std::clamp(score, -1e30, 1e30)), j});
    }
  }

  const auto room = static_cast<std::int64_t>(
      std::max(pace.least_room, pace.growth * static_cast<double>(num_kept)));
  const auto cut = applicants.begin() + std::min(room, std::ssize(applicants));
  std::nth_element(applicants.begin(), cut, applicants.end(), [](Applicant a, Applicant b) {
    return a.score > b.score || (a.score == b.score && a.coordinate < b.coordinate);
  });
  WorkingSet working_set;
  for (auto admitted = applicants.begin(); admitted != cut; ++admitted) {
    chosen[admitted->coordinate] = 1;
  }
  for (auto refused = cut; refused != applicants.end(); ++refused) {
    const double score = std::max(refused->score, 0.0F);
    working_set.gain_left_out += 0.5 * score * score;
  }
  for (Index j = 0; j < weights.size(); ++j) {
    if (chosen[j] != 0) working_set.coordinates.push_back(j);
  }
  return working_set;
}

}  // namespace sparsel1
