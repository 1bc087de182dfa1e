#include <algorithm>
#include <numeric>

#include "data/row_matrix.h"
#include "data/targets.h"
#include "io/checkpoint.h"
#include "io/line_stream.h"
#include "io/row_facts.h"
#include "model/monitor.h"
#include "online/ensemble.h"
#include "online/settler.h"
#include "online/snapshot.h"
#include "sparsel1/error.h"
#include "sparsel1/files.h"
#include "sparsel1/online.h"
#include "sparsel1/text.h"
#include "support/random.h"

namespace sparsel1 {
namespace {

// The lines' labels, weights and places, without their features.
Dataset WithoutFeatures(const ParsedLines& lines, const std::string& name,
                        std::int64_t first_line) {
  RowFacts facts(name);
  facts.Append(lines, first_line);
  return std::move(facts).Finish(Matrix(RowMatrix::Empty(lines.rows.num_rows())));
}

}  // namespace

class OnlineLearner::Session {
 public:
  Session(Options given, const Model* start) : options(std::move(given)), settings_(options) {
    options.Validate();
    if (!IsOnline(options)) {
      throw OptionError("the solver " + Quote(options.Get<std::string>("solver")) +
                        " cannot learn a row at a time; choose truncated-gradient or ftrl");
    }
    if (start != nullptr) ensemble = Ensemble::StartingFrom(*start, settings_);
  }

  void Train(const Dataset& data, std::int64_t num_passes, bool shuffle, Monitor& monitor) {
    if (settings_.hash_bits > 0 && KindOf(data.encoding()) == Encoding::Kind::kTable)
      throw OptionError("hash-bits does not apply to a table, whose features are all in memory");
    const std::vector<CodedRow> coded = Encode(data);
    ensemble.vocabulary.Note(data.encoding());
    std::vector<Index> order(data.num_rows());
    std::ranges::iota(order, 0);
    Random random(static_cast<std::uint32_t>(options.Get<std::int64_t>("seed")));
    RunPasses(num_passes, monitor, [&] {
      if (shuffle) Shuffle(std::span(order), random);
      Feed(data, coded, order, monitor);
    });
    ensemble.ForgetIdleNames(settings_);
  }

  void Train(Input& first, const OpenStream& open, const ReadSettings& reading, Monitor& monitor) {
    ReadSettings pass = reading;
    RunPasses(options.Find<std::int64_t>("passes").value_or(1), monitor, [&] {
      std::int64_t num_rows = 0;
      const std::unique_ptr<std::istream> reopened = in_first_pass_ ? nullptr : open();
      std::optional<Input> again;
      Input& input = reopened ? again.emplace(*reopened, pass) : first;
      StreamLines(input, pass, [&](const ParsedLines& lines, std::int64_t first_line) {
        ensemble.vocabulary.Note(lines, input.format, pass, first_line);
        const Dataset labels = WithoutFeatures(lines, pass.name, first_line);
        Learn(lines.rows, Encode(labels), monitor,
              [&](std::int64_t row) { return labels.origin().Locate(row); });
        ensemble.ForgetIdleNames(settings_);
        num_rows += labels.num_rows();
      });
      if (num_rows == 0 && (ensemble.tallies().steps == 0 || !in_first_pass_)) {
        throw DataError(pass.name + ": there are no rows" +
                        (in_first_pass_ ? "" : " on reading it again"));
      }
      pass.on_warning = {};
    });
  }

  [[nodiscard]] Model Snapshot() const {
    return TakeSnapshot(ensemble, settings_, options, termination_, last_origin_);
  }

  Options options;
  Ensemble ensemble;

 private:
  // Settles the classes as they appear.
  std::vector<CodedRow> Encode(const Dataset& data) {
    data.RequireLabels();
    std::vector<std::string> classes = ensemble.classes;
    double side = 1;  // Offsets point to the positive class, which need not be the first.
    if (HasClasses(settings_.loss)) AddNewClasses(data, classes);
    if (classes.size() >= 2 &&
        (classes.size() > ensemble.classes.size() || !data.offsets().empty())) {
      side = OrderClasses(classes, options.Find<std::string>("positive"),
                          data.origin().name())[1] == classes[0]
                 ? 1
                 : -1;
    }
    if (HasClasses(settings_.loss) && classes.size() != 2 && !data.offsets().empty()) {
      throw DataError(
          data.origin().Locate(0) +
          ": with offsets, a stream has to have exactly two classes, both among its first rows");
    }
    const Buffer<double> codes = LabelCodes(data, settings_.loss, classes);
    std::vector<CodedRow> coded(codes.size());
    for (std::int64_t row = 0; row < codes.size(); ++row)
      coded[row] = {codes[row], data.weight(row), side * data.offset(row)};
    ensemble.classes = std::move(classes);
    ensemble.has_offsets |= !data.offsets().empty();
    last_origin_ = data.origin().name();
    return coded;
  }

  template <class Pass>
  void RunPasses(std::int64_t num_passes, Monitor& monitor, Pass run_pass) {
    termination_ = Termination::kFinished;
    work_since_report_ = 0;
    try {
      for (std::int64_t pass = 0; pass < num_passes; ++pass) {
        in_first_pass_ = pass == 0;
        for (LearnerState& learner : ensemble.learners) {
          learner.later_pass_loss = {};
          if (pass > 0) Decay(learner);
        }
        run_pass();
      }
    } catch (const Cancelled&) {
      termination_ = monitor.ReasonToStop().value_or(Termination::kCancelled);
    }
    if (work_since_report_ > 0) Report(monitor);
  }

