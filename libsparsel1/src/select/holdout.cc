#include "sparsel1/holdout.h"

#include <algorithm>
#include <cmath>

#include "data/targets.h"
#include "sparsel1/error.h"
#include "sparsel1/text.h"
#include "support/random.h"

namespace sparsel1 {

Dataset HoldOut(const Dataset& data, double share, HoldOutPart part) {
  if (!(share >= 0 && share <= 0.9))
    throw OptionError("holdout must be from 0 to 0.9, got " + FormatNumber(share));
  data.RequireLabelledRows();
  std::vector<LabelClass> classes = {{.name = "", .num_rows = data.num_rows()}};
  if (HasClasses(LikelyLoss(data.labels()))) classes = data.labels().Classes(kMaxClasses);
  std::vector<std::int64_t> places_left;
  places_left.reserve(classes.size());
  for (const LabelClass& label : classes) {
    places_left.push_back(std::min<std::int64_t>(
        std::llround(share * static_cast<double>(label.num_rows)), label.num_rows - 1));
  }
  Random random;
  std::vector<char> is_test(data.num_rows());
  for (const std::int64_t row : RandomOrder<std::int64_t>(data.num_rows(), random)) {
    const auto own = std::ranges::lower_bound(classes.begin(), classes.end() - 1,
                                              data.labels().values()[row], {}, &LabelClass::value);
    is_test[row] = static_cast<char>(places_left[own - classes.begin()]-- > 0);
  }
  std::vector<std::int64_t> rows;
  for (std::int64_t row = 0; row < data.num_rows(); ++row) {
    if ((is_test[row] != 0) == (part == HoldOutPart::kTest)) rows.push_back(row);
  }
  return data.SelectRows(rows);
}

}  // namespace sparsel1
