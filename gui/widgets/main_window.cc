#include "widgets/main_window.h"

#include <QCloseEvent>
#include <QFileInfo>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>
#include <QProgressBar>
#include <QSettings>
#include <QStackedWidget>
#include <QStatusBar>
#include <QToolButton>

#include "widgets/theme.h"
#include "widgets/welcome.h"
#include "widgets/workspace.h"

namespace sparsel1::gui {
namespace {

QString DroppedFile(const QMimeData& mime) {
  return mime.urls().size() == 1 ? mime.urls().constFirst().toLocalFile() : "";
}

}  // namespace

MainWindow::MainWindow(bool remembers)
    : remembers_(remembers),
      screens_(new QStackedWidget),
      failure_bar_(new QWidget),
      failure_(Named("failure", new Label({}, Label::Kind::kError))),
      activity_(Caption("")),
      busy_(new QProgressBar) {
  ApplyTheme(remembers && QSettings().value("dark").toBool());
  BuildFileMenu();
  BuildModelMenu();
  auto* take_away = Named("Take away", new QToolButton);
  take_away->setText("Export and score  ");
  take_away->setMenu(take_away_);
  take_away->setPopupMode(QToolButton::InstantPopup);
  connect(take_away_->menuAction(), &QAction::enabledChanged, take_away, &QWidget::setEnabled);
  workspace_ = new Workspace(project_, fit_, cancel_, take_away);
  BuildViewMenu();
  BuildHelpMenu();
  screens_->addWidget(
      NewWelcome([this] { ChooseFile(); }, [this](const QString& path) { Open(path); }));
  screens_->addWidget(workspace_);
  QBoxLayout* bar = Row({failure_, Button("Dismiss", [this] { failure_bar_->hide(); })});
  bar->setStretch(0, 1);
  failure_bar_->setLayout(bar);
  failure_bar_->hide();
  QBoxLayout* all = Stack({failure_bar_, screens_});
  all->setStretch(1, 1);
  all->setContentsMargins({});
  setCentralWidget(new QWidget);
  centralWidget()->setLayout(all);
  busy_->setRange(0, 0);
  busy_->setFixedSize(120, 12);
  statusBar()->addPermanentWidget(activity_);
  statusBar()->addPermanentWidget(busy_);
  setAcceptDrops(true);
  resize(1280, 800);
  if (remembers) RestoreLayout();

  for (const auto signal : {&Project::ActivityChanged, &Project::SettingsChanged,
                            &Project::DataChanged, &Project::ModelChanged})
    connect(&project_, signal, this, &MainWindow::Refresh);
  connect(&project_, &Project::Opened, this, [this](const QString& path) {
    failure_bar_->hide();
    screens_->setCurrentWidget(workspace_);
    if (remembers_) NoteRecentFile(path);
  });
  connect(&project_, &Project::Succeeded, this, [this](const QString& message) {
    failure_bar_->hide();
    statusBar()->showMessage(message, 8000);
  });
  connect(&project_, &Project::Failed, this, [this](const QString& message) {
    failure_->Show(message);
    failure_bar_->show();
  });
  Refresh();
}

// The pages refer to the project, which would otherwise go first.
MainWindow::~MainWindow() {
  project_.disconnect();
  project_.blockSignals(true);
  delete takeCentralWidget();
}

void MainWindow::Refresh() {
  const QString file =
      QFileInfo(project_.path().isEmpty() ? project_.source().path : project_.path()).fileName();
  setWindowTitle(file.isEmpty() ? "sparsel1[*]" : file + "[*] — sparsel1");
  setWindowModified(project_.has_unsaved_work());
  const QString activity = project_.Activity();
  activity_->setText(activity);
  busy_->setVisible(!activity.isEmpty());
  fit_->setEnabled(project_.can_start() && project_.settings().Problem(project_.data()).isEmpty());
  cancel_->setEnabled(!activity.isEmpty());
  take_away_->menuAction()->setEnabled(project_.finished() != nullptr);
  for (QAction* action : take_away_->actions()) action->setEnabled(project_.finished() != nullptr);
  for (QAction* action : saving_) action->setEnabled(!file.isEmpty());
}

void MainWindow::Open(const QString& path) {
  AfterKeepingWork([this, path] { project_.Open(path); });
}

void MainWindow::Fit() {
  if (!fit_->isEnabled()) return;
  project_.Start();
  workspace_->pages().setCurrentIndex(Workspace::kTraining);
}

void MainWindow::AfterKeepingWork(const std::function<void()>& action) {
  if (!project_.has_unsaved_work()) {
    action();
    return;
  }
  QMessageBox box(QMessageBox::Question, "Unsaved work", "Save this project first?",
                  QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, this);
  box.setInformativeText(project_.running() != nullptr
                             ? "Runs that have not finished are stopped, and are not saved."
                             : "Otherwise its changes and its models are lost.");
  box.button(QMessageBox::Discard)->setText("Discard");
  const int answer = box.exec();
  if (answer == QMessageBox::Save) Save(false, action);
  if (answer == QMessageBox::Discard) action();
}

void MainWindow::closeEvent(QCloseEvent* event) {
  if (may_close_) {
    if (remembers_) RememberLayout();
    return;
  }
  event->ignore();
  AfterKeepingWork([this] {
    may_close_ = true;
    QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
  });
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (!DroppedFile(*event->mimeData()).isEmpty()) event->acceptProposedAction();
}

// Later, so that the program that the file came from does not wait for a question.
void MainWindow::dropEvent(QDropEvent* event) {
  QMetaObject::invokeMethod(
      this, [this, path = DroppedFile(*event->mimeData())] { Open(path); }, Qt::QueuedConnection);
}

void MainWindow::RememberLayout() {
  QSettings settings;
  settings.setValue("geometry", saveGeometry());
  for (const QSplitter* splitter : findChildren<QSplitter*>())
    settings.setValue(splitter->objectName(), splitter->saveState());
}

void MainWindow::RestoreLayout() {
  const QSettings settings;
  restoreGeometry(settings.value("geometry").toByteArray());
  for (QSplitter* splitter : findChildren<QSplitter*>())
    splitter->restoreState(settings.value(splitter->objectName()).toByteArray());
}

}  // namespace sparsel1::gui
