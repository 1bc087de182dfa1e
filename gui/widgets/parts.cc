#include "widgets/parts.h"

#include <QFileDialog>
#include <QHeaderView>
#include <QSettings>
#include <QWheelEvent>

namespace sparsel1::gui {
namespace {

class QuietComboBox : public QComboBox {
  void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

QBoxLayout* Filled(QBoxLayout* layout, std::initializer_list<QObject*> items) {
  for (QObject* item : items) {
    if (auto* widget = qobject_cast<QWidget*>(item)) {
      layout->addWidget(widget);
    } else if (auto* inner = qobject_cast<QLayout*>(item)) {
      layout->addLayout(inner);
    } else {
      layout->addStretch(1);
    }
  }
  return layout;
}

QString Ask(QFileDialog& dialog) {
  dialog.setDirectory(QSettings().value("folder", QDir::currentPath()).toString());
  if (dialog.exec() != QDialog::Accepted) return {};
  QString path = dialog.selectedFiles().constFirst();
  QSettings().setValue("folder", QFileInfo(path).path());
  return path;
}

}  // namespace

Label::Label(const QString& text, Kind kind) {
  constexpr std::array kKinds = {"plain", "hint", "heading", "error", "note"};
  setProperty("kind", kKinds.at(static_cast<std::size_t>(kind)));
  setTextFormat(Qt::PlainText);
  setTextInteractionFlags(Qt::TextSelectableByMouse);
  setWordWrap(true);
  setMinimumWidth(1);  // A long word from a file must not widen the window.
  setText(text);
  if (text.isEmpty()) hide();
}

void Label::Show(const QString& text) {
  constexpr qsizetype kMostCharacters = 900;
  setText(text.size() > kMostCharacters ? text.left(kMostCharacters) + "…" : text);
  setVisible(!text.isEmpty());
}

Form::Form(QWidget* parent) : QGridLayout(parent) {
  setColumnStretch(1, 1);
  setAlignment(Qt::AlignTop);
}

void Form::Put(int row, const QString& title, QWidget* field) {
  if (title.isEmpty()) {
    addWidget(field, row, 0, 1, 2);
    return;
  }
  QLabel* caption = Caption(title);
  caption->setToolTip(field->toolTip());
  addWidget(caption, row, 0);
  addWidget(field, row, 1);
}

void Form::ShowRow(QWidget* field, bool is_shown) const {
  field->setVisible(is_shown);
  itemAt(indexOf(field) - 1)->widget()->setVisible(is_shown);
}

QLabel* Caption(const QString& text) {
  auto* label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  label->setText(text);
  return label;
}

QPushButton* Button(const QString& text, const std::function<void()>& on_click) {
  auto* button = Named(QString(text).remove('&'), new QPushButton(text));
  QObject::connect(button, &QPushButton::clicked, button, on_click);
  return button;
}

QComboBox* Choices() {
  auto* box = new QuietComboBox;
  box->setFocusPolicy(Qt::StrongFocus);
  box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  box->setMinimumContentsLength(8);
  return box;
}

QTableView* TableOf(QAbstractItemModel* model) {
  auto* view = new QTableView;
  model->setParent(view);
  view->setModel(model);
  view->setAlternatingRowColors(true);
  view->setShowGrid(false);
  view->setWordWrap(false);
  view->setSelectionBehavior(QAbstractItemView::SelectRows);
  view->setSelectionMode(QAbstractItemView::SingleSelection);
  view->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
  view->horizontalHeader()->setHighlightSections(false);
  view->verticalHeader()->hide();
  view->verticalHeader()->setDefaultSectionSize(view->fontMetrics().height() + 9);
  return view;
}

QBoxLayout* Row(std::initializer_list<QObject*> items) { return Filled(new QHBoxLayout, items); }

QBoxLayout* Stack(std::initializer_list<QObject*> items) { return Filled(new QVBoxLayout, items); }

QString AskForFile(QWidget* parent, const QString& title, const QString& filter) {
  QFileDialog dialog(parent, title, {}, filter);
  dialog.setFileMode(QFileDialog::ExistingFile);
  return Ask(dialog);
}

QString AskWhereToSave(QWidget* parent, const QString& title, const QString& name) {
  const QString suffix = QFileInfo(name).suffix();
  QFileDialog dialog(parent, title, {}, "*." + suffix + ";;All files (*)");
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix(suffix);
  dialog.selectFile(name);
  return Ask(dialog);
}

}  // namespace sparsel1::gui
