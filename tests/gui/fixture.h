#pragma once

#include <QProcess>
#include <QTest>

#include "state/project.h"
#include "state/wording.h"
#include "support/checks.h"

namespace sparsel1::gui {

using sparsel1::testing::HasSubstr;

inline std::string Plain(const QString& text) { return text.toStdString(); }

template <class Condition>
void Await(Condition condition) {
  constexpr int kPatience = 120'000;
  if (!QTest::qWaitFor(condition, kPatience))
    throw std::runtime_error("the wait is over, and nothing came");
}

// A folder with customers.csv, whose rows have an ID, a category, a hole, and a name that is
// markup.
class WithFiles : public ::testing::Test {
 protected:
  WithFiles() {
    std::mt19937 random(1);
    std::string text = "id;age;<b>plan</b>;spend;churn\n";
    for (int row = 1; row <= 400; ++row) {
      const auto age = static_cast<int>(20 + random() % 50);
      const bool is_basic = random() % 2 == 0;
      const bool leaves = age - (is_basic ? 25 : 0) + random() % 30 + 25 < 70;
      text += std::to_string(row) + ';' + (row % 40 == 0 ? "" : std::to_string(age)) +
              (is_basic ? ";basic;" : ";=pro;") + std::to_string(age + random() % 9) + ",5;" +
              (leaves ? "yes\n" : "no\n");
    }
    folder.Write("customers.csv", text);
  }

  [[nodiscard]] QString PathOf(const std::string& name) const {
    return Text((folder.path() / name).string());
  }

  // Returns what it prints.
  [[nodiscard]] std::string Shell(const QString& command) const {
    QProcess shell;
    shell.setWorkingDirectory(PathOf(""));
    shell.start("bash", {"-c", "PATH='" SPARSEL1_BIN_DIR "':$PATH; " + command});
    shell.waitForFinished(-1);
    EXPECT_EQ(shell.exitCode(), 0) << shell.readAllStandardError().toStdString();
    return shell.readAllStandardOutput().toStdString();
  }

  sparsel1::testing::ScratchFolder folder;
  const QString spambase = SPARSEL1_SOURCE_DIR "/samples/data/spambase-train.svm";
};

}  // namespace sparsel1::gui
