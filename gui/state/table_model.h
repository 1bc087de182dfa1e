#pragma once

#include <QAbstractTableModel>
#include <QStringList>
#include <functional>

namespace sparsel1::gui {

// A table whose cells are worked out when they are shown, so that its size costs nothing.
class TableModel : public QAbstractTableModel {
 public:
  struct Column {
    QString title;
    std::function<QString(int row)> text;
    bool is_numeric = false;
    QString help{};
    std::function<QVariant(int row, int role)> other{};  // For colours and check marks.
    std::function<void(int row, const QVariant& value)> edit{};
  };

  using QAbstractTableModel::QAbstractTableModel;

  void Reset(std::size_t num_rows, std::vector<Column> columns);
  // The cells have changed, and their number has not.
  void Refresh();

  [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
  [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
  [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
  [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                    int role) const override;
  [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
  bool setData(const QModelIndex& index, const QVariant& value, int role) override;

 private:
  int num_rows_ = 0;
  std::vector<Column> columns_;
};

// Qt shows a tool tip as markup, so plain text has to be escaped.
inline QString Tip(const QString& text) {
  return text.isEmpty() ? text : "<p>" + text.toHtmlEscaped().replace('\n', "<br>") + "</p>";
}

}  // namespace sparsel1::gui
