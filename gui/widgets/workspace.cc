#include "widgets/workspace.h"

#include <QStackedWidget>

#include "widgets/pages.h"

namespace sparsel1::gui {
namespace {

// Says what to do in the page's place for as long as it has nothing to show.
QWidget* Awaiting(Project& project, QWidget* page, bool needs_model) {
  auto* hint = new Label("", Label::Kind::kHint);
  hint->setAlignment(Qt::AlignCenter);
  auto* both = new QStackedWidget;
  both->addWidget(hint);
  both->addWidget(page);
  const auto refresh = [=, &project] {
    const Run* run = project.selected();
    if (run == nullptr) {
      hint->setText("Press Fit to train a model.");
    } else {
      hint->setText(run->is_pending ? "This page fills in when the run has finished."
                                    : "This run has no model.");
    }
    both->setCurrentIndex(
        static_cast<int>(needs_model ? project.finished() != nullptr : !project.runs().empty()));
  };
  for (const auto signal : {&Project::RunsChanged, &Project::ModelChanged})
    QObject::connect(&project, signal, both, refresh);
  return both;
}

}  // namespace

Workspace::Workspace(Project& project, QAction* fit, QAction* cancel, QWidget* corner)
    : project_(project), size_bar_(NewSizeBar(project)) {
  pages_->addTab(NewDataPage(project), "Data");
  pages_->addTab(Awaiting(project, NewTrainingPage(project), false), "Training");
  pages_->addTab(Awaiting(project, NewSizePage(project), true), "Model size");
  pages_->addTab(Awaiting(project, NewCoefficientsPage(project), true), "Coefficients");
  pages_->addTab(Awaiting(project, NewPerformancePage(project), true), "Performance");
  pages_->addTab(Awaiting(project, NewExplainPage(project), true), "Explain a case");
  pages_->setCornerWidget(corner);
  auto* middle = new QWidget;
  QBoxLayout* parts = Stack({pages_, size_bar_, failure_});
  parts->setStretch(0, 1);
  parts->setContentsMargins(0, 6, 6, 0);
  middle->setLayout(parts);
  auto* right = Named("runs split", new QSplitter(Qt::Vertical));
  right->addWidget(middle);
  right->addWidget(NewRunsPanel(project));
  right->setStretchFactor(0, 1);
  right->setSizes({1000, 125});
  right->setChildrenCollapsible(false);
  addWidget(NewSettingsPanel(project, fit, cancel));
  addWidget(right);
  setStretchFactor(1, 1);
  setSizes({300, 980});
  setChildrenCollapsible(false);
  Named("settings split", this);

  connect(pages_, &QTabWidget::currentChanged, this, [this] { Refresh(); });
  connect(&project, &Project::ModelChanged, this, [this] { Refresh(); });
  connect(&project, &Project::Opened, this,
          [this] { pages_->setCurrentIndex(project_.runs().empty() ? kData : kCoefficients); });
  // The first result comes forward. Later ones are for comparing, which the user does where they
  // are.
  connect(&project, &Project::RunEnded, this, [this] {
    const Run* run = project_.finished();
    if (run != nullptr && project_.runs().size() == 1 && run->job != kFitJob &&
        pages_->currentIndex() == kTraining)
      pages_->setCurrentIndex(kSize);
  });
  Refresh();
}

void Workspace::Refresh() {
  const Run* run = project_.selected();
  const bool has_warning = run != nullptr && !run->Warning().isEmpty();
  size_bar_->setVisible(
      project_.finished() != nullptr &&
      (pages_->currentIndex() > kTraining || (pages_->currentIndex() == kTraining && has_warning)));
  failure_->Show(run != nullptr && !run->error.isEmpty()
                     ? "Run " + QString::number(run->number) + " failed. " + run->error
                     : "");
}

}  // namespace sparsel1::gui
