#include <QHeaderView>
#include <QLineEdit>

#include "state/coefficient_list.h"
#include "state/wording.h"
#include "widgets/pages.h"
#include "widgets/parts.h"

namespace sparsel1::gui {
namespace {

QString Direction(const Model& model) {
  if (model.outputs().size() > 1) return "A positive weight points to its class.";
  return "Intercept " + Number(model.intercept()) + ". A positive weight " +
         (model.classes().empty() ? "raises the prediction."
                                  : "points to " + Text(model.classes()[1]) + '.');
}

class CoefficientsPage : public QWidget {
 public:
  explicit CoefficientsPage(Project& project) : project_(project) {
    search_->setPlaceholderText("Search features");
    search_->setClearButtonEnabled(true);
    search_->setFixedWidth(240);
    view_->horizontalHeader()->setDefaultSectionSize(125);
    view_->horizontalHeader()->setSortIndicator(CoefficientList::kStandardized,
                                                Qt::DescendingOrder);
    view_->setSortingEnabled(true);
    setLayout(Stack({Row({direction_, search_}), view_, trust_}));
    connect(search_, &QLineEdit::textChanged, this,
            [this](const QString& text) { list_->Search(text); });
    connect(list_, &QAbstractItemModel::modelReset, this, [this] { Arrange(); });
    connect(&project, &Project::ModelChanged, this, [this] { Refresh(); });
  }

 private:
  void showEvent(QShowEvent* /*event*/) override { Refresh(); }

  void Refresh() {
    const Run* run = project_.finished();
    list_->Show(run != nullptr && isVisible() ? run->outcome : nullptr,
                run != nullptr ? run->step : 0);
  }

  void Arrange() {
    const Run* run = project_.finished();
    if (run == nullptr || list_->columnCount() == 0) return;
    const Model& model = run->model();
    view_->horizontalHeader()->setSectionResizeMode(CoefficientList::kFeature,
                                                    QHeaderView::Stretch);
    view_->setColumnHidden(CoefficientList::kClass, model.outputs().size() == 1);
    view_->setColumnHidden(CoefficientList::kRatio, RatioName(model.scoring().loss).empty());
    view_->setColumnHidden(CoefficientList::kSelection, model.selection().empty());
    const char* empty_reason = search_->text().isEmpty()
                                   ? " This model has no features."
                                   : " No feature of this model matches the search.";
    direction_->Show(Direction(model) + (list_->rowCount() > 0 ? "" : empty_reason));
    trust_->Show(
        model.selection().empty()
            ? "To see which features you can trust, use cross-validation or the stabilized solver."
            : "Selected is how often a feature was chosen when the rows were varied. Near 100% the "
              "choice is firm; a low share means that others could stand in for it. It is not a "
              "p-value.");
  }

  Project& project_;
  Label* direction_ = new Label;
  QLineEdit* search_ = Named("search", new QLineEdit);
  CoefficientList* list_ = new CoefficientList;
  QTableView* view_ = Named("coefficients", TableOf(list_));
  Label* trust_ = new Label({}, Label::Kind::kHint);
};

}  // namespace

QWidget* NewCoefficientsPage(Project& project) { return new CoefficientsPage(project); }

}  // namespace sparsel1::gui
