#include "state/table_model.h"

namespace sparsel1::gui {
namespace {

QVariant AlignmentOf(const TableModel::Column& column) {
  return static_cast<int>(Qt::AlignVCenter | (column.is_numeric ? Qt::AlignRight : Qt::AlignLeft));
}

}  // namespace

void TableModel::Reset(std::size_t num_rows, std::vector<Column> columns) {
  beginResetModel();
  num_rows_ = static_cast<int>(num_rows);
  columns_ = std::move(columns);
  endResetModel();
}

void TableModel::Refresh() {
  if (rowCount() > 0) Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

int TableModel::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : num_rows_;
}

int TableModel::columnCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(columns_.size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
  constexpr int kLongText = 25;
  if (!index.isValid()) return {};
  const Column& column = columns_[index.column()];
  if (role == Qt::DisplayRole || role == Qt::EditRole) return column.text(index.row());
  if (role == Qt::TextAlignmentRole) return AlignmentOf(column);
  if (role == Qt::ToolTipRole && column.text(index.row()).size() > kLongText)
    return Tip(column.text(index.row()).left(1000));
  return column.other ? column.other(index.row(), role) : QVariant();
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation == Qt::Vertical || section < 0 || section >= columnCount())
    return QAbstractTableModel::headerData(section, orientation, role);
  if (role == Qt::DisplayRole) return columns_[section].title;
  if (role == Qt::TextAlignmentRole) return AlignmentOf(columns_[section]);
  return role == Qt::ToolTipRole ? Tip(columns_[section].help) : QVariant();
}

Qt::ItemFlags TableModel::flags(const QModelIndex& index) const {
  const Qt::ItemFlags usual = QAbstractTableModel::flags(index);
  if (!index.isValid() || !columns_[index.column()].edit) return usual;
  return usual |
         (data(index, Qt::CheckStateRole).isValid() ? Qt::ItemIsUserCheckable : Qt::ItemIsEditable);
}

bool TableModel::setData(const QModelIndex& index, const QVariant& value, int /*role*/) {
  if (!index.isValid() || !columns_[index.column()].edit) return false;
  const auto edit = columns_[index.column()].edit;  // It may reset the columns.
  edit(index.row(), value);
  Refresh();
  return true;
}

}  // namespace sparsel1::gui
