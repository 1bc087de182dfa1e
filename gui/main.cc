#include <QApplication>
#include <QCommandLineParser>
#include <QTimer>
#include <iostream>

#include "widgets/main_window.h"

namespace sparsel1::gui {
namespace {

void FitOnceLoaded(MainWindow& window) {
  auto* once = new QObject(&window);
  QObject::connect(&window.project(), &Project::DataChanged, once, [&window, once] {
    if (window.project().is_loading()) return;
    window.project().disconnect(once);
    window.Fit();
  });
}

// Waits until nothing is going on, and then saves the picture and ends the program.
void PhotographOnceIdle(MainWindow& window, const QString& path) {
  const auto failure = std::make_shared<QString>();
  QObject::connect(&window.project(), &Project::Failed, &window,
                   [failure](const QString& message) { *failure = message; });
  auto* poll = new QTimer(&window);
  QObject::connect(poll, &QTimer::timeout, &window,
                   [&window, path, failure, was_idle = false]() mutable {
                     const Project& project = window.project();
                     if (!std::exchange(was_idle, project.is_idle()) || !was_idle) return;
                     if (project.data() != nullptr) *failure += project.data()->error;
                     if (project.selected() != nullptr) *failure += project.selected()->error;
                     if (!window.grab().save(path, "png"))
                       *failure += "The picture cannot be written to " + path + '.';
                     if (!failure->isEmpty())
                       std::cerr << "sparsel1-gui: error: " << failure->toStdString() << '\n';
                     QApplication::exit(failure->isEmpty() ? 0 : 1);
                   });
  poll->start(100);
}

}  // namespace
}  // namespace sparsel1::gui

int main(int argc, char** argv) {
  using namespace sparsel1::gui;
  const auto needs_no_display = [](std::string_view word) {
    return word.starts_with("--screenshot") || word == "--help" || word == "-h" ||
           word == "--version";
  };
  if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM") &&
      std::any_of(argv, argv + argc, needs_no_display))
    qputenv("QT_QPA_PLATFORM", "offscreen");
  const QApplication application(argc, argv);
  QApplication::setOrganizationName("sparsel1");
  QApplication::setApplicationName("sparsel1-gui");
  QApplication::setDesktopFileName("sparsel1-gui");
  QApplication::setApplicationVersion(SPARSEL1_VERSION);

  QCommandLineParser parser;
  parser.setApplicationDescription("Trains sparse linear models, in a window.");
  parser.addHelpOption();
  parser.addVersionOption();
  parser.addPositionalArgument("FILE", "Data or a project to open.", "[FILE]");
  parser.addOptions({{"fit", "Fit a model as soon as the data is read."},
                     {"screenshot", "Save a picture of the window when all work is done, and exit.",
                      "FILE.png"}});
  parser.process(application);
  const QStringList files = parser.positionalArguments();
  if (files.size() > 1 || (files.isEmpty() && parser.isSet("fit"))) parser.showHelp(2);

  MainWindow window(/*remembers=*/!parser.isSet("screenshot"));
  window.show();
  if (parser.isSet("fit")) FitOnceLoaded(window);
  if (parser.isSet("screenshot")) PhotographOnceIdle(window, parser.value("screenshot"));
  if (!files.isEmpty()) window.Open(files.constFirst());
  return QApplication::exec();
}
