#include <QAbstractButton>
#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>
#include <QSlider>
#include <QSpinBox>
#include <QTabWidget>

#include "gui/fixture.h"
#include "widgets/chart.h"
#include "widgets/main_window.h"
#include "widgets/parts.h"

namespace sparsel1::gui {
namespace {

class Window : public WithFiles {
 protected:
  Window() {
    window->show();
    EXPECT_TRUE(QTest::qWaitForWindowActive(window.get()));
  }

  template <class Widget = QWidget>
  Widget* The(const QString& name) {
    auto* widget = window->findChild<Widget*>(name);
    if (widget == nullptr) throw std::runtime_error("there is no widget " + Plain(name));
    return widget;
  }
  std::string TextOf(const QString& label) {
    return The(label)->isVisible() ? Plain(The<QLabel>(label)->text()) : "(hidden)";
  }
  std::string Cell(const QString& table, int row, int column) {
    return Plain(The<QTableView>(table)->model()->index(row, column).data().toString());
  }
  Project& project() { return window->project(); }
  void Settle() {
    Await([this] { return project().is_idle(); });
  }
  void Click(const QString& button) {
    QTest::mouseClick(The<QAbstractButton>(button), Qt::LeftButton);
    Settle();
  }
  void Press(Qt::Key key, Qt::KeyboardModifiers more = {}) {
    window->activateWindow();
    EXPECT_TRUE(QTest::qWaitForWindowActive(window.get()));
    QTest::keyClick(window.get(), key, Qt::ControlModifier | more);
    Settle();
  }
  void Choose(const QString& box, const QString& start_of_choice) {
    QTest::keyClicks(The<QComboBox>(box), start_of_choice);
    Settle();
  }

  // For the next dialogs, in turn: a file's path, or a message box's button.
  void Answer(const QStringList& answers) {
    pending = answers;
    QObject::connect(&watch, &QTimer::timeout, &watch, [this] {
      QWidget* dialog = QApplication::activeModalWidget();
      if (dialog == nullptr || pending.isEmpty()) return;
      if (auto* box = qobject_cast<QMessageBox*>(dialog)) {
        const std::map<QString, QMessageBox::StandardButton> buttons = {
            {"Save", QMessageBox::Save},
            {"Discard", QMessageBox::Discard},
            {"Cancel", QMessageBox::Cancel}};
        box->button(buttons.at(pending.takeFirst()))->click();
        return;
      }
      dialog->findChild<QLineEdit*>("fileNameEdit")->setText(pending.takeFirst());
      static_cast<QDialog*>(dialog)->accept();
    });
    watch.start(20);
  }

  void Drop(const QString& path) {
    QMimeData mime;
    mime.setUrls({QUrl::fromLocalFile(path)});
    QDragEnterEvent enter({50, 50}, Qt::CopyAction, &mime, Qt::LeftButton, {});
    QDropEvent drop({50, 50}, Qt::CopyAction, &mime, Qt::LeftButton, {});
    QApplication::sendEvent(window.get(), &enter);
    QApplication::sendEvent(window.get(), &drop);
    QApplication::processEvents();
    Settle();
  }

