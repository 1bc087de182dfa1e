#pragma once

#include <QTimer>

#include "sparsel1/diagnosis.h"
#include "state/project_file.h"
#include "state/worker.h"

namespace sparsel1::gui {

// The current model on its held-out rows, or why that is not known.
struct Assessment {
  std::optional<Diagnosis> diagnosis{};
  QString obstacle{};
};

// The data, the settings and the runs. It lives on one thread, and does long work on others.
class Project : public QObject {
  Q_OBJECT

 public:
  Project();

  [[nodiscard]] const Source& source() const { return contents_.source; }
  // Null until the source has been read for the first time.
  [[nodiscard]] const Data* data() const { return data_.get(); }
  [[nodiscard]] const std::shared_ptr<const Data>& shared_data() const { return data_; }
  [[nodiscard]] const Settings& settings() const { return contents_.settings; }
  [[nodiscard]] const std::vector<Run>& runs() const { return contents_.runs; }
  // The selected run, or null. It lasts until the runs change.
  [[nodiscard]] const Run* selected() const;
  // The same if it has a model.
  [[nodiscard]] const Run* finished() const;
  [[nodiscard]] const Assessment& assessment() const { return assessment_; }
  [[nodiscard]] std::size_t focus() const { return focus_; }
  [[nodiscard]] int threshold_percent() const { return contents_.threshold_percent; }
  [[nodiscard]] const QString& path() const { return path_; }
  [[nodiscard]] bool has_unsaved_work() const;

  [[nodiscard]] bool is_loading() const { return is_loading_; }
  [[nodiscard]] bool can_start() const { return !is_loading_ && data_ && data_->training; }
  // The run that is being worked on, or null.
  [[nodiscard]] const Run* running() const;
  // What is going on, in a few words. It is empty if nothing is.
  [[nodiscard]] QString Activity() const;
  [[nodiscard]] bool is_idle() const { return Activity().isEmpty() && !assessing_.is_busy(); }

  // A data file starts a new project. A project file that cannot be read changes nothing.
  void Open(const QString& path);
  void Save(const QString& path, const std::function<void()>& on_saved = {});
  void SetSource(Source source);
  void SetSettings(Settings settings);
  // Queues a run with the current data and settings. Throws OptionError if those conflict.
  void Start();
  // Stops the scoring of a file, or else the running fit, or else the reading.
  void Cancel();
  void Remove(int number);
  void Select(int number);
  void SetPlotted(int number, bool is_plotted);
  void SetStep(std::size_t step);
  void SetFocus(std::size_t focus);
  void SetThreshold(int percent);

  // These take the current model. `format` is "json" or one of ExportModel's.
  void Export(const std::string& format, const QString& path);
  void ScoreFile(const QString& input, const QString& output);

 Q_SIGNALS:
  void DataChanged();
  void SettingsChanged();
  void RunsChanged();
  void Progressed();
  void RunEnded(int number);
  void ModelChanged();  // Another run is selected, or another step of it.
  void Assessed();
  void ActivityChanged();
  void Opened(const QString& path);
  void Succeeded(const QString& message);
  void Failed(const QString& message);

 private:
  Run* Find(int number);
  void Reset(ProjectContents contents, const QString& path);
  void Load();
  void End(int number, const std::function<void(Run&)>& record);
  void CollectProgress();
  void Assess();
  void NoteEdit();
  template <class Work>
  std::stop_source OnFiles(const QString& activity, const QString& target, const Work& work,
                           const std::function<void()>& on_done);

  ProjectContents contents_;
  QString path_;
  std::shared_ptr<const Data> data_;
  bool is_loading_ = false;
  Assessment assessment_;
  std::size_t focus_ = 1;
  int last_number_ = 0;
  int edits_ = 0;
  int saved_edits_ = 0;
  QString file_activity_;
  std::stop_source scoring_{std::nostopstate};
  QTimer poll_;
  Worker loading_;
  Worker fitting_;
  Worker assessing_;
  Worker filing_;
};

}  // namespace sparsel1::gui
