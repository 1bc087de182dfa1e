#pragma once

// What a chart shows, and the arithmetic of showing it.

#include <QList>
#include <QPointF>
#include <QString>
#include <vector>

namespace sparsel1::gui {

struct Curve {
  enum class Style {
    kLine,
    kThin,
    kDashed,
    kDots,
    kUpright
  };  // The last stands at its first point's x.
  static constexpr int kGrey = -1;
  static constexpr int kInk = -2;

  QString name;
  QList<QPointF> points;
  int colour = 0;
  Style style = Style::kLine;
  bool is_in_legend = true;
};

// One direction of a chart. Positions are values, or on a log axis their logarithms.
struct Scale {
  bool is_log = false;
  double min = 0;
  double max = 1;

  // It is not finite for a value that the axis cannot show.
  [[nodiscard]] double PositionOf(double value) const;
  [[nodiscard]] double ValueAt(double position) const;
  // Widens the range a little, to round ends that change seldom as points arrive.
  void Cover(double least, double most);
  // Round values within the range, by position.
  [[nodiscard]] std::vector<std::pair<double, QString>> Ticks() const;
};

// The positions of the points that can be shown, thinned to a few hundred with their extremes kept.
QList<QPointF> Visible(const Curve& curve, const Scale& x, const Scale& y);

// Every point, under "series" and the two titles.
std::string ToCsv(const std::vector<Curve>& curves, const QString& x_title, const QString& y_title);

}  // namespace sparsel1::gui
