// What the mouse and the menu do to a Chart.

#include <QBuffer>
#include <QFileInfo>
#include <QMenu>
#include <QMessageBox>
#include <QMouseEvent>
#include <QRubberBand>
#include <QSvgGenerator>
#include <QToolButton>
#include <QToolTip>

#include "sparsel1/error.h"
#include "sparsel1/files.h"
#include "state/file_names.h"
#include "state/wording.h"
#include "widgets/chart.h"
#include "widgets/parts.h"

namespace sparsel1::gui {

void Chart::BuildMenu() {
  for (const auto& [axis, direction] : {std::pair{&x_, Qt::Horizontal}, {&y_, Qt::Vertical}}) {
    axis->log_switch = menu_->addAction(axis == &x_ ? "Log scale across" : "Log scale upwards");
    axis->log_switch->setCheckable(true);
    connect(axis->log_switch, &QAction::triggered, this,
            [this, own = direction](bool is_on) { SetLog(own, is_on); });
  }
  menu_->addAction("Reset zoom", this, [this] { ResetZoom(); });
  menu_->addSeparator();
  for (const QString suffix : {"png", "svg", "csv"})
    menu_->addAction("Export as " + suffix.toUpper() + "…", this,
                     [this, suffix] { AskToExport(suffix); });
  menu_button_->setText("⋯");
  menu_button_->setAutoRaise(true);
  menu_button_->setToolTip("Scales and export. Drag to zoom, and double-click to zoom out.");
  connect(menu_button_, &QToolButton::clicked, this,
          [this] { menu_->popup(mapToGlobal(menu_button_->geometry().bottomLeft())); });
}

void Chart::AskToExport(const QString& suffix) {
  const QString path = AskWhereToSave(this, "Export the chart",
                                      objectName().toLower().replace(' ', '-') + '.' + suffix);
  try {
    if (!path.isEmpty()) Export(path);
  } catch (const std::runtime_error& error) {
    QMessageBox box(QMessageBox::Warning, "Export the chart", Sentence(error.what()),
                    QMessageBox::Ok, this);
    box.setTextFormat(Qt::PlainText);
    box.exec();
  }
}

void Chart::Export(const QString& path) {
  const QString suffix = QFileInfo(path).suffix().toLower();
  QBuffer bytes;
  bytes.open(QIODevice::WriteOnly);
  const auto paint = [this](QPaintDevice& device) {
    QPainter painter(&device);
    painter.setRenderHint(QPainter::Antialiasing);
    scene()->render(&painter, rect(), rect());
  };
  if (suffix == "csv") {
    bytes.write(QByteArray::fromStdString(ToCsv(curves_, x_.title, y_.title)));
  } else if (suffix == "svg") {
    QSvgGenerator drawing;
    drawing.setOutputDevice(&bytes);
    drawing.setViewBox(rect());
    drawing.setResolution(logicalDpiX());
    drawing.setTitle(objectName());
    paint(drawing);
  } else {
    QImage image(2 * size(), QImage::Format_RGB32);
    image.setDevicePixelRatio(2);
    image.fill(palette().color(QPalette::Base));
    paint(image);
    image.save(&bytes, "png");
  }
  WriteAtomically(NativePath(path), bytes.data().toStdString());
}

QString Chart::DescribePointAt(QPoint place) const {
  int least_distance = 40;
  QString text;
  for (const Curve& curve : curves_) {
    for (const QPointF& point :
         curve.style == Curve::Style::kUpright ? QList<QPointF>() : curve.points) {
      const int distance = (PlaceOf(point) - place).manhattanLength();
      if (distance >= least_distance) continue;
      least_distance = distance;
      text = curve.name + '\n' + x_.title + ": " + Number(point.x()) + '\n' + y_.title + ": " +
             QString::number(point.y(), 'g', 7);
    }
  }
  return text;
}

void Chart::contextMenuEvent(QContextMenuEvent* event) { menu_->popup(event->globalPos()); }

void Chart::mousePressEvent(QMouseEvent* event) {
  if (event->button() == Qt::LeftButton) press_ = event->pos();
}

void Chart::mouseMoveEvent(QMouseEvent* event) {
  if (!press_) {
    QToolTip::showText(event->globalPosition().toPoint(), Tip(DescribePointAt(event->pos())), this);
    return;
  }
  band_->setGeometry(QRect::span(*press_, event->pos()));
  band_->show();
}

void Chart::mouseReleaseEvent(QMouseEvent* event) {
  constexpr int kLeastDrag = 8;
  if (!press_) return;
  band_->hide();
  const QRect drag = QRect::span(*std::exchange(press_, std::nullopt), event->pos());
  if (drag.width() < kLeastDrag || drag.height() < kLeastDrag) {
    if (on_click) on_click(x_.scale.ValueAt(PositionAt(event->pos()).x()));
    return;
  }
  const QPointF least = PositionAt(drag.bottomLeft());
  const QPointF most = PositionAt(drag.topRight());
  if (qFuzzyCompare(least.x(), most.x()) || qFuzzyCompare(least.y(), most.y())) return;
  x_.scale = {x_.scale.is_log, least.x(), most.x()};
  y_.scale = {y_.scale.is_log, least.y(), most.y()};
  is_zoomed_ = true;
  Redraw();
}

void Chart::mouseDoubleClickEvent(QMouseEvent* /*event*/) { ResetZoom(); }

}  // namespace sparsel1::gui
