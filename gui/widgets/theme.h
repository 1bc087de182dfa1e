#pragma once

#include <QColor>

namespace sparsel1::gui {

void ApplyTheme(bool is_dark);

// For a Curve's colour. They are Okabe and Ito's, which colour-blind readers can tell apart.
inline constexpr int kNumSeriesColours = 6;
QColor SeriesColour(int colour);

}  // namespace sparsel1::gui