  std::unique_ptr<MainWindow> window = std::make_unique<MainWindow>();
  QStringList pending;
  QTimer watch;
};

TEST_F(Window, GoesFromATableToAnExplainedAndExportedModel) {
  Drop(PathOf("customers.csv"));
  EXPECT_EQ(Cell("preview", 0, 0), "1");
  EXPECT_EQ(Cell("columns", 0, 1), "Ignored");
  EXPECT_EQ(Cell("columns", 1, 2), "10");
  EXPECT_THAT(TextOf("class balance"), HasSubstr("yes: "));
  EXPECT_GT(The("A test file…")->y(), The("holdout")->y());
  Choose("positive class", "n");
  Click("Fit");
  EXPECT_EQ(project().finished()->model().classes()[1], "no");
  EXPECT_THAT(Cell("runs", 0, 5), HasSubstr("AUC 0.9"));

  auto* path = static_cast<Chart*>(The("Weights by model size"));
  ASSERT_TRUE(path->isVisible());
  QTest::mouseClick(path->viewport(), Qt::LeftButton, {},
                    path->PlaceOf(path->curves()[1].points[4]));
  EXPECT_EQ(The<QSlider>("size")->value(), 4);
  Click("Best");
  The<QSpinBox>("at most")->setValue(2);
  EXPECT_EQ(project().finished()->model().CountNonzeros(), 2);
  Click("Best");

  Press(Qt::Key_4);
  QTest::keyClicks(The("search"), "AGE");
  Await([this] { return Cell("coefficients", 0, 0) == "age"; });
  EXPECT_EQ(Cell("coefficients", 0, 5), "100%");

  Press(Qt::Key_5);
  EXPECT_GT(The("ROC")->height(), 200);
  QTest::keyClick(The("threshold"), Qt::Key_End);
  EXPECT_EQ(Cell("confusion", 1, 2), "0");
  EXPECT_EQ(std::stoi(Cell("confusion", 0, 1)) + std::stoi(Cell("confusion", 1, 1)), 80);
  The<QSlider>("threshold")->setValue(50);

  Press(Qt::Key_6);
  Await([this] { return Cell("inputs", 0, 0) == "age"; });
  QAbstractItemModel* inputs = The<QTableView>("inputs")->model();
  inputs->setData(inputs->index(0, 1), "900");
  EXPECT_THAT(TextOf("prediction"), HasSubstr("class: no"));
  EXPECT_EQ(Cell("contributions", 0, 1), "900");
  inputs->setData(inputs->index(0, 1), "old");
  EXPECT_THAT(TextOf("case problem"), HasSubstr("'old'"));

  Answer({PathOf("model.json"), PathOf("customers.csv"), PathOf("scored")});
  Press(Qt::Key_E);
  Press(Qt::Key_P);
  EXPECT_THAT(folder.Read("scored.csv"),
              HasSubstr(Shell("sparsel1 predict model.json customers.csv | tail -1")));
  Press(Qt::Key_C, Qt::ShiftModifier);
  EXPECT_THAT(Plain(QApplication::clipboard()->text()), HasSubstr("sparsel1 cv "));
}

TEST_F(Window, RunsOfEveryFamilyOverlay) {
  Click("Try the example");
  Choose("task", "S");
  for (const char* solver : {"L", "T", "S"}) {
    The<QComboBox>("solver")->setCurrentIndex(0);
    QTest::qWait(QApplication::keyboardInputInterval() + 20);
    Choose("solver", solver);
    Click("Fit");
  }
  auto* chart = static_cast<Chart*>(The("Non-zero weights"));
  ASSERT_EQ(chart->curves().size(), 3);
  const QPointF last = chart->curves()[0].points.back();
  const QPoint place = chart->PlaceOf(last);
  EXPECT_THAT(Plain(chart->DescribePointAt(place)), HasSubstr("1: LBFGS*"));
  QTest::mousePress(chart->viewport(), Qt::LeftButton, {}, place - QPoint(60, 5));
  QTest::mouseRelease(chart->viewport(), Qt::LeftButton, {}, place + QPoint(20, 40));
  EXPECT_LT(chart->PlaceOf({1, 1}).x(), 0);
  chart->SetLog(Qt::Vertical, true);
  for (const std::string suffix : {"png", "svg", "csv"}) chart->Export(PathOf("chart." + suffix));
  EXPECT_EQ(QImage(PathOf("chart.png")).size(), 2 * chart->size());
  EXPECT_THAT(folder.Read("chart.svg"), HasSubstr("Stabilized"));
  EXPECT_THAT(folder.Read("chart.csv"), HasSubstr("\n2: Truncated gradient,1,"));
}

TEST_F(Window, TheFormShowsWhatAppliesAndWhatIsWrong) {
  Drop(PathOf("customers.csv"));
  EXPECT_TRUE(The("folds")->isVisible());
  QTest::keyClicks(The("folds"), "1");
  EXPECT_THAT(TextOf("folds problem"), HasSubstr("from 2"));
  EXPECT_FALSE(The("Fit")->isEnabled());
  Choose("solver", "F");
  EXPECT_FALSE(The("folds")->isVisible());
  QTest::keyClicks(The("lambda"), "0,01");
  Click("Fit");
  EXPECT_EQ(project().finished()->model().summary().lambda, 0.01);
  Choose("loss", "P");
  EXPECT_THAT(TextOf("conflict"), HasSubstr("does not apply"));
}

TEST_F(Window, AFileThatCannotBeReadIsPutRightWhereItIsShown) {
  folder.Write("odd.csv", "size,y\n1.5,a\n2.5,b\n<i>big</i>,a\n3.5,b\n");
  Drop(PathOf("odd.csv"));
  EXPECT_THAT(TextOf("data error"), HasSubstr("odd.csv:4"));
  for (const QLabel* label : window->findChildren<QLabel*>()) {
    EXPECT_TRUE(label->textFormat() == Qt::PlainText || !label->text().contains('<'));
  }
  QAbstractItemModel* columns = The<QTableView>("columns")->model();
  columns->setData(columns->index(0, 1), "Category");
  Settle();
  EXPECT_EQ(TextOf("data error"), "(hidden)");
  EXPECT_EQ(Cell("columns", 0, 3), "4 levels");
}

TEST_F(Window, AMatrixGetsItsLabelsFromAnotherFile) {
  folder.Write("x.mtx", "%%MatrixMarket matrix coordinate real general\n2 1 1\n1 1 5\n");
  folder.Write("y.txt", "a\nb\n");
  Drop(PathOf("x.mtx"));
  EXPECT_THAT(TextOf("data error"), HasSubstr("button under Target"));
  Answer({PathOf("y.txt")});
  Click("Choose a file of labels…");
  EXPECT_THAT(TextOf("class balance"), HasSubstr("b: 1 row"));
}

TEST_F(Window, AsksBeforeDiscardingWorkAndRemembersTheRest) {
  Drop(PathOf("customers.csv"));
  Click("Fit");
  Press(Qt::Key_D);
  Answer({"Cancel", "Save", PathOf("kept")});
  Drop(spambase);
  EXPECT_EQ(project().runs().size(), 1);
  window->close();
  Await([this] { return !window->isVisible(); });

  window = std::make_unique<MainWindow>();
  window->show();
  EXPECT_LT(QApplication::palette().color(QPalette::Base).lightness(), 64);
  Click("kept.sparsel1");
  EXPECT_THAT(Cell("runs", 0, 5), HasSubstr("AUC"));
  Press(Qt::Key_D);
}

TEST_F(Window, ClosesDuringARun) {
  Drop(spambase);
  project().SetSettings({kFitJob, {{"solver", "ftrl"}, {"passes", "1000000"}}});
  window->Fit();
  window->Fit();
  Await([this] { return !static_cast<Chart*>(The("Objective"))->curves().empty(); });
  Answer({"Discard"});
  window->close();
  Await([this] { return !window->isVisible(); });
  EXPECT_NE(project().running(), nullptr);
  window.reset();
}

TEST_F(WithFiles, TheProgramTakesAPictureOrFails) {
  EXPECT_EQ(Shell("unset QT_QPA_PLATFORM; sparsel1-gui customers.csv --fit --screenshot a.png && "
                  "! sparsel1-gui absent.csv --fit --screenshot b.png"),
            "");
  EXPECT_EQ(QImage(PathOf("a.png")).size(), QSize(1280, 800));
}

}  // namespace
}  // namespace sparsel1::gui
