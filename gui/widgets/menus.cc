// MainWindow's menus, and the dialogs behind them.

#include <QApplication>
#include <QClipboard>
#include <QFileInfo>
#include <QMenuBar>
#include <QMessageBox>
#include <QSettings>
#include <QStatusBar>

#include "widgets/main_window.h"
#include "widgets/theme.h"
#include "widgets/welcome.h"
#include "widgets/workspace.h"

namespace sparsel1::gui {
namespace {

QString StemOf(const QString& path) { return QFileInfo(path).baseName(); }

}  // namespace

void MainWindow::BuildFileMenu() {
  QMenu* menu = menuBar()->addMenu("&File");
  menu->addAction("&Open…", QKeySequence::Open, this, &MainWindow::ChooseFile);
  menu->addAction("Open the &example", this, [this] { Open(ExampleFile()); });
  QMenu* recent = menu->addMenu("Open &recent");
  connect(menu, &QMenu::aboutToShow, this, [this, recent] {
    recent->clear();
    for (const QString& path : RecentFiles())
      recent->addAction(QString(path).replace("&", "&&"), this, [this, path] { Open(path); });
    recent->setEnabled(!recent->isEmpty());
  });
  menu->addSeparator();
  saving_ << menu->addAction("&Save project", QKeySequence::Save, this, [this] { Save(false); })
          << menu->addAction("Save project &as…", QKeySequence("Ctrl+Shift+S"), this,
                             [this] { Save(true); });
  menu->addSeparator();
  menu->addAction("&Quit", QKeySequence("Ctrl+Q"), this, &QWidget::close);
}

void MainWindow::BuildModelMenu() {
  QMenu* menu = menuBar()->addMenu("&Run");
  fit_ = menu->addAction("Fit", QKeySequence("Ctrl+R"), this, &MainWindow::Fit);
  cancel_ = menu->addAction("Cancel", QKeySequence("Ctrl+."), &project_, &Project::Cancel);

  take_away_ = menuBar()->addMenu("&Model");
  struct Format {
    const char* title;
    const char* name;
    const char* ending;
  };
  for (const Format format : {Format{"Export the &model file…", "json", "-model.json"},
                              {"Export the &coefficients as CSV…", "csv", "-coefficients.csv"},
                              {"Export as &ONNX…", "onnx", ".onnx"},
                              {"Export as ONNX for &sparse rows…", "onnx-sparse", "-sparse.onnx"},
                              {"Export for &LIBLINEAR…", "liblinear", ".model"}}) {
    take_away_->addAction(format.title, this, [this, format] {
      const QString path =
          AskWhereToSave(this, "Export the model", StemOf(project_.source().path) + format.ending);
      if (!path.isEmpty()) project_.Export(format.name, path);
    });
  }
  take_away_->actions().constFirst()->setShortcut(QKeySequence("Ctrl+E"));
  take_away_->addSeparator();
  take_away_->addAction("Score a &new file…", QKeySequence("Ctrl+P"), this, &MainWindow::ScoreFile);
  take_away_->addAction("Copy the e&quivalent command", QKeySequence("Ctrl+Shift+C"), this, [this] {
    QApplication::clipboard()->setText(project_.finished()->Command());
    statusBar()->showMessage("Copied: " + project_.finished()->Command(), 15000);
  });
}

void MainWindow::BuildViewMenu() {
  QMenu* menu = menuBar()->addMenu("&View");
  QTabWidget* pages = &workspace_->pages();
  for (int page = 0; page < pages->count(); ++page) {
    menu->addAction(pages->tabText(page), QKeySequence("Ctrl+" + QString::number(page + 1)), this,
                    [pages, page] { pages->setCurrentIndex(page); });
  }
  menu->addSeparator();
  QAction* dark =
      menu->addAction("&Dark theme", QKeySequence("Ctrl+D"), this, [this](bool is_dark) {
        ApplyTheme(is_dark);
        if (remembers_) QSettings().setValue("dark", is_dark);
      });
  dark->setCheckable(true);
  dark->setChecked(remembers_ && QSettings().value("dark").toBool());
}

void MainWindow::BuildHelpMenu() {
  QMenu* menu = menuBar()->addMenu("&Help");
  menu->addAction("&About sparsel1", this, [this] {
    QMessageBox::about(
        this, "About sparsel1",
        "sparsel1 " SPARSEL1_VERSION
        " trains sparse linear models.\n\nIts source is under the MIT licence. "
        "This application uses Qt Charts, so it is distributed under the GPL, version 3.");
  });
  menu->addAction("About &Qt", qApp, &QApplication::aboutQt);
}

void MainWindow::ChooseFile() {
  const QString path = AskForFile(this, "Open data or a project", kDataFilter);
  if (!path.isEmpty()) Open(path);
}

void MainWindow::Save(bool asks_for_name, const std::function<void()>& then) {
  const QString path = asks_for_name || project_.path().isEmpty()
                           ? AskWhereToSave(this, "Save the project",
                                            StemOf(project_.source().path) + '.' + kProjectSuffix)
                           : project_.path();
  if (path.isEmpty()) return;
  project_.Save(path, [this, path, then] {
    if (remembers_) NoteRecentFile(path);
    if (then) then();
  });
}

void MainWindow::ScoreFile() {
  const QString input = AskForFile(this, "Choose the file to score", kDataFilter);
  if (input.isEmpty()) return;
  const QString output =
      AskWhereToSave(this, "Save the predictions", StemOf(input) + "-predictions.csv");
  if (!output.isEmpty()) project_.ScoreFile(input, output);
}

}  // namespace sparsel1::gui
