#pragma once

// The parts of the window. Each follows the project, and holds no state that it would miss.

#include <QWidget>

#include "state/project.h"

namespace sparsel1::gui {

QWidget* NewDataPage(Project& project);
QWidget* NewTrainingPage(Project& project);
QWidget* NewSizePage(Project& project);
QWidget* NewCoefficientsPage(Project& project);
QWidget* NewPerformancePage(Project& project);
QWidget* NewExplainPage(Project& project);

QWidget* NewSettingsPanel(Project& project, QAction* fit, QAction* cancel);
QWidget* NewSizeBar(Project& project);
QWidget* NewRunsPanel(Project& project);

}  // namespace sparsel1::gui
