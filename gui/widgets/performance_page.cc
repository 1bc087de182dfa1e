#include <QGridLayout>
#include <QHeaderView>
#include <QSlider>

#include "state/wording.h"
#include "widgets/chart.h"
#include "widgets/pages.h"
#include "widgets/parts.h"
#include "widgets/theme.h"

namespace sparsel1::gui {
namespace {

Curve CurveOf(const QString& name, const std::vector<CurvePoint>& points, Curve::Style style,
              int colour = 0) {
  Curve curve{name, {}, colour, style, false};
  for (const auto [x, y] : points) curve.points << QPointF(x, y);
  return curve;
}

Curve Guide(const QString& name, CurvePoint from, CurvePoint to) {
  return CurveOf(name, {from, to}, Curve::Style::kDashed, Curve::kGrey);
}

QString Summary(const Metrics& metrics) {
  QStringList parts = {Count(metrics.num_rows, "held-out row")};
  for (const auto& [name, value] : {std::pair{"AUC", metrics.auc},
                                    {"log loss", metrics.log_loss},
                                    {"RMSE", metrics.rmse},
                                    {"deviance", metrics.deviance}}) {
    if (value) parts << name + (' ' + Number(value));
  }
  if (!metrics.auc && metrics.accuracy) parts << "accuracy " + Percent(*metrics.accuracy);
  return parts.join("  ·  ");
}

class PerformancePage : public QWidget {
 public:
  explicit PerformancePage(Project& project) : project_(project) {
    threshold_->setRange(0, Diagnosis::kThresholds - 1);
    auto* matrix = new QWidget;
    matrix->setLayout(Stack({Row({threshold_title_, threshold_}), confusion_view_, rates_}));
    matrix->layout()->setContentsMargins(4, 0, 0, 0);
    matrix->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    confusion_view_->setSelectionMode(QAbstractItemView::NoSelection);
    confusion_view_->setAlternatingRowColors(false);
    auto* grid = new QGridLayout(classes_);
    for (int k = 0;
         QWidget* part : std::initializer_list<QWidget*>{roc_, precision_, calibration_, matrix}) {
      grid->addWidget(part, k / 2, k % 2);
      grid->setRowStretch(k / 2, 1);
      grid->setColumnStretch(k++ % 2, 1);
    }
    numbers_->setLayout(Row({fitted_, residuals_}));
    for (QWidget* part : {classes_, numbers_}) {
      part->layout()->setContentsMargins({});
    }
    QBoxLayout* all = Stack({Row({summary_, focus_title_, focus_}), obstacle_, classes_, numbers_});
    all->addStretch(0);
    for (QWidget* part : {classes_, numbers_}) all->setStretchFactor(part, 1);
    setLayout(all);
    summary_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    connect(threshold_, &QSlider::valueChanged, this, [this](int percent) {
      if (percent != project_.threshold_percent()) project_.SetThreshold(percent);
      ShowClasses();
    });
    connect(focus_, &QComboBox::activated, this,
            [this](int position) { project_.SetFocus(position); });
    connect(&project, &Project::Assessed, this, [this] { Refresh(); });
  }

 private:
  void Refresh() {
    const auto& [diagnosis, obstacle] = project_.assessment();
    const bool has_classes = diagnosis && !diagnosis->confusion.empty();
    obstacle_->Show(obstacle);
    const QString placeholder = obstacle.isEmpty() ? "Scoring the held-out rows…" : "";
    summary_->Show(diagnosis ? Summary(diagnosis->metrics) : placeholder);
    classes_->setVisible(has_classes);
    numbers_->setVisible(diagnosis && !has_classes);
    const bool has_many = has_classes && diagnosis->confusion.size() == 1;
    for (QWidget* part : std::initializer_list<QWidget*>{focus_title_, focus_})
      part->setVisible(has_many);
    threshold_->setVisible(!has_many);
    if (!diagnosis) return;
    if (!has_classes) {
      ShowNumbers(*diagnosis);
      return;
    }
    focus_->clear();
    for (const std::string& name : project_.finished()->model().classes())
      focus_->addItem(Text(name));
    focus_->setCurrentIndex(static_cast<int>(project_.focus()));
    const QSignalBlocker quiet(threshold_);
    threshold_->setValue(project_.threshold_percent());
    ShowClasses();
  }

  void ShowNumbers(const Diagnosis& diagnosis) {
    const auto [least, most] = std::ranges::minmax(diagnosis.fitted, {}, &CurvePoint::x);
    fitted_->SetCurves({CurveOf("Row", diagnosis.fitted, Curve::Style::kDots),
                        Guide("Exact", {least.x, least.x}, {most.x, most.x})});
    residuals_->SetCurves({CurveOf("Row", diagnosis.residuals, Curve::Style::kDots),
                           Guide("Exact", {least.x, 0}, {most.x, 0})});
  }

