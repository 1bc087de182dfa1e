#pragma once

#include <QSplitter>
#include <QTabWidget>

#include "state/project.h"
#include "widgets/parts.h"

namespace sparsel1::gui {

// The settings, the pages and the runs, around one project.
class Workspace : public QSplitter {
 public:
  enum Page { kData, kTraining, kSize, kCoefficients, kPerformance, kExplain };

  Workspace(Project& project, QAction* fit, QAction* cancel, QWidget* corner);

  [[nodiscard]] QTabWidget& pages() const { return *pages_; }

 private:
  void Refresh();

  Project& project_;
  QTabWidget* pages_ = Named("pages", new QTabWidget);
  QWidget* size_bar_;
  Label* failure_ = Named("run error", new Label({}, Label::Kind::kError));
};

}  // namespace sparsel1::gui
