#include "state/curves.h"

#include <algorithm>
#include <cmath>

#include "sparsel1/csv_text.h"
#include "sparsel1/text.h"

namespace sparsel1::gui {
namespace {

// 1, 2 or 5 times a power of ten, for at most six steps.
double RoundStep(double span) {
  const double power = std::pow(10, std::floor(std::log10(span / 6)));
  for (const double factor : {1, 2, 5}) {
    if (span / (factor * power) <= 6) return factor * power;
  }
  return 10 * power;
}

QString TickText(double value, double step) {
  const auto digits = static_cast<int>(
      std::clamp(std::log10(std::max(std::abs(value) / step, 1.0)) + 3, 3.0, 15.0));
  for (const auto& [unit, suffix] : {std::pair{1e6, "M"}, {1e3, "k"}}) {
    if (std::abs(value) >= unit && std::abs(value) < 1e9 && step >= unit / 10)
      return QString::number(value / unit, 'g', digits) + suffix;
  }
  return QString::number(value, 'g', std::max(digits, 6));
}

}  // namespace

double Scale::PositionOf(double value) const { return is_log ? std::log10(value) : value; }

double Scale::ValueAt(double position) const { return is_log ? std::pow(10, position) : position; }

void Scale::Cover(double least, double most) {
  if (!(least <= most)) std::tie(least, most) = std::pair(0, 1);
  if (most - least <= 1e-9 * std::abs(most)) {
    const double margin = most == 0 ? 1 : std::abs(most) / 10;
    least -= least == 0 ? 0 : margin;
    most += margin;
  }
  const double step = RoundStep(most - least) / 2;
  const double margin = step / 8;  // Keeps a line along the edge whole.
  min = std::floor(least / step) * step - margin;
  max = std::ceil(most / step) * step + margin;
}

std::vector<std::pair<double, QString>> Scale::Ticks() const {
  const bool by_powers = is_log && max - min >= 2;
  const double least = by_powers ? min : ValueAt(min);
  const double most = by_powers ? max : ValueAt(max);
  const double step = by_powers ? std::ceil(RoundStep(most - least)) : RoundStep(most - least);
  std::vector<std::pair<double, QString>> ticks;
  for (int k = 0; k < 8; ++k) {
    const double round = (std::ceil(least / step - 1e-9) + k) * step + 0.0;
    if (!(round <= most + 1e-9 * step)) break;
    const double position = std::clamp(by_powers ? round : PositionOf(round), min, max);
    ticks.emplace_back(
        position, by_powers ? TickText(ValueAt(round), ValueAt(round)) : TickText(round, step));
  }
  return ticks;
}

QList<QPointF> Visible(const Curve& curve, const Scale& x, const Scale& y) {
  constexpr qsizetype kMostGroups = 250;
  QList<QPointF> all;
  for (const QPointF& point : curve.points) {
    const QPointF position(x.PositionOf(point.x()), y.PositionOf(point.y()));
    if (curve.style == Curve::Style::kUpright && std::isfinite(position.x()))
      return {{position.x(), y.min}, {position.x(), y.max}};
    if (std::isfinite(position.x()) && std::isfinite(position.y())) all << position;
  }
  if (curve.style == Curve::Style::kDots || all.size() <= 2 * kMostGroups) return all;
  // A line's points ascend. One beyond each end keeps it running to the edge.
  const auto begin = std::ranges::find_if(all.begin() + 1, all.end(),
                                          [&](QPointF at) { return at.x() >= x.min; }) -
                     1;
  const auto end =
      std::ranges::find_if(begin, all.end() - 1, [&](QPointF at) { return at.x() > x.max; }) + 1;
  QList<QPointF> kept = {*begin};
  for (auto group = begin; group != end;) {
    const double edge = group->x() + (x.max - x.min) / kMostGroups;
    const auto next =
        std::ranges::find_if(group + 1, end, [&](QPointF at) { return at.x() > edge; });
    const auto [low, high] = std::ranges::minmax_element(group, next, {}, &QPointF::y);
    kept << *std::min(low, high) << *std::max(low, high);
    group = next;
  }
  return kept << *(end - 1);
}

std::string ToCsv(const std::vector<Curve>& curves, const QString& x_title,
                  const QString& y_title) {
  const auto cell = [](const QString& text) { return ToCsvCell(text.toStdString()); };
  std::string text = "series," + cell(x_title) + ',' + cell(y_title) + '\n';
  for (const Curve& curve : curves) {
    const std::string name = cell(curve.name);
    for (const QPointF& point : curve.points)
      text += name + ',' + FormatNumber(point.x()) + ',' +
              (curve.style == Curve::Style::kUpright ? "" : FormatNumber(point.y())) + '\n';
  }
  return text;
}

}  // namespace sparsel1::gui
