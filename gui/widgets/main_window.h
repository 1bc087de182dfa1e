#pragma once

#include <QMainWindow>

#include "state/project.h"

class QMenu;
class QProgressBar;
class QStackedWidget;
class QLabel;

namespace sparsel1::gui {

class Label;
class Workspace;

class MainWindow : public QMainWindow {
 public:
  // One that does not remember neither reads nor writes the layout and the recent files.
  explicit MainWindow(bool remembers = true);
  MainWindow(const MainWindow&) = delete;
  MainWindow& operator=(const MainWindow&) = delete;
  ~MainWindow() override;

  [[nodiscard]] Project& project() { return project_; }
  // It asks first if that would discard work.
  void Open(const QString& path);
  void Fit();

 private:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

  void BuildFileMenu();
  void BuildModelMenu();
  void BuildViewMenu();
  void BuildHelpMenu();
  void Refresh();
  void ChooseFile();
  void Save(bool asks_for_name, const std::function<void()>& then = {});
  void AfterKeepingWork(const std::function<void()>& action);
  void ScoreFile();
  void RememberLayout();
  void RestoreLayout();

  bool remembers_;
  bool may_close_ = false;
  Project project_;
  QStackedWidget* screens_;
  Workspace* workspace_ = nullptr;
  QWidget* failure_bar_;
  Label* failure_;
  QLabel* activity_;
  QProgressBar* busy_;
  QAction* fit_ = nullptr;
  QAction* cancel_ = nullptr;
  QMenu* take_away_ = nullptr;
  QList<QAction*> saving_;
};

}  // namespace sparsel1::gui
