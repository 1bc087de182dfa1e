#pragma once

#include "sparsel1/coefficients.h"
#include "state/run.h"
#include "state/table_model.h"
#include "state/worker.h"

namespace sparsel1::gui {

// A model's weights as a table, which is searched and sorted off the owner's thread.
class CoefficientList : public TableModel {
 public:
  // Those that do not apply to a model are empty, and may be hidden.
  enum Field { kFeature, kClass, kWeight, kStandardized, kRatio, kSelection };

  CoefficientList() = default;

  // The outcome may be null.
  void Show(std::shared_ptr<const Outcome> outcome, std::size_t step);
  void Search(const QString& text);
  // Weights are ordered by their size.
  void sort(int column, Qt::SortOrder order) override;
  [[nodiscard]] bool is_busy() const { return worker_.is_busy(); }

 private:
  struct Query {
    std::shared_ptr<const Outcome> outcome;
    std::size_t step = 0;
    QString text;
    int column = kStandardized;
    Qt::SortOrder order = Qt::DescendingOrder;

    [[nodiscard]] const Model& model() const { return outcome->models()[step]; }
    [[nodiscard]] std::vector<CoefficientRow> Answer() const;
  };

  void Update();
  void Present(const Query& query, std::vector<CoefficientRow> rows);

  Query query_;
  Worker worker_;
};

}  // namespace sparsel1::gui
