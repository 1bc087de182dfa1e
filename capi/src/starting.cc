#include <sstream>

#include "job.h"
#include "sparsel1/files.h"
#include "sparsel1/fit.h"

using namespace sparsel1;
using namespace sparsel1::capi;

namespace {

using Stop = const std::stop_token&;

ReadSettings SettingsFor(const char* name, const sl1_options* reading, sl1_purpose purpose,
                         const sl1_model* like, int32_t threads) {
  using enum Purpose;
  return {.name = name,
          .threads = Threads(threads),
          .options = OptionsOrDefaults(reading),
          .purpose = Choice(purpose, {kTraining, kEvaluating, kPredicting}, "purpose"),
          .encoding = like != nullptr ? like->model->scoring().encoding : nullptr};
}

ReadSettings Watched(ReadSettings settings, Stop stop, std::string& warnings) {
  settings.stop = stop;
  settings.on_warning = [&warnings](const std::string& line) { (warnings += line) += '\n'; };
  return settings;
}

// open() gives the stream.
template <class Open>
sl1_job* StartReading(ReadSettings settings, Open open) {
  return new sl1_job(
      [settings = std::move(settings), open = std::move(open)](const Observer&, Stop stop) mutable {
        sl1_dataset result;
        auto input = open();
        result.data = Share(ReadData(input, Watched(settings, stop, result.warnings)));
        return result;
      });
}

// train(learner, observer, stop) returns the reader's warnings.
template <class Train>
sl1_job* StartTraining(sl1_learner* learner, const Train& train) {
  return new sl1_job([shared = Use(learner).shared, train](const Observer& observer, Stop stop) {
    std::unique_lock lock(shared->turn, std::defer_lock);
    while (!lock.try_lock_for(std::chrono::milliseconds(20))) {
      if (stop.stop_requested()) throw Cancelled();
    }
    return sl1_report{{{"warnings", train(shared->learner, observer, stop)}}};
  });
}

}  // namespace

sl1_job* sl1_start_reading(const char* path, const sl1_options* reading, sl1_purpose purpose,
                           const sl1_model* like, int32_t threads, sl1_error** error) {
  return Guard(error, [&] {
    const ReadSettings settings = SettingsFor(Text(path, "path"), reading, purpose, like, threads);
    return StartReading(settings, [file = settings.name] { return OpenForReading(file); });
  });
}

sl1_job* sl1_start_parsing(const uint8_t* bytes, int64_t num_bytes, const char* name,
                           const sl1_options* reading, sl1_purpose purpose, const sl1_model* like,
                           int32_t threads, sl1_error** error) {
  return Guard(error, [&] {
    return StartReading(SettingsFor(Text(name, "name"), reading, purpose, like, threads),
                        [text = std::string(Bytes(bytes, num_bytes))]() mutable {
                          return std::istringstream(std::move(text));
                        });
  });
}

sl1_job* sl1_start_fit(const sl1_dataset* data, const sl1_options* options, const sl1_model* start,
                       sl1_error** error) {
  return Guard(error, [&] {
    return new sl1_job([rows = Use(data).data, given = OptionsOrDefaults(options),
                        first = ModelOrNull(start)](const Observer& observer, Stop stop) {
      return Share(Fit(*rows, given, observer, stop, first.get()));
    });
  });
}

sl1_job* sl1_start_path(const sl1_dataset* data, const sl1_options* options, sl1_error** error) {
  return Guard(error, [&] {
    return new sl1_job([rows = Use(data).data, given = OptionsOrDefaults(options)](
                           const Observer& observer, Stop stop) {
      CrossValidation unscored;
      unscored.path = FitPath(*rows, given, observer, stop);
      return sl1_path{Share(std::move(unscored))};
    });
  });
}

sl1_job* sl1_start_cross_validation(const sl1_dataset* data, const sl1_options* options,
                                    const int32_t* folds, int64_t num_folds, int32_t keep_margins,
                                    sl1_error** error) {
  return Guard(error, [&] {
    const std::span<const int32_t> numbers = Array(folds, num_folds, "folds");
    return new sl1_job([rows = Use(data).data, given = OptionsOrDefaults(options),
                        names = Labels(std::vector<double>(numbers.begin(), numbers.end())),
                        keep_margins](const Observer& observer, Stop stop) {
      const Labels* own = names.values().empty() ? nullptr : &names;
      return sl1_path{Share(CrossValidate(*rows, given, own, observer, stop, keep_margins != 0))};
    });
  });
}

sl1_job* sl1_start_stability(const sl1_dataset* data, const sl1_dataset* test,
                             const sl1_options* options, int32_t num_orderings, sl1_error** error) {
  return Guard(error, [&] {
    return new sl1_job([rows = Use(data).data, held_out = DataOrNull(test),
                        given = OptionsOrDefaults(options),
                        num_orderings](const Observer&, Stop stop) {
      return sl1_report{
          FieldsOf(MeasureStability(*rows, held_out.get(), given, num_orderings, stop))};
    });
  });
}

sl1_job* sl1_start_training(sl1_learner* learner, const sl1_dataset* data, sl1_error** error) {
  return Guard(error, [&] {
    return StartTraining(
        learner, [rows = Use(data).data](OnlineLearner& own, const Observer& observer, Stop stop) {
          own.Train(*rows, observer, stop);
          return std::string();
        });
  });
}

sl1_job* sl1_start_training_on_file(sl1_learner* learner, const char* path,
                                    const sl1_options* reading, sl1_error** error) {
  return Guard(error, [&] {
    ReadSettings settings = SettingsFor(Text(path, "path"), reading, SL1_FOR_TRAINING, nullptr, 0);
    return StartTraining(
        learner, [settings](OnlineLearner& own, const Observer& observer, Stop stop) {
          std::string warnings;
          ReadSettings watched = Watched(settings, stop, warnings);
          watched.threads = static_cast<int>(own.options().Get<int64_t>("threads"));
          own.Train([&] { return std::make_unique<std::ifstream>(OpenForReading(settings.name)); },
                    watched, observer);
          return warnings;
        });
  });
}
