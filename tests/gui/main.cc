#include <gmock/gmock.h>

#include <QApplication>
#include <QTemporaryDir>

// Settings go to a folder of the run's own, and the locale writes decimals with a comma.
int main(int argc, char** argv) {
  testing::InitGoogleMock(&argc, argv);
  const QTemporaryDir home;
  for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
    qputenv(name, home.path().toUtf8());
  qputenv("QT_QPA_PLATFORM", "offscreen");
  qputenv("LOCPATH", SPARSEL1_LOCALE_DIR);
  qputenv("LC_ALL", "de_DE.UTF-8");
  const QApplication application(argc, argv);
  QApplication::setOrganizationName("sparsel1-tests");
  return RUN_ALL_TESTS();
}
