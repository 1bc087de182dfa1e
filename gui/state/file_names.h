#pragma once

#include <QFile>
#include <QFileInfo>
#include <string>

namespace sparsel1::gui {

// As the core opens it.
inline std::string NativePath(const QString& path) { return QFile::encodeName(path).toStdString(); }

// As the core's messages call it.
inline std::string NameOf(const QString& path) { return QFileInfo(path).fileName().toStdString(); }

}  // namespace sparsel1::gui