  void Decay(LearnerState& learner) const {
    if (settings_.rule == UpdateRule::kSubgradient) {  // Its lazy form needs a constant rate.
      VisitSettler(learner, settings_, /*closing=*/false, [&](auto settled) {
        for (FeatureState& feature : learner.features.states()) feature = settled(feature);
      });
    }
    learner.tallies.decay *= options.Get<double>("decay");
  }

  void Feed(const Dataset& data, const std::vector<CodedRow>& coded, std::span<const Index> order,
            Monitor& monitor) {
    const RowMatrix& matrix = data.features().storage();
    const std::int64_t block_work =
        std::clamp<std::int64_t>((matrix.num_nonzeros() + matrix.num_rows()) / 50, 1, 1 << 14);
    RowBlock block;
    std::vector<CodedRow> block_coded;
    for (std::int64_t next = 0; next < std::ssize(order);) {
      const std::int64_t first = next;
      block.Clear();
      block_coded.clear();
      for (; next < std::ssize(order) && std::ssize(block.entries()) + next - first < block_work;
           ++next) {
        matrix.CopyRow(order[next], block);
        block_coded.push_back(coded[order[next]]);
      }
      Learn(block, block_coded, monitor,
            [&](std::int64_t row) { return data.origin().Locate(order[first + row]); });
    }
  }

  void Learn(const RowBlock& rows, std::span<const CodedRow> coded, Monitor& monitor,
             const std::function<std::string(std::int64_t)>& locate) {
    if (monitor.ReasonToStop()) throw Cancelled();
    const std::int64_t num_learned = ensemble.Learn(rows, coded, settings_, in_first_pass_);
    if (num_learned < rows.num_rows()) {
      throw DataError(locate(num_learned) +
                      ": learning has diverged; use adaptive rates, or lower learning-rate");
    }
    // Counting the non-zeros takes a pass over the features, which must stay a small share.
    work_since_report_ += std::ssize(rows.entries()) + rows.num_rows();
    if (work_since_report_ >= 4 * ensemble.learners.front().features.size()) Report(monitor);
  }

  void Report(Monitor& monitor) {
    work_since_report_ = 0;
    if (!monitor.is_observed()) return;
    std::int64_t nonzeros = 0;
    std::int64_t num_held = 0;
    for (const LearnerState& learner : ensemble.learners) {
      num_held += learner.features.size();
      VisitSettler(learner, settings_, /*closing=*/true, [&](auto settled) {
        for (const FeatureState& feature : learner.features.states())
          nonzeros += settled(feature).weight != 0 ? 1 : 0;
      });
    }
    monitor.ReportAt(ensemble.tallies().steps, ensemble.PassLoss(), nonzeros, num_held);
  }

  OnlineSettings settings_;
  Termination termination_ = Termination::kFinished;
  bool in_first_pass_ = true;

  std::int64_t work_since_report_ = 0;
  std::string last_origin_ = "data";
};

OnlineLearner::OnlineLearner(const Options& options, const Model* start)
    : session_(std::make_unique<Session>(options, start)) {}
OnlineLearner::OnlineLearner(OnlineLearner&& other) noexcept = default;
OnlineLearner& OnlineLearner::operator=(OnlineLearner&& other) noexcept = default;
OnlineLearner::~OnlineLearner() = default;

const Options& OnlineLearner::options() const { return session_->options; }

void OnlineLearner::PartialFit(const Dataset& batch) {
  Monitor unlimited;
  session_->Train(batch, 1, false, unlimited);
}

void OnlineLearner::Train(const Dataset& data, const Observer& observer,
                          const std::stop_token& stop) {
  Monitor monitor(options(), observer, stop);
  session_->Train(data, options().Find<std::int64_t>("passes").value_or(1),
                  options().Get<bool>("shuffle"), monitor);
}

void OnlineLearner::Train(const OpenStream& open, const ReadSettings& settings,
                          const Observer& observer) {
  ReadSettings reading = settings;
  reading.encoding = encoding();
  const std::unique_ptr<std::istream> stream = open();
  Input input(*stream, reading);
  if (options().Get<bool>("shuffle") || !input.is_row_by_row()) {
    Train(ReadData(input, reading), observer, settings.stop);
    return;
  }
  Monitor monitor(options(), observer, settings.stop);
  session_->Train(input, open, reading, monitor);
}

SharedEncoding OnlineLearner::encoding() const { return session_->ensemble.vocabulary.table(); }

Model OnlineLearner::Snapshot() const { return session_->Snapshot(); }

std::string OnlineLearner::Serialize() const {
  return SerializeCheckpoint(options(), session_->ensemble);
}

void OnlineLearner::Save(const std::filesystem::path& path) const {
  WriteAtomically(path, Serialize());
}

OnlineLearner OnlineLearner::Resume(std::istream& checkpoint, const std::string& name,
                                    const Options& options) {
  Checkpoint saved = ReadCheckpoint(checkpoint, name);
  for (const auto& [option, value] : options.given()) {
    if (!FindOption(option).governs_run && saved.options.Lookup(option) != value) {
      throw OptionError(name + ": the checkpoint was made with another " + Quote(option) +
                        "; leave that option out to continue with the checkpoint's");
    }
    saved.options.Set(option, value);
  }
  OnlineLearner learner(saved.options);
  learner.session_->ensemble = std::move(saved.ensemble);
  return learner;
}

}  // namespace sparsel1
