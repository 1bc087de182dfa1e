// The part of Project that reads and writes files.

#include "sparsel1/export.h"
#include "sparsel1/model_file.h"
#include "state/file_names.h"
#include "state/project.h"

namespace sparsel1::gui {
namespace {

bool AreOneFile(const QString& path, const QString& other) {
  std::error_code absent;
  return std::filesystem::equivalent(NativePath(path), NativePath(other), absent);
}

bool IsInput(const QString& path, const Source& source) {
  return AreOneFile(path, source.path) || AreOneFile(path, source.test_path) ||
         AreOneFile(path, source.labels_path);
}

}  // namespace

// work(stop) writes the target. Returns what stops it.
template <class Work>
std::stop_source Project::OnFiles(const QString& activity, const QString& target, const Work& work,
                                  const std::function<void()>& on_done) {
  const QString name = QFileInfo(target).fileName();
  const auto reads_target = [&](const Run& run) { return IsInput(target, run.source); };
  if (IsInput(target, source()) || std::ranges::any_of(runs(), reads_target)) {
    Q_EMIT Failed(name + " holds this project's data. Choose another name.");
    return std::stop_source(std::nostopstate);
  }
  file_activity_ = activity + ' ' + name;
  scoring_ = std::stop_source(std::nostopstate);
  return filing_.Post([work](const std::stop_token& token) { return work(token), true; },
                      [this, name, on_done](bool /*written*/) {
                        if (on_done) on_done();
                        Q_EMIT Succeeded("Saved " + name + '.');
                      },
                      [this](const QString& message) {
                        if (!message.isEmpty()) Q_EMIT Failed(message);
                      });
}

void Project::Open(const QString& path) {
  const QString absolute = QFileInfo(path).absoluteFilePath();
  if (!QFileInfo(absolute).isFile()) {
    Q_EMIT Failed("There is no file " + absolute + '.');
    return;
  }
  if (!IsProjectFile(absolute)) {
    Reset({.source = {.path = absolute}}, {});
    return;
  }
  file_activity_ = "Opening " + QFileInfo(path).fileName();
  filing_.Post([absolute](const std::stop_token& /*stop*/) { return LoadProject(absolute); },
               [this, absolute](ProjectContents contents) { Reset(std::move(contents), absolute); },
               [this](const QString& message) { Q_EMIT Failed(message); });
}

void Project::Save(const QString& path, const std::function<void()>& on_saved) {
  OnFiles(
      "Saving", path,
      [path, contents = contents_](const std::stop_token& /*stop*/) {
        SaveProject(contents, path);
      },
      [this, path, on_saved, edits = edits_, data_path = source().path] {
        if (data_path == source().path) {
          path_ = path;
          saved_edits_ = edits;
        }
        if (on_saved) on_saved();
      });
}

void Project::Export(const std::string& format, const QString& path) {
  OnFiles("Exporting", path,
          [format, path, outcome = finished()->outcome,
           step = finished()->step](const std::stop_token& /*stop*/) {
            const Model& model = outcome->models()[step];
            if (format == "json") {
              SaveModel(model, NativePath(path));
              return;
            }
            WriteAtomically(NativePath(path), format == "csv"
                                                  ? ExportCoefficients(model, outcome->deviations)
                                                  : ExportModel(model, format));
          },
          {});
}

void Project::ScoreFile(const QString& input, const QString& output) {
  if (AreOneFile(input, output)) {
    Q_EMIT Failed("The predictions would replace the file that they are for. Choose another name.");
    return;
  }
  scoring_ =
      OnFiles("Scoring into", output,
              [input, output, outcome = finished()->outcome, step = finished()->step,
               source = finished()->source,
               threshold = threshold_percent() / 100.0](const std::stop_token& stop) {
                const Model& model = outcome->models()[step];
                RawTable cells;
                const Dataset data = ReadLike(input, source,
                                              {.stop = stop,
                                               .purpose = Purpose::kPredicting,
                                               .encoding = model.UsedEncoding(),
                                               .cells = &cells});
                WriteAtomically(NativePath(output), [&](const Sink& sink) {
                  ExportPredictions(model, data, cells, threshold, [&](std::string_view piece) {
                    Worker::ThrowIfStopped(stop);
                    sink(piece);
                  });
                });
              },
              {});
}

}  // namespace sparsel1::gui