  void ShowClasses() {
    using enum Curve::Style;
    const Diagnosis& diagnosis = *project_.assessment().diagnosis;
    const Model& model = project_.finished()->model();
    const bool has_two = diagnosis.confusion.size() > 1;
    const std::vector<double>& counts = diagnosis.confusion[has_two ? threshold_->value() : 0];
    const ClassRates rates = RatesOf(counts, project_.focus());
    const auto marked = [&](const std::vector<CurvePoint>& points, Curve guide, CurvePoint mark) {
      return std::vector{CurveOf("Model", points, kLine), std::move(guide),
                         CurveOf("Current decision", {mark}, kDots, 1)};
    };
    roc_->SetCurves(marked(diagnosis.roc, Guide("Guessing", {0, 0}, {1, 1}),
                           {rates.false_alarms, rates.recall}));
    precision_->SetCurves(marked(diagnosis.precision_recall,
                                 Guide("Guessing", {0, rates.prevalence}, {1, rates.prevalence}),
                                 {rates.recall, rates.precision}));
    calibration_->SetTitles(model.scoring().has_probabilities()
                                ? "Predicted probability"
                                : "This loss gives no probabilities",
                            "Actual share");
    calibration_->SetCurves({CurveOf("Model", diagnosis.calibration, kLine),
                             CurveOf("A tenth of the rows", diagnosis.calibration, kDots),
                             Guide("Exact", {0, 0}, {1, 1})});
    const QString name = Text(model.classes()[project_.focus()]);
    threshold_title_->setText(has_two ? "Threshold " +
                                            QString::number(threshold_->value() / 100.0, 'f', 2)
                                      : "Each row is given its likeliest class.");
    rates_->Show("Accuracy " + Percent(rates.accuracy) + ". For " + name + ": precision " +
                 Percent(rates.precision) + ", recall " + Percent(rates.recall) + '.');
    ShowConfusion(model.classes(), counts);
  }

  void ShowConfusion(const std::vector<std::string>& classes, const std::vector<double>& counts) {
    const auto shared = std::make_shared<const std::vector<double>>(counts);
    std::vector<TableModel::Column> columns = {
        {"Actual ↓  Predicted →", [classes](int row) { return Text(classes[row]); }}};
    for (std::size_t k = 0; k < classes.size(); ++k) {
      const auto tint = [k](int row, int role) {
        QColor colour = SeriesColour(std::cmp_equal(row, k) ? 0 : 1);
        colour.setAlpha(std::cmp_equal(row, k) ? 50 : 18);
        return role == Qt::BackgroundRole ? QVariant(colour) : QVariant();
      };
      columns.push_back({Text(classes[k]),
                         [shared, k, width = classes.size()](int row) {
                           return Number((*shared)[row * width + k]);
                         },
                         true,
                         {},
                         tint});
    }
    confusion_->Reset(classes.size(), std::move(columns));
    confusion_view_->horizontalHeader()->setSectionResizeMode(
        classes.size() <= 4 ? QHeaderView::Stretch : QHeaderView::Interactive);
    confusion_view_->horizontalHeader()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
  }

  Project& project_;
  Label* summary_ = Named("held-out summary", new Label);
  Label* obstacle_ = Named("obstacle", new Label({}, Label::Kind::kNote));
  QLabel* focus_title_ = Caption("Curves for");
  QComboBox* focus_ = Named("focus", Choices());
  QWidget* classes_ = new QWidget;
  QWidget* numbers_ = new QWidget;
  Chart* roc_ = new Chart("ROC", "False positive rate", "True positive rate");
  Chart* precision_ = new Chart("Precision and recall", "Recall", "Precision");
  Chart* calibration_ = new Chart("Calibration", {}, {});
  Chart* fitted_ = new Chart("Actual against predicted", "Predicted", "Actual");
  Chart* residuals_ = new Chart("Residuals", "Predicted", "Actual − predicted");
  QLabel* threshold_title_ = Caption("");
  QSlider* threshold_ = Named("threshold", new QSlider(Qt::Horizontal));
  TableModel* confusion_ = new TableModel;
  QTableView* confusion_view_ = Named("confusion", TableOf(confusion_));
  Label* rates_ = new Label;
};

}  // namespace

QWidget* NewPerformancePage(Project& project) { return new PerformancePage(project); }

}  // namespace sparsel1::gui
