#include <QAction>
#include <QHeaderView>

#include "state/wording.h"
#include "widgets/pages.h"
#include "widgets/parts.h"
#include "widgets/theme.h"

namespace sparsel1::gui {
namespace {

QString Status(const Run& run, const Project& project) {
  if (run.is_pending) return &run == project.running() ? "Running" : "Queued";
  if (run.was_cancelled()) return "Cancelled";
  if (!run.outcome) return "Failed";
  return run.Warning().isEmpty() ? "Done" : "See warning";
}

QString Seconds(const Run& run) {
  if (!run.outcome && run.trace.empty()) return {};
  const double seconds = run.outcome ? run.outcome->seconds : run.trace.back().seconds;
  return QString::number(seconds, 'f', seconds < 1 ? 3 : 1) + " s";
}

QString Nonzeros(const Run& run) {
  if (!run.outcome && run.trace.empty()) return {};
  return Count(run.outcome ? run.model().CountNonzeros() : run.trace.back().nonzeros);
}

void ListRuns(TableModel& model, Project& project) {
  const auto cell = [&project](auto text) {
    return [&project, text](int row) -> QString {
      return std::cmp_less(row, project.runs().size()) ? text(project.runs()[row]) : "";
    };
  };
  const auto marks = [&project](int row, int role) -> QVariant {
    if (std::cmp_greater_equal(row, project.runs().size())) return {};
    const Run& run = project.runs()[row];
    if (role == Qt::DecorationRole) return SeriesColour(run.number - 1);
    return role == Qt::CheckStateRole ? QVariant(run.is_plotted ? Qt::Checked : Qt::Unchecked)
                                      : QVariant();
  };
  model.Reset(project.runs().size(),
              {{"Run", cell([](const Run& run) { return run.Name(); }), false,
                "Ticked runs are drawn on the Training page.", marks,
                [&project](int row, const QVariant& state) {
                  project.SetPlotted(project.runs()[row].number, state == Qt::Checked);
                }},
               {"Settings", cell([](const Run& run) { return run.SettingsText(); })},
               {"Status", cell([&project](const Run& run) { return Status(run, project); })},
               {"Time", cell(Seconds), true},
               {"Non-zeros", cell(Nonzeros), true},
               {"Held-out score", cell([](const Run& run) { return run.held_out_score; }), true}});
}

}  // namespace

QWidget* NewRunsPanel(Project& project) {
  auto* model = new TableModel;
  QTableView* view = Named("runs", TableOf(model));
  auto* remove = new QAction("Remove this run", view);
  remove->setShortcut(QKeySequence::Delete);
  remove->setShortcutContext(Qt::WidgetShortcut);
  view->addAction(remove);
  view->setContextMenuPolicy(Qt::ActionsContextMenu);
  view->setIconSize({12, 12});
  view->hide();
  const auto highlight = [view, &project] {
    if (project.selected() != nullptr)
      view->selectRow(static_cast<int>(project.selected() - project.runs().data()));
  };
  QObject::connect(remove, &QAction::triggered, view, [&project] {
    if (project.selected() != nullptr) project.Remove(project.selected()->number);
  });
  QObject::connect(view->selectionModel(), &QItemSelectionModel::currentRowChanged, view,
                   [&project](const QModelIndex& index) {
                     if (index.isValid() && &project.runs()[index.row()] != project.selected())
                       project.Select(project.runs()[index.row()].number);
                   });
  QObject::connect(&project, &Project::RunsChanged, view, [=, &project] {
    ListRuns(*model, project);
    view->setVisible(!project.runs().empty());
    view->horizontalHeader()->setSectionResizeMode(1, QHeaderView::Stretch);
    for (const auto& [column, width] : {std::pair{0, 205}, {2, 100}, {3, 75}, {4, 90}, {5, 130}})
      view->setColumnWidth(column, width);
    highlight();
  });
  QObject::connect(&project, &Project::ModelChanged, view, highlight);
  for (const auto signal : {&Project::ModelChanged, &Project::Assessed})
    QObject::connect(&project, signal, view, [model] { model->Refresh(); });
  QObject::connect(&project, &Project::Progressed, view, [model, view, &project] {
    const auto row = static_cast<int>(project.running() - project.runs().data());
    for (const int column : {3, 4}) view->update(model->index(row, column));
  });
  return view;
}

}  // namespace sparsel1::gui
