#include "state/coefficient_list.h"

#include <cmath>

#include "state/wording.h"

namespace sparsel1::gui {

std::vector<CoefficientRow> CoefficientList::Query::Answer() const {
  std::vector<CoefficientRow> rows = ListCoefficients(model(), outcome->deviations);
  if (!text.isEmpty()) {
    std::erase_if(rows, [&](const CoefficientRow& row) {
      return !Text(model().FeatureName(row.feature)).contains(text, Qt::CaseInsensitive);
    });
  }
  const auto sort_by = [&](auto key) {
    std::vector<std::pair<decltype(key(rows[0])), CoefficientRow>> keyed;
    keyed.reserve(rows.size());
    for (const CoefficientRow& row : rows) keyed.emplace_back(key(row), row);
    std::ranges::stable_sort(keyed, [&](const auto& a, const auto& b) {
      return order == Qt::AscendingOrder ? a.first < b.first : b.first < a.first;
    });
    for (std::size_t k = 0; k < rows.size(); ++k) rows[k] = keyed[k].second;
  };
  if (column == kFeature && KindOf(model().scoring().encoding) != Encoding::Kind::kIndices) {
    sort_by([&](const CoefficientRow& row) {
      return Text(model().FeatureName(row.feature)).toCaseFolded();
    });
    return rows;
  }
  sort_by([&](const CoefficientRow& row) {
    const std::array keys = {static_cast<double>(row.feature),
                             static_cast<double>(row.output),
                             std::abs(row.weight),
                             std::abs(row.standardized.value_or(row.weight)),
                             row.weight,
                             row.selection.value_or(0)};
    return keys.at(column);
  });
  return rows;
}

void CoefficientList::Show(std::shared_ptr<const Outcome> outcome, std::size_t step) {
  query_.outcome = std::move(outcome);
  query_.step = step;
  Update();
}

void CoefficientList::Search(const QString& text) {
  query_.text = text.trimmed();
  Update();
}

void CoefficientList::sort(int column, Qt::SortOrder order) {
  if (column < 0) return;
  query_.column = column;
  query_.order = order;
  Update();
}

void CoefficientList::Update() {
  if (!query_.outcome) {
    worker_.Abandon();
    Reset(0, {});
    return;
  }
  worker_.Supersede([query = query_](const std::stop_token& /*stop*/) { return query.Answer(); },
                    [this](std::vector<CoefficientRow> rows) { Present(query_, std::move(rows)); },
                    [this](const QString& /*message*/) { Reset(0, {}); });
}

void CoefficientList::Present(const Query& query, std::vector<CoefficientRow> rows) {
  const auto all = std::make_shared<const std::vector<CoefficientRow>>(std::move(rows));
  const auto cell = [all](const auto& text) {
    return [all, text](int row) -> QString { return text((*all)[row]); };
  };
  using Row = const CoefficientRow&;
  Reset(
      all->size(),
      {{"Feature", cell([query](Row row) { return Text(query.model().FeatureName(row.feature)); })},
       {"Class", cell([query](Row row) {
          return query.model().outputs().size() > 1 ? Text(query.model().classes()[row.output])
                                                    : "";
        })},
       {"Weight", cell([](Row row) { return Number(row.weight); }), true,
        "What one more unit of the feature adds to the score."},
       {"Standardised", cell([](Row row) { return Number(row.standardized); }), true,
        "What one standard deviation adds, so that features in different units can be compared."},
       {Title(RatioName(query.model().scoring().loss)),
        cell([](Row row) { return Number(std::exp(row.weight)); }), true,
        "What one more unit multiplies the odds or the rate by."},
       {"Selected", cell([](Row row) {
          return row.selection ? QString::number(100 * *row.selection, 'f', 0) + '%' : "";
        }),
        true, "How often the feature was chosen when the rows were varied."}});
}

}  // namespace sparsel1::gui
