#pragma once

// Small pieces that every page uses.

#include <QBoxLayout>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>
#include <QTableView>

#include "state/table_model.h"

namespace sparsel1::gui {

// Every label is plain text, since names come from files. It wraps, and hides while it is empty.
class Label : public QLabel {
 public:
  enum class Kind { kPlain, kHint, kHeading, kError, kNote };

  explicit Label(const QString& text = {}, Kind kind = Kind::kPlain);
  void Show(const QString& text);
};

// Titled rows, of which some come and go. Qt 6.4's QFormLayout loses others when that happens.
class Form : public QGridLayout {
 public:
  explicit Form(QWidget* parent);

  // Without a title, the field takes the whole row.
  void Put(int row, const QString& title, QWidget* field);
  void Add(const QString& title, QWidget* field) { Put(rowCount(), title, field); }
  void ShowRow(QWidget* field, bool is_shown) const;
};

// One that stays on a line, beside a control.
QLabel* Caption(const QString& text);

template <class Widget>
Widget* Named(const QString& name, Widget* widget) {
  widget->setObjectName(name);
  widget->setAccessibleName(name);
  return widget;
}

QPushButton* Button(const QString& text, const std::function<void()>& on_click);
// The wheel scrolls past it, and long choices do not widen it.
QComboBox* Choices();
// Takes over the model.
QTableView* TableOf(QAbstractItemModel* model);

// Each item is a widget, a layout, or null for space that stretches.
QBoxLayout* Row(std::initializer_list<QObject*> items);
QBoxLayout* Stack(std::initializer_list<QObject*> items);

// These start in the folder that was used last, and are empty if the user cancels.
QString AskForFile(QWidget* parent, const QString& title, const QString& filter);
QString AskWhereToSave(QWidget* parent, const QString& title, const QString& name);

inline constexpr const char* kDataFilter =
    "Data and projects (*.csv *.tsv *.txt *.arff *.svm *.libsvm *.vw *.mtx *.gz *.bz2 *.xz "
    "*.sparsel1);;All files (*)";

}  // namespace sparsel1::gui
