#pragma once

#include <QWidget>

#include "state/project.h"

namespace sparsel1::gui {

// Each column's role, which can be changed, and what its cells hold.
QWidget* NewColumnsTable(Project& project);

QString ColumnName(const Data& data, std::size_t column);

}  // namespace sparsel1::gui
