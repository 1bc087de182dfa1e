#include "widgets/chart.h"

#include <QApplication>
#include <QCategoryAxis>
#include <QChart>
#include <QGraphicsLayout>
#include <QLegendMarker>
#include <QLineSeries>
#include <QMenu>
#include <QRubberBand>
#include <QScatterSeries>
#include <QToolButton>
#include <cmath>

#include "widgets/parts.h"
#include "widgets/theme.h"

namespace sparsel1::gui {
namespace {

QXYSeries* NewSeries(const Curve& curve) {
  using enum Curve::Style;
  const QColor colour = SeriesColour(curve.colour);
  // A line of one point would not show.
  if (curve.style == kDots || (curve.style != kUpright && curve.points.size() == 1)) {
    auto* dots = new QScatterSeries;
    dots->setMarkerSize(curve.points.size() > 100 ? 4 : 8);
    dots->setPen(QPen(colour, 0));
    dots->setBrush(colour);
    return dots;
  }
  auto* line = new QLineSeries;
  const bool is_dashed = curve.style == kDashed ||
                         (curve.style == kUpright && curve.colour != Curve::kInk) ||
                         curve.colour >= kNumSeriesColours;
  line->setPen(QPen(colour, curve.style == kThin || curve.style == kDashed ? 1 : 2,
                    is_dashed ? Qt::DashLine : Qt::SolidLine));
  return line;
}

void ShowScale(QCategoryAxis& axis, const Scale& scale) {
  QStringList labels;
  const auto ticks = scale.Ticks();
  for (const auto& [position, label] : ticks) labels << label;
  if (axis.min() == scale.min && axis.max() == scale.max && labels == axis.categoriesLabels())
    return;
  for (const QString& label : axis.categoriesLabels()) axis.remove(label);
  axis.setRange(scale.min, scale.max);
  axis.setStartValue(scale.min - (scale.max - scale.min));
  for (const auto& [position, label] : ticks) axis.append(label, position);
}

}  // namespace

Chart::Chart(const QString& title, const QString& x_title, const QString& y_title)
    : chart_(new QChart),
      x_{new QCategoryAxis, x_title},
      y_{new QCategoryAxis, y_title},
      menu_(new QMenu(this)),
      menu_button_(new QToolButton(this)),
      band_(new QRubberBand(QRubberBand::Rectangle, this)) {
  Named(title, this);
  setScene(new QGraphicsScene(this));
  scene()->addItem(chart_);
  setRenderHint(QPainter::Antialiasing);
  setFrameShape(QFrame::NoFrame);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  setMinimumSize(220, 150);
  setMouseTracking(true);
  setAcceptDrops(false);
  chart_->setTitle(title);
  chart_->layout()->setContentsMargins(0, 0, 0, 0);
  chart_->setMargins({4, 6, 12, 2});
  chart_->setBackgroundRoundness(0);
  chart_->legend()->setAlignment(Qt::AlignBottom);
  chart_->legend()->layout()->setContentsMargins(0, 0, 0, 0);
  chart_->legend()->setMarkerShape(QLegend::MarkerShapeFromSeries);
  for (Axis* axis : {&x_, &y_}) {
    axis->view->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
    axis->view->setTruncateLabels(false);
    chart_->addAxis(axis->view, axis == &x_ ? Qt::AlignBottom : Qt::AlignLeft);
  }
  SetTitles(x_title, y_title);
  BuildMenu();
  Restyle();
}

void Chart::SetCurves(std::vector<Curve> curves) {
  curves_ = std::move(curves);
  Redraw();
}

// Qt Charts takes every text as markup.
void Chart::SetTitles(const QString& x_title, const QString& y_title) {
  x_.view->setTitleText((x_.title = x_title).toHtmlEscaped());
  y_.view->setTitleText((y_.title = y_title).toHtmlEscaped());
}

void Chart::SetLog(Qt::Orientation direction, bool is_log) {
  Axis& axis = direction == Qt::Horizontal ? x_ : y_;
  axis.scale.is_log = is_log;
  axis.log_switch->setChecked(is_log);
  ResetZoom();
}

void Chart::PutLegendBeside() { chart_->legend()->setAlignment(Qt::AlignRight); }

void Chart::ResetZoom() {
  is_zoomed_ = false;
  Redraw();
}

void Chart::Restyle() {
  const QPalette colours = QApplication::palette();
  QFont small = font();
  small.setPointSizeF(0.9 * small.pointSizeF());
  QFont bold = font();
  bold.setBold(true);
  chart_->setBackgroundBrush(colours.base());
  chart_->setTitleBrush(colours.text());
  chart_->setTitleFont(bold);
  chart_->legend()->setLabelBrush(colours.text());
  chart_->legend()->setFont(small);
  for (QCategoryAxis* axis : {x_.view, y_.view}) {
    axis->setLabelsBrush(colours.placeholderText());
    axis->setTitleBrush(colours.placeholderText());
    axis->setLabelsFont(small);
    axis->setTitleFont(small);
    axis->setGridLineColor(colours.color(QPalette::Mid));
    axis->setLinePenColor(colours.color(QPalette::Mid));
  }
  series_look_ = "stale";
  Redraw();
}

void Chart::FitScales() {
  for (Axis* axis : {&x_, &y_}) {
    double least = HUGE_VAL;
    double most = -HUGE_VAL;
    for (const Curve& curve : curves_) {
      // Thin lines are background, and one that soars must not flatten the rest.
      if (axis == &y_ &&
          (curve.style == Curve::Style::kUpright || curve.style == Curve::Style::kThin))
        continue;
      for (const QPointF& point : curve.points) {
        const double position = axis->scale.PositionOf(axis == &x_ ? point.x() : point.y());
        if (!std::isfinite(position)) continue;
        least = std::min(least, position);
        most = std::max(most, position);
      }
    }
    axis->scale.Cover(least, most);
  }
}

void Chart::MatchSeries() {
  QString look;
  for (const Curve& curve : curves_) {
    look +=
        curve.name + QString::asprintf("\n%d %d %d %d", curve.colour, static_cast<int>(curve.style),
                                       static_cast<int>(curve.is_in_legend),
                                       static_cast<int>(curve.points.size() == 1));
  }
  if (std::exchange(series_look_, look) == look) return;
  chart_->removeAllSeries();
  series_.clear();
  for (const Curve& curve : curves_) {
    constexpr qsizetype kLongName = 28;
    QXYSeries* series = series_.emplace_back(NewSeries(curve));
    series->setName((curve.name.size() > kLongName ? curve.name.left(kLongName) + "…" : curve.name)
                        .toHtmlEscaped());
    chart_->addSeries(series);
    series->attachAxis(x_.view);
    series->attachAxis(y_.view);
    chart_->legend()->markers(series).constFirst()->setVisible(curve.is_in_legend);
  }
  chart_->legend()->setVisible(std::ranges::any_of(curves_, &Curve::is_in_legend));
}

void Chart::Redraw() {
  if (!isVisible()) return;
  if (!is_zoomed_) FitScales();
  MatchSeries();
  ShowScale(*x_.view, x_.scale);
  ShowScale(*y_.view, y_.scale);
  for (std::size_t k = 0; k < curves_.size(); ++k) {
    const QList<QPointF> points = Visible(curves_[k], x_.scale, y_.scale);
    if (points != series_[k]->points()) series_[k]->replace(points);
  }
}

QPoint Chart::PlaceOf(QPointF values) const {
  const QRectF area = chart_->plotArea();
  const auto share = [](const Scale& scale, double value) {
    const double own = (scale.PositionOf(value) - scale.min) / (scale.max - scale.min);
    return std::abs(own) < 100 ? own : -100;
  };
  return QPointF(area.left() + area.width() * share(x_.scale, values.x()),
                 area.bottom() - area.height() * share(y_.scale, values.y()))
      .toPoint();
}

QPointF Chart::PositionAt(QPoint place) const {
  const QRectF area = chart_->plotArea();
  return {std::lerp(x_.scale.min, x_.scale.max, (place.x() - area.left()) / area.width()),
          std::lerp(y_.scale.min, y_.scale.max, (area.bottom() - place.y()) / area.height())};
}

void Chart::showEvent(QShowEvent* event) {
  QGraphicsView::showEvent(event);
  Redraw();
}

void Chart::resizeEvent(QResizeEvent* event) {
  QGraphicsView::resizeEvent(event);
  chart_->setMinimumSize(size());
  chart_->resize(size());
  setSceneRect(rect());
  menu_button_->setGeometry(width() - 30, 3, 26, 20);
}

void Chart::changeEvent(QEvent* event) {
  QGraphicsView::changeEvent(event);
  if (event->type() == QEvent::PaletteChange && x_.log_switch != nullptr) Restyle();
}

}  // namespace sparsel1::gui
