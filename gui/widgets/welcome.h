#pragma once

#include <QWidget>
#include <functional>

namespace sparsel1::gui {

QWidget* NewWelcome(const std::function<void()>& choose_file,
                    const std::function<void(const QString&)>& open);

// A copy of the bundled table, as a file that projects and commands can name.
QString ExampleFile();

// The latest first.
QStringList RecentFiles();
void NoteRecentFile(const QString& path);

}  // namespace sparsel1::gui
