#pragma once

#include <QGraphicsView>
#include <functional>
#include <optional>

#include "state/curves.h"

class QCategoryAxis;
class QChart;
class QMenu;
class QRubberBand;
class QToolButton;
class QXYSeries;

namespace sparsel1::gui {

// Curves with values on hover, zoom, log axes and export. It works out logarithms and ticks itself,
// because Qt's log axis goes blank at a zero, and has no labels within one decade.
class Chart : public QGraphicsView {
 public:
  Chart(const QString& title, const QString& x_title, const QString& y_title);

  // A hidden chart draws them when it is shown.
  void SetCurves(std::vector<Curve> curves);
  void SetTitles(const QString& x_title, const QString& y_title);
  void SetLog(Qt::Orientation direction, bool is_log);
  void PutLegendBeside();
  void ResetZoom();
  // As PNG, SVG or CSV, by its suffix. Throws IoError.
  void Export(const QString& path);

  [[nodiscard]] const std::vector<Curve>& curves() const { return curves_; }
  // Of the point that is nearest to a place in the view, if one is near.
  [[nodiscard]] QString DescribePointAt(QPoint place) const;
  [[nodiscard]] QPoint PlaceOf(QPointF values) const;

  std::function<void(double x)> on_click;

 private:
  struct Axis {
    QCategoryAxis* view;
    QString title;
    Scale scale{};
    QAction* log_switch = nullptr;
  };

  void showEvent(QShowEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void changeEvent(QEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;

  void BuildMenu();
  void AskToExport(const QString& suffix);
  void Restyle();
  void Redraw();
  void FitScales();
  void MatchSeries();
  [[nodiscard]] QPointF PositionAt(QPoint place) const;

  QChart* chart_;
  Axis x_;
  Axis y_;
  QMenu* menu_;
  QToolButton* menu_button_;
  QRubberBand* band_;
  std::vector<Curve> curves_;
  std::vector<QXYSeries*> series_;
  QString series_look_;  // Series are made anew only if this changes.
  std::optional<QPoint> press_;
  bool is_zoomed_ = false;
};

}  // namespace sparsel1::gui
