// Times the real window on one file, and prints a table: gui_benchmark DATA
// With more arguments, it is the application's part of features.py.

#include <QApplication>
#include <QElapsedTimer>
#include <QHeaderView>
#include <QScrollBar>
#include <QTabWidget>
#include <QTableView>
#include <iostream>

#include "feature_task.h"
#include "stopwatch.h"
#include "widgets/main_window.h"
#include "widgets/workspace.h"

namespace sparsel1::gui {
namespace {

// Prints the longest gap between the ticks of a 10 ms timer, from `start` until `is_done`.
void TimeStalls(const std::string& name, const std::function<void()>& start,
                const std::function<bool()>& is_done) {
  QEventLoop loop;
  QTimer tick;
  QElapsedTimer clock;
  qint64 longest = 0;
  int ticks_left = 10;
  QObject::connect(&tick, &QTimer::timeout, [&] {
    longest = std::max(longest, clock.restart());
    if (is_done() && --ticks_left == 0) loop.quit();
  });
  clock.start();
  tick.start(10);
  start();
  loop.exec();
  std::cout << "| Longest stall: " << name << " | " << longest << " ms |\n" << std::flush;
}

double FitSeconds(MainWindow& window, Workspace::Page page) {
  QEventLoop loop;
  QObject::connect(&window.project(), &Project::RunEnded, &loop, &QEventLoop::quit);
  window.Fit();
  window.findChild<QTabWidget*>("pages")->setCurrentIndex(page);
  loop.exec();
  const double seconds = window.project().finished()->outcome->seconds;
  window.project().Remove(window.project().finished()->number);
  while (!window.project().is_idle()) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
  return seconds;
}

void Measure(MainWindow& window, const QString& path) {
  Project& project = window.project();
  const auto is_idle = [&] { return project.is_idle(); };
  std::cout << "| Figure | Measured |\n|---|---|\n";
  TimeStalls("loading", [&] { window.Open(path); }, is_idle);
  project.SetSettings({kFitJob, {{"c", "100"}}});
  double plotted = HUGE_VAL;
  double hidden = HUGE_VAL;
  for (int repeat = 0; repeat < 5; ++repeat) {
    plotted = std::min(plotted, FitSeconds(window, Workspace::kTraining));
    hidden = std::min(hidden, FitSeconds(window, Workspace::kData));
  }
  std::cout << "| A fit at C = 100, with and without its plots | " << plotted << " s, " << hidden
            << " s |\n";
  project.SetSettings({kCrossValidationJob, {{"folds", "3"}}});
  TimeStalls("cross-validation", [&] { window.Fit(); }, is_idle);
  project.SetSettings({kFitJob, {{"l1-ratio", "0"}}});
  TimeStalls("a ridge fit", [&] { window.Fit(); }, is_idle);

  auto* table = window.findChild<QTableView*>("coefficients");
  TimeStalls(
      "listing its coefficients",
      [&] { window.findChild<QTabWidget*>("pages")->setCurrentIndex(Workspace::kCoefficients); },
      [&] { return table->model()->rowCount() > 0; });
  QScrollBar* bar = table->verticalScrollBar();
  TimeStalls(
      "scrolling " + std::to_string(table->model()->rowCount()) + " of them", [] {},
      [&] {
        bar->setValue(bar->value() + bar->maximum() / 200 + 1);
        return bar->value() == bar->maximum();
      });
  const QVariant first = table->model()->index(0, 0).data();
  TimeStalls(
      "sorting them", [&] { table->sortByColumn(0, Qt::DescendingOrder); },
      [&] { return table->model()->index(0, 0).data() != first; });
}

// From the click until the window is at rest. A fit includes its held-out fifth's assessment.
void TimeFeatures(MainWindow& window, const QStringList& arguments) {
  Project& project = window.project();
  QObject::connect(&project, &Project::Failed,
                   [](const QString& message) { qFatal("%s", qPrintable(message)); });
  const auto report = [&](const std::function<void()>& start) {
    std::cout << BestSeconds([&] {
      start();
      while (!project.is_idle()) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }) << '\n';
  };
  const QString& saved = arguments[1];
  report([&] { project.Open(arguments[0]); });
  int first = 0;
  for (const QString& text : arguments.mid(2)) {
    const FeatureTask task(text.toStdString());
    const unsigned grid_job = task.job == "path" ? kPathJob : kCrossValidationJob;
    Settings settings{task.job == "fit" ? unsigned{kFitJob} : grid_job};
    for (const auto& [name, value] : task.options)
      SetText(settings.texts, name, QString::fromStdString(value));
    project.SetSettings(settings);
    report([&] {
      if (project.finished() != nullptr && project.finished()->number != first)
        project.Remove(project.finished()->number);
      window.Fit();
    });
    if (first == 0) first = project.finished()->number;
  }
  project.Select(first);
  report([&] { project.ScoreFile(arguments[0], saved + ".csv"); });
  std::cout << "NaN\n";
  report([&] { project.Export("json", saved); });
  std::cout << "NaN\n";
  report([&] { project.Export("onnx-sparse", saved + ".onnx"); });
}

}  // namespace
}  // namespace sparsel1::gui

int main(int argc, char** argv) {
  const QApplication application(argc, argv);
  if (argc < 2) return 2;
  sparsel1::gui::MainWindow window(/*remembers=*/false);
  window.show();
  QApplication::processEvents();
  if (argc == 2) sparsel1::gui::Measure(window, argv[1]);
  if (argc > 4) sparsel1::gui::TimeFeatures(window, QApplication::arguments().mid(2));
}
