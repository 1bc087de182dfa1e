#include <algorithm>
#include <utility>

#include "model/scorer.h"
#include "sparsel1/csv_text.h"
#include "sparsel1/diagnosis.h"
#include "sparsel1/error.h"
#include "sparsel1/export.h"
#include "sparsel1/text.h"

namespace sparsel1 {

void ExportPredictions(const Model& model, const Dataset& data, const RawTable& cells,
                       double threshold, const Sink& sink) {
  constexpr std::size_t kPieceBytes = 1 << 20;
  const bool is_table = !cells.names.empty();
  if (is_table && std::cmp_not_equal(cells.num_rows(), data.num_rows()))
    throw DataError(data.origin().name() + ": the cells are not those of the rows");
  const std::vector<std::string>& classes = model.classes();
  const std::size_t width = model.outputs().size();
  const bool has_probabilities = model.scoring().has_probabilities();
  const std::vector<double> margins = model.Predict(data, Prediction::kMargin);
  const std::vector<double> numbers = FromMargins(
      model.scoring(), margins, has_probabilities ? Prediction::kProbability : Prediction::kMean);

  std::string text = is_table ? "" : "row,";
  for (const std::string& name : cells.names) text += ToCsvCell(name) + ',';
  text += "prediction";
  for (std::size_t k = classes.size() - std::min(width, classes.size()); k < classes.size(); ++k)
    text += ',' + ToCsvCell((has_probabilities ? "probability_" : "margin_") + classes[k]);
  for (std::size_t row = 0; std::cmp_less(row, data.num_rows()); ++row) {
    text += is_table ? "\n" : '\n' + std::to_string(row + 1) + ',';
    for (std::size_t column = 0; column < cells.names.size(); ++column)
      text += ToCsvCell(std::string(cells.cell(row, column))) + ',';
    const std::span<const double> own = std::span(numbers).subspan(row * width, width);
    if (!classes.empty())
      text += ToCsvCell(classes[width == 1 ? static_cast<int>(IsPositive(margins[row], threshold))
                                           : std::ranges::max_element(own) - own.begin()]) +
              ',';
    for (const double& number : own)
      text += (&number == own.data() ? "" : ",") + FormatNumber(number);
    if (text.size() > kPieceBytes) sink(std::exchange(text, ""));
  }
  sink(text + '\n');
}

}  // namespace sparsel1
