#include "state/project.h"

#include <QFileInfo>

#include "state/wording.h"

namespace sparsel1::gui {
namespace {

QString ScoreOf(const Model& model, const Dataset* test) {
  try {
    return test != nullptr ? Headline(Evaluate(model, *test)) : "";
  } catch (const std::runtime_error&) {
    return {};  // The assessment says why.
  }
}

// A reopened run has no held-out rows until its data has been read again.
std::shared_ptr<const Dataset> HeldOutRows(const Source& source, const QString& fingerprint,
                                           const Data& data) {
  const auto refuse = [](const QString& cause) { return std::runtime_error(cause.toStdString()); };
  if (!data.training) throw refuse(data.error);
  if (data.fingerprint != fingerprint)
    throw refuse(QFileInfo(source.path).fileName() +
                 " has changed since this run, so its held-out rows are not known");
  if (data.test) return data.test;
  throw refuse(data.test_error.isEmpty() ? "no rows were held out from this run; set a share or a "
                                           "test file on the Data page, and fit again"
                                         : data.test_error);
}

}  // namespace

Project::Project()
    : loading_([this] { Q_EMIT ActivityChanged(); }),
      fitting_([this] { Q_EMIT ActivityChanged(); }),
      assessing_([this] { Q_EMIT ActivityChanged(); }),
      filing_([this] { Q_EMIT ActivityChanged(); }) {
  poll_.setInterval(50);
  connect(&poll_, &QTimer::timeout, this, &Project::CollectProgress);
}

Run* Project::Find(int number) {
  const auto found = std::ranges::find(contents_.runs, number, &Run::number);
  return found != contents_.runs.end() ? &*found : nullptr;
}

const Run* Project::selected() const {
  const auto found = std::ranges::find(runs(), contents_.selected, &Run::number);
  return found != runs().end() ? &*found : nullptr;
}

const Run* Project::finished() const {
  const Run* run = selected();
  return run != nullptr && run->outcome ? run : nullptr;
}

const Run* Project::running() const {
  const auto found = std::ranges::find_if(runs(), &Run::is_pending);
  return found != runs().end() ? &*found : nullptr;
}

bool Project::has_unsaved_work() const {
  const bool has_work = !runs().empty() || !source().roles.empty() || !path_.isEmpty();
  return has_work && (edits_ != saved_edits_ || running() != nullptr);
}

QString Project::Activity() const {
  if (filing_.is_busy()) return file_activity_;
  if (const Run* run = running()) return "Fitting run " + run->Name();
  return is_loading_ ? "Reading " + QFileInfo(source().path).fileName() : "";
}

void Project::NoteEdit() {
  ++edits_;
  Q_EMIT ActivityChanged();
}

void Project::Reset(ProjectContents contents, const QString& path) {
  for (Run& run : contents_.runs) run.stop.request_stop();
  // A late answer must not find its number in use again.
  if (!fitting_.is_busy()) last_number_ = 0;
  contents_ = std::move(contents);
  for (const Run& run : runs()) last_number_ = std::max(last_number_, run.number);
  path_ = path;
  saved_edits_ = edits_;
  data_.reset();
  Load();
  Q_EMIT SettingsChanged();
  Q_EMIT RunsChanged();
  Select(contents_.selected);
  Q_EMIT Opened(path.isEmpty() ? source().path : path);
}

void Project::SetSource(Source source) {
  if (source == contents_.source && data_ && data_->training) return;
  const auto targets = [](const Source& own) {
    auto roles = own.roles;
    std::erase_if(roles, [](const auto& entry) { return entry.second != ColumnType::kTarget; });
    return roles;
  };
  if (targets(source) != targets(contents_.source)) contents_.settings.texts.erase("positive");
  contents_.source = std::move(source);
  NoteEdit();
  Load();
}

void Project::Load() {
  const auto finish = [this](Data data) {
    data_ = std::make_shared<const Data>(std::move(data));
    is_loading_ = false;
    Q_EMIT DataChanged();
    if (finished() != nullptr && !assessment_.diagnosis) Assess();
  };
  is_loading_ = true;
  loading_.Supersede(
      [source = source()](const std::stop_token& stop) { return LoadData(source, stop); }, finish,
      [finish](const QString& message) { finish({.error = message}); });
  Q_EMIT DataChanged();
}

void Project::SetSettings(Settings settings) {
  if (settings == contents_.settings) return;
  contents_.settings = std::move(settings);
  NoteEdit();
  Q_EMIT SettingsChanged();
}

void Project::Start() {
  if (!can_start()) return;
  Run run{.job = settings().job(),
          .options = settings().Resolve(data()),
          .source = source(),
          .fingerprint = data_->fingerprint,
          .num_features = data_->description.num_features,
          .is_pending = true,
          .test = data_->test};
  const int number = run.number = ++last_number_;
  run.stop = fitting_.Post(
      [job = run.job, options = run.options, data = data_,
       mailbox = run.mailbox](const std::stop_token& stop) {
        Worker::ThrowIfStopped(stop);
        auto outcome =
            std::make_shared<const Outcome>(Execute(job, options, *data->training, *mailbox, stop));
        return std::pair(outcome, ScoreOf(outcome->result.model(), data->test.get()));
      },
      [this, number](const auto& result) {
        End(number, [&](Run& own) {
          std::tie(own.outcome, own.held_out_score) = result;
          own.step = own.outcome->result.chosen;
        });
      },
      [this, number](const QString& message) {
        End(number, [&](Run& own) { own.error = message; });
      });
  contents_.runs.push_back(std::move(run));
  poll_.start();
  NoteEdit();
  Q_EMIT RunsChanged();
  if (running()->number == number) Select(number);
}

void Project::End(int number, const std::function<void(Run&)>& record) {
  Run* run = Find(number);
  if (run == nullptr || !run->is_pending) return;
  run->mailbox->MoveTo(run->trace);
  run->is_pending = false;
  record(*run);
  NoteEdit();
  Q_EMIT RunsChanged();
  Select(number);
  Q_EMIT RunEnded(number);
}

void Project::CollectProgress() {
  if (running() == nullptr) {
    poll_.stop();
    return;
  }
  Run& run = *Find(running()->number);
  if (run.mailbox->MoveTo(run.trace)) Q_EMIT Progressed();
}

void Project::Cancel() {
  if (filing_.is_busy() && scoring_.request_stop()) return;
  if (running() != nullptr) {
    Find(running()->number)->stop.request_stop();
  } else if (is_loading_) {
    loading_.Abandon();
    is_loading_ = false;
    data_ = std::make_shared<const Data>(Data{.error = "Reading was cancelled."});
    Q_EMIT DataChanged();
    Q_EMIT ActivityChanged();
  }
}

void Project::Remove(int number) {
  if (Find(number) == nullptr) return;
  Find(number)->stop.request_stop();
  std::erase_if(contents_.runs, [&](const Run& run) { return run.number == number; });
  NoteEdit();
  Q_EMIT RunsChanged();
  if (contents_.selected == number) Select(runs().empty() ? 0 : runs().back().number);
}

void Project::Select(int number) {
  contents_.selected = number;
  focus_ = 1;
  assessment_ = {};
  Assess();
  Q_EMIT ModelChanged();
  Q_EMIT Assessed();
}

void Project::SetPlotted(int number, bool is_plotted) {
  Find(number)->is_plotted = is_plotted;
  Q_EMIT RunsChanged();
}

void Project::SetStep(std::size_t step) {
  if (finished() == nullptr || step == finished()->step ||
      step >= finished()->outcome->sizes.size())
    return;
  Run& run = *Find(contents_.selected);
  run.step = step;
  run.held_out_score.clear();
  NoteEdit();
  Assess();
  Q_EMIT ModelChanged();
}

void Project::SetFocus(std::size_t focus) {
  focus_ = focus;
  Assess();
}

void Project::SetThreshold(int percent) {
  contents_.threshold_percent = percent;
  NoteEdit();
}

void Project::Assess() {
  const Run* run = finished();
  assessing_.Abandon();
  const bool is_current = run != nullptr && run->source == source();
  if (run == nullptr || (!run->test && is_current && is_loading_)) return;
  assessing_.Supersede(
      [outcome = run->outcome, step = run->step, known = run->test, source = run->source,
       fingerprint = run->fingerprint, data = is_current ? data_ : nullptr,
       focus = focus_](const std::stop_token& stop) {
        const auto test =
            known ? known : HeldOutRows(source, fingerprint, data ? *data : LoadData(source, stop));
        return std::pair(test, Diagnose(outcome->models()[step], *test, focus));
      },
      [this](auto result) {
        Run& own = *Find(contents_.selected);
        own.test = result.first;
        own.held_out_score = Headline(result.second.metrics);
        assessment_ = {.diagnosis = std::move(result.second)};
        Q_EMIT Assessed();
      },
      [this](const QString& message) {
        assessment_ = {.obstacle = message};
        Q_EMIT Assessed();
      });
}

}  // namespace sparsel1::gui
