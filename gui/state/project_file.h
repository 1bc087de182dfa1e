#pragma once

#include <QDir>

#include "state/run.h"
#include "state/settings.h"

namespace sparsel1::gui {

inline constexpr const char* kProjectSuffix = "sparsel1";

// What a project file holds. The data stays in its own files.
struct ProjectContents {
  Source source{};
  Settings settings{};
  std::vector<Run> runs{};
  int selected = 0;  // A run's number.
  int threshold_percent = 50;
};

// By its name or its first bytes.
bool IsProjectFile(const QString& path);

// The format is in docs/formats.md. Runs without an outcome are left out. These throw the core's
// errors.
std::string SerializeProject(const ProjectContents& contents, const QDir& folder);
ProjectContents ParseProject(std::string_view text, const QDir& folder);
void SaveProject(const ProjectContents& contents, const QString& path);
ProjectContents LoadProject(const QString& path);

}  // namespace sparsel1::gui
