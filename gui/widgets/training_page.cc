#include <QElapsedTimer>
#include <QGridLayout>

#include "widgets/chart.h"
#include "widgets/pages.h"
#include "widgets/parts.h"

namespace sparsel1::gui {
namespace {

class TrainingPage : public QWidget {
 public:
  explicit TrainingPage(Project& project) : project_(project) {
    across_->addItems({"Steps", "Seconds"});
    connect(across_, &QComboBox::activated, this, [this] {
      for (Chart* chart : charts_) chart->ResetZoom();
      Redraw();
    });
    auto* grid = new QGridLayout;
    for (int k = 0; k < std::ssize(charts_); ++k) grid->addWidget(charts_.at(k), k / 2, k % 2);
    QBoxLayout* top = Row({new Label("A step is one iteration of a single fit, one model of a "
                                     "path, or a batch of an online solver's rows.",
                                     Label::Kind::kHint),
                           Caption("Across"), across_});
    top->setStretch(0, 1);
    QBoxLayout* all = Stack({top, grid});
    all->setStretch(1, 1);
    setLayout(all);
    connect(&project, &Project::RunsChanged, this, [this] { Redraw(); });
    connect(&project, &Project::Progressed, this, [this] { RedrawIfDue(); });
  }

 private:
  void showEvent(QShowEvent* /*event*/) override { Redraw(); }

  // The solver uses every core, so drawing gets a fixed small share of the time.
  void RedrawIfDue() {
    constexpr int kRestPerWork = 40;
    if (!isVisible() || (since_drawn_.isValid() && since_drawn_.elapsed() < rest_milliseconds_))
      return;
    since_drawn_.start();
    Redraw();
    for (Chart* chart : charts_) chart->viewport()->repaint();
    rest_milliseconds_ = kRestPerWork * since_drawn_.restart();
  }

  // On a plain axis, one run would hide others that are far shorter or sparser.
  void ChooseScales(const std::vector<Curve>& nonzeros) {
    const auto are_far_apart = [&](auto size_of) {
      if (nonzeros.empty()) return false;
      const auto [least, most] = std::ranges::minmax_element(nonzeros, {}, size_of);
      return size_of(*least) > 0 && size_of(*most) > 10 * size_of(*least);
    };
    const bool across = are_far_apart([](const Curve& curve) { return curve.points.back().x(); });
    const bool upwards = are_far_apart([](const Curve& curve) { return curve.points.back().y(); });
    if (std::exchange(is_log_across_, across) != across) {
      for (Chart* chart : charts_) chart->SetLog(Qt::Horizontal, across);
    }
    if (std::exchange(is_log_upwards_, upwards) != upwards)
      charts_[1]->SetLog(Qt::Vertical, upwards);
  }

  void Redraw() {
    if (!isVisible()) return;
    const bool by_seconds = across_->currentIndex() == 1;
    std::array<std::vector<Curve>, 4> curves;
    for (const Run& run : project_.runs()) {
      if (!run.is_plotted || run.trace.empty()) continue;
      for (std::vector<Curve>& own : curves) own.push_back({run.Name(), {}, run.number - 1});
      for (double step = 1; const Progress& record : run.trace) {
        const double x = by_seconds ? record.seconds : step;
        curves[0].back().points << QPointF(x, 100 * run.Sparsity(record));
        curves[1].back().points << QPointF(x, static_cast<double>(record.nonzeros));
        curves[2].back().points << QPointF(step++, record.seconds);
        curves[3].back().points << QPointF(x, record.objective);
      }
    }
    if (project_.running() == nullptr) ChooseScales(curves[1]);
    const std::array upwards = {"% of features inactive", "Weights", "Seconds", "Objective"};
    for (std::size_t k = 0; k < charts_.size(); ++k) {
      charts_.at(k)->SetTitles(by_seconds && k != 2 ? "Seconds" : "Step", upwards.at(k));
      charts_.at(k)->SetCurves(std::move(curves.at(k)));
    }
  }

  Project& project_;
  QComboBox* across_ = Named("across", Choices());
  std::array<Chart*, 4> charts_ = {
      new Chart("Active-set sparsity", {}, {}), new Chart("Non-zero weights", {}, {}),
      new Chart("Cumulative time", {}, {}), new Chart("Objective", {}, {})};
  bool is_log_across_ = false;
  bool is_log_upwards_ = false;
  QElapsedTimer since_drawn_;
  qint64 rest_milliseconds_ = 0;
};

}  // namespace

QWidget* NewTrainingPage(Project& project) { return new TrainingPage(project); }

}  // namespace sparsel1::gui
