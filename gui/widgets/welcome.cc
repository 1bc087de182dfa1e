#include "widgets/welcome.h"

#include <QDir>
#include <QSaveFile>
#include <QSettings>
#include <QStandardPaths>

#include "widgets/parts.h"

namespace sparsel1::gui {

QString ExampleFile() {
  const QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation));
  QFile bundled(":/spambase.csv");
  QSaveFile copy(folder.filePath("spambase.csv"));
  // If it cannot be written, opening it says so.
  if (!QFile::exists(copy.fileName()) && folder.mkpath(".") && bundled.open(QIODevice::ReadOnly) &&
      copy.open(QIODevice::WriteOnly)) {
    copy.write(bundled.readAll());
    copy.commit();
  }
  return copy.fileName();
}

QStringList RecentFiles() { return QSettings().value("recent").toStringList(); }

void NoteRecentFile(const QString& path) {
  constexpr qsizetype kMostFiles = 6;
  QStringList paths = RecentFiles();
  paths.removeAll(path);
  QSettings().setValue("recent", (QStringList{path} + paths).mid(0, kMostFiles));
}

QWidget* NewWelcome(const std::function<void()>& choose_file,
                    const std::function<void(const QString&)>& open) {
  auto* title = new Label("sparsel1");
  QFont large = title->font();
  large.setPointSize(30);
  large.setBold(true);
  title->setFont(large);
  QPushButton* choose = Button("Open a file…", choose_file);
  QPushButton* example = Button("Try the example", [open] { open(ExampleFile()); });
  choose->setProperty("primary", true);
  for (QPushButton* button : {choose, example}) button->setMinimumHeight(42);
  QBoxLayout* column =
      Stack({nullptr, title,
             new Label("Find the few columns that predict an outcome, among ten or ten million.",
                       Label::Kind::kHeading),
             Row({choose, example}),
             new Label("Or drop a file here: CSV, TSV, ARFF, LIBSVM, Vowpal Wabbit, MatrixMarket, "
                       "or a saved project. Save an Excel sheet as CSV first.",
                       Label::Kind::kHint),
             new Label("The example is Spambase, 4,601 e-mails collected by Hopkins, Reeber, "
                       "Forman and Suermondt (CC BY 4.0).",
                       Label::Kind::kHint)});
  column->setSpacing(14);
  if (!RecentFiles().isEmpty()) column->addWidget(new Label("Recent", Label::Kind::kHeading));
  QBoxLayout* recent = Stack({});
  recent->setSpacing(4);
  for (const QString& path : RecentFiles()) {
    QPushButton* button =
        Button(QFileInfo(path).fileName().replace("&", "&&"), [open, path] { open(path); });
    button->setToolTip(Tip(path));
    recent->addWidget(button);
  }
  column->addLayout(recent);
  column->addStretch(2);
  auto* middle = new QWidget;
  middle->setLayout(column);
  middle->setFixedWidth(520);
  auto* page = Named("welcome", new QWidget);
  page->setLayout(Row({nullptr, middle, nullptr}));
  return page;
}

}  // namespace sparsel1::gui
