#include <QSlider>
#include <QSpinBox>

#include "state/wording.h"
#include "widgets/pages.h"
#include "widgets/parts.h"

namespace sparsel1::gui {
namespace {

// Says which model the pages show, and picks another of the same path.
class SizeBar : public QWidget {
 public:
  explicit SizeBar(Project& project) : project_(project) {
    most_->setPrefix("At most ");
    most_->setSuffix(" features");
    most_->setKeyboardTracking(false);
    best_->setToolTip("The model that predicted the left-out folds best.");
    simplest_->setToolTip("The smallest model within one standard error of the best.");
    picker_->setLayout(Row({slider_, most_, simplest_, best_}));
    picker_->layout()->setContentsMargins({});
    title_->setWordWrap(false);
    title_->setFixedWidth(290);
    setLayout(Stack({Row({title_, picker_}), warning_}));
    layout()->setContentsMargins(4, 2, 4, 2);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    connect(slider_, &QSlider::valueChanged, this, [this](int step) { project_.SetStep(step); });
    connect(most_, &QSpinBox::valueChanged, this, [this](int count) {
      is_typing_ = true;
      project_.SetStep(outcome().StepWithAtMost(count));
      is_typing_ = false;
    });
    connect(&project, &Project::ModelChanged, this, [this] { Refresh(); });
  }

 private:
  [[nodiscard]] const Outcome& outcome() const { return *project_.finished()->outcome; }

  void Refresh() {
    const Run* run = project_.finished();
    if (run == nullptr) return;
    const CrossValidation& result = outcome().result;
    const std::int64_t size = outcome().sizes[run->step];
    title_->Show("Run " + QString::number(run->number) + ": " + Count(size) + " of " +
                 Count(run->num_features, "feature"));
    warning_->Show(run->Warning());
    picker_->setVisible(outcome().sizes.size() > 1);
    title_->setMaximumWidth(outcome().sizes.size() > 1 ? title_->minimumWidth() : QWIDGETSIZE_MAX);
    const QSignalBlocker quiet_slider(slider_);
    const QSignalBlocker quiet_box(most_);
    slider_->setRange(0, static_cast<int>(outcome().sizes.size()) - 1);
    slider_->setValue(static_cast<int>(run->step));
    most_->setMaximum(static_cast<int>(std::max(run->num_features, size)));
    if (!is_typing_) most_->setValue(static_cast<int>(size));
    for (const auto& [button, step] :
         {std::pair{best_, result.best}, {simplest_, result.simplest}}) {
      button->setVisible(!result.scores.empty());
      button->setEnabled(run->step != step);
    }
  }

  Project& project_;
  bool is_typing_ = false;
  Label* title_ = Named("current model", new Label({}, Label::Kind::kHeading));
  Label* warning_ = Named("run warning", new Label({}, Label::Kind::kNote));
  QWidget* picker_ = new QWidget;
  QSlider* slider_ = Named("size", new QSlider(Qt::Horizontal));
  QSpinBox* most_ = Named("at most", new QSpinBox);
  QPushButton* best_ = Button("Best", [this] { project_.SetStep(outcome().result.best); });
  QPushButton* simplest_ =
      Button("Simplest", [this] { project_.SetStep(outcome().result.simplest); });
};

}  // namespace

QWidget* NewSizeBar(Project& project) { return new SizeBar(project); }

}  // namespace sparsel1::gui
