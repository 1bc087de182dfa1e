#include "widgets/theme.h"

#include <QApplication>
#include <QPalette>
#include <array>

#include "state/curves.h"

namespace sparsel1::gui {

void ApplyTheme(bool is_dark) {
  const auto pick = [is_dark](const char* light, const char* dark) {
    return QString(is_dark ? dark : light);
  };
  QPalette palette(QColor(pick("#f7f8fa", "#2f333a")), QColor(pick("#f0f2f5", "#2a2e34")));
  const QString ink = pick("#1c2128", "#e6e9ed");
  const QString faint = pick("#5b6470", "#a4adb8");
  for (const auto role :
       {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
    palette.setColor(role, ink);
    palette.setColor(QPalette::Disabled, role, pick("#9aa1ab", "#737b86"));
  }
  for (const auto role : {QPalette::Base, QPalette::ToolTipBase})
    palette.setColor(role, pick("#ffffff", "#1e2126"));
  palette.setColor(QPalette::AlternateBase, pick("#f6f8fa", "#25292f"));
  palette.setColor(QPalette::Mid, pick("#dde1e6", "#3d434c"));
  palette.setColor(QPalette::PlaceholderText, faint);
  palette.setColor(QPalette::Highlight, pick("#cfe5f7", "#29506f"));
  palette.setColor(QPalette::HighlightedText, ink);
  QApplication::setStyle("Fusion");
  QApplication::setPalette(palette);
  qApp->setStyleSheet(QString(R"(
      QLabel[kind="hint"] { color: %1; }
      QLabel[kind="heading"] { font-weight: 600; font-size: 11pt; }
      QLabel[kind="error"] { background: %2; border-left: 3px solid #d55e00; padding: 5px; }
      QLabel[kind="note"] { background: %3; border-left: 3px solid #e69f00; padding: 5px; }
      QPushButton[primary="true"]:enabled { background: #0072b2; color: white; font-weight: 600; }
      QProgressBar::chunk { background: #0072b2; }
  )")
                          .arg(faint, pick("#fde9e0", "#4a2c1d"), pick("#fff6df", "#433a1f")));
}

QColor SeriesColour(int colour) {
  const QPalette palette = QApplication::palette();
  if (colour == Curve::kInk) return palette.color(QPalette::Text);
  if (colour == Curve::kGrey) return {140, 148, 158, 150};
  std::array<QRgb, kNumSeriesColours> colours = {0x0072b2, 0xd55e00, 0x009e73,
                                                 0xcc79a7, 0xe69f00, 0x56b4e9};
  if (palette.color(QPalette::Base).lightness() < 128) std::swap(colours.front(), colours.back());
  return colours.at(colour % kNumSeriesColours);
}

}  // namespace sparsel1::gui
