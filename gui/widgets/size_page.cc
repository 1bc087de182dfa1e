#include <cmath>

#include "state/wording.h"
#include "widgets/chart.h"
#include "widgets/pages.h"
#include "widgets/parts.h"
#include "widgets/theme.h"

namespace sparsel1::gui {
namespace {

constexpr const char* kAcross = "C (weaker penalty, more features →)";

template <class Value>
QList<QPointF> AlongPath(const Outcome& outcome, Value value) {
  QList<QPointF> points;
  for (std::size_t step = 0; step < outcome.models().size(); ++step)
    points << QPointF(outcome.models()[step].summary().c(), value(step));
  return points;
}

Curve Upright(const QString& name, const Outcome& outcome, std::size_t step, int colour) {
  return {name, {{outcome.models()[step].summary().c(), 0}}, colour, Curve::Style::kUpright};
}

std::vector<Curve> WeightCurves(const Outcome& outcome) {
  std::vector<Curve> curves;
  for (const WeightLine& line : outcome.lines) {
    const auto rank = static_cast<int>(curves.size());
    const bool is_named = rank < kNumSeriesColours;
    curves.push_back({line.name,
                      AlongPath(outcome, [&](std::size_t step) { return line.values[step]; }),
                      is_named ? rank : Curve::kGrey,
                      is_named ? Curve::Style::kLine : Curve::Style::kThin, is_named});
  }
  return curves;
}

std::vector<Curve> ScoreCurves(const Outcome& outcome) {
  const CrossValidation& result = outcome.result;
  if (result.scores.empty()) {
    return {{"Training rows", AlongPath(outcome, [&](std::size_t step) {
               return 100 * result.path.Explained(outcome.models()[step]);
             })}};
  }
  const auto shifted = [&](double errors) {
    return AlongPath(outcome, [&](std::size_t step) {
      return result.scores[step].mean + errors * result.scores[step].standard_error;
    });
  };
  return {{"Mean ± error", shifted(0)},
          {"Plus a standard error", shifted(1), 0, Curve::Style::kDashed, false},
          {"Less a standard error", shifted(-1), 0, Curve::Style::kDashed, false},
          Upright("Best", outcome, result.best, 1),
          Upright("Simplest", outcome, result.simplest, 2)};
}

class SizePage : public QWidget {
 public:
  explicit SizePage(Project& project) : project_(project) {
    for (Chart* chart : {scores_, weights_}) {
      chart->SetLog(Qt::Horizontal, true);
      chart->on_click = [this](double c) { Pick(c); };
    }
    weights_->PutLegendBeside();
    QBoxLayout* charts = Row({scores_, weights_});
    charts->setStretch(0, 2);
    charts->setStretch(1, 3);
    QBoxLayout* all = Stack({hint_, charts, filler_});
    all->setStretch(1, 1);
    setLayout(all);
    connect(&project, &Project::ModelChanged, this, [this] { Refresh(); });
  }

 private:
  void Pick(double c) {
    const std::vector<Model>& models = project_.finished()->outcome->models();
    const auto distance = [&](const Model& model) {
      return std::abs(std::log(model.summary().c() / c));
    };
    project_.SetStep(std::ranges::min_element(models, {}, distance) - models.begin());
  }

  void Refresh() {
    const Run* run = project_.finished();
    const bool has_path = run != nullptr && run->job != kFitJob;
    for (Chart* chart : {scores_, weights_}) chart->setVisible(has_path);
    filler_->setVisible(!has_path);
    hint_->Show(has_path ? "Click a chart or drag the slider to pick a model. Simplest is the "
                           "smallest one within a standard error of the best."
                         : "This run is a single fit. Set the task to cross-validation or path to "
                           "compare models of every size.");
    if (!has_path) return;
    const Outcome& outcome = *run->outcome;
    if (std::exchange(shown_, run->number) != run->number) {
      for (Chart* chart : {scores_, weights_}) chart->ResetZoom();
    }
    scores_->SetTitles(kAcross, outcome.result.scores.empty()
                                    ? "% of the loss explained"
                                    : Title(outcome.result.metric) + " across folds");
    const auto with_current = [&](std::vector<Curve> curves) {
      curves.insert(curves.begin(), Upright("Current model", outcome, run->step, Curve::kInk));
      curves.front().is_in_legend = false;
      return curves;
    };
    scores_->SetCurves(with_current(ScoreCurves(outcome)));
    weights_->SetCurves(with_current(WeightCurves(outcome)));
  }

  Project& project_;
  int shown_ = 0;
  Label* hint_ = new Label({}, Label::Kind::kHint);
  QLabel* filler_ = Caption("");
  Chart* scores_ = new Chart("Quality by model size", kAcross, {});
  Chart* weights_ = new Chart("Weights by model size", kAcross, "Standardised weight");
};

}  // namespace

QWidget* NewSizePage(Project& project) { return new SizePage(project); }

}  // namespace sparsel1::gui
