#include "widgets/columns_table.h"

#include <QHeaderView>
#include <QStyledItemDelegate>
#include <QTimer>

#include "state/wording.h"
#include "widgets/parts.h"

namespace sparsel1::gui {
namespace {

constexpr int kRoleColumn = 1;

// In the order of ColumnType.
const QStringList& RoleNames() {
  static const QStringList names = {
      "Number", "Date",       "Category", "Text, by words", "Text, by characters",
      "Target", "Row weight", "Offset",   "Ignored"};
  return names;
}

class RoleDelegate : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& /*option*/,
                        const QModelIndex& /*index*/) const override {
    QComboBox* box = Named("role", Choices());
    box->setParent(parent);
    box->addItems(RoleNames());
    connect(box, &QComboBox::activated, this, [self = const_cast<RoleDelegate*>(this), box] {
      Q_EMIT self->commitData(box);
      Q_EMIT self->closeEditor(box);
    });
    QTimer::singleShot(0, box, &QComboBox::showPopup);
    return box;
  }
  // The arrow shows that it can be changed.
  [[nodiscard]] QString displayText(const QVariant& value,
                                    const QLocale& /*locale*/) const override {
    return value.toString() + " ▾";
  }
};

QString Remark(const TableColumn& column, std::int64_t num_features) {
  QStringList parts;
  if (column.looks_like_identifier) parts << "looks like an ID";
  if (column.type == ColumnType::kCategory || IsText(column.type))
    parts << Count(num_features, IsText(column.type) ? "term" : "level");
  if (column.num_missing > 0 && column.type == ColumnType::kNumber)
    parts << "missing: " + Number(column.fill) + " (mean) and a flag";
  if (column.num_missing > 0 && column.type == ColumnType::kDate)
    parts << "missing: the mean and a flag";
  if (column.num_missing > 0 && column.type == ColumnType::kCategory)
    parts << "missing is its own level";
  if (column.num_missing > 0 && column.type == ColumnType::kTarget)
    parts << "rows without it are left out";
  return parts.join("; ");
}

void ListColumns(TableModel& model, Project& project) {
  const std::shared_ptr<const Data> data = project.shared_data();
  const auto known = [data](const auto& text) {
    return [data, text](int row) -> QString {
      return data->columns().empty() ? "" : text(data->columns()[row], row);
    };
  };
  const auto role = [data, &project](int row) -> QString {
    if (!data->columns().empty()) return RoleNames()[static_cast<int>(data->columns()[row].type)];
    const auto given = project.source().roles.find(data->ColumnKey(row));
    return given != project.source().roles.end() ? RoleNames()[static_cast<int>(given->second)]
                                                 : "Automatic";
  };
  const auto set_role = [data, role, &project](int row, const QVariant& name) {
    if (name == role(row)) return;
    Source source = project.source();
    source.SetRole(data->ColumnKey(row),
                   static_cast<ColumnType>(RoleNames().indexOf(name.toString())));
    project.SetSource(source);
  };
  model.Reset(
      data && (!data->training || !data->columns().empty()) ? data->preview.names.size() : 0,
      {{"Column", [data](int row) { return ColumnName(*data, row); }},
       {.title = "Role", .text = role, .help = "Click a role to change it.", .edit = set_role},
       {"Missing", known([](const TableColumn& column, int) {
          return column.num_missing > 0 ? Count(column.num_missing) : "";
        })},
       {"Notes", known([data](const TableColumn& column, int row) {
          return Remark(column, data->features_by_column[row]);
        })}});
}

}  // namespace

QString ColumnName(const Data& data, std::size_t column) {
  const std::string& name = data.preview.names[column];
  return name.empty() ? "column" + QString::number(column + 1) : Text(name);
}

QWidget* NewColumnsTable(Project& project) {
  auto* model = new TableModel;
  QTableView* view = Named("columns", TableOf(model));
  view->setItemDelegateForColumn(kRoleColumn, new RoleDelegate(view));
  view->horizontalHeader()->setStretchLastSection(true);
  QObject::connect(view, &QTableView::clicked, view, [view](const QModelIndex& index) {
    if (index.column() == kRoleColumn) view->edit(index);
  });
  QObject::connect(&project, &Project::DataChanged, view, [view, model, &project] {
    if (project.is_loading() && project.data() != nullptr) return;
    ListColumns(*model, project);
    for (int column = 0; const int width : {150, 135, 65}) view->setColumnWidth(column++, width);
  });
  return view;
}

}  // namespace sparsel1::gui
