#include <sstream>

#include "handles.h"
#include "sparsel1/files.h"

using namespace sparsel1;
using namespace sparsel1::capi;

namespace {

sl1_learner* NewLearner(OnlineLearner learner) {
  return new sl1_learner{std::make_shared<SharedLearner>(std::move(learner))};
}

template <class Action>
auto InTurn(const sl1_learner* learner, sl1_error** error, Action action) {
  return Guard(error, [&] {
    SharedLearner& shared = *Use(learner).shared;
    const std::scoped_lock lock(shared.turn);
    return action(shared.learner);
  });
}

}  // namespace

sl1_learner* sl1_learner_create(const sl1_options* options, const sl1_model* start,
                                sl1_error** error) {
  return Guard(error, [&] {
    return NewLearner(OnlineLearner(OptionsOrDefaults(options), ModelOrNull(start).get()));
  });
}

void sl1_learner_partial_fit(sl1_learner* learner, const sl1_dataset* data, sl1_error** error) {
  InTurn(learner, error, [&](OnlineLearner& own) { own.PartialFit(DataOf(data)); });
}

sl1_model* sl1_learner_snapshot(const sl1_learner* learner, sl1_error** error) {
  return InTurn(learner, error,
                [](const OnlineLearner& own) { return new sl1_model{Share(own.Snapshot())}; });
}

void sl1_learner_save(const sl1_learner* learner, const char* path, sl1_error** error) {
  InTurn(learner, error, [&](const OnlineLearner& own) { own.Save(Text(path, "path")); });
}

sl1_bytes* sl1_learner_serialize(const sl1_learner* learner, sl1_error** error) {
  return InTurn(learner, error,
                [](const OnlineLearner& own) { return new sl1_bytes{own.Serialize()}; });
}

sl1_learner* sl1_learner_load(const char* path, const sl1_options* options, sl1_error** error) {
  return Guard(error, [&] {
    std::ifstream file = OpenForReading(Text(path, "path"));
    return NewLearner(OnlineLearner::Resume(file, path, OptionsOrDefaults(options)));
  });
}

sl1_learner* sl1_learner_parse(const uint8_t* bytes, int64_t num_bytes, const sl1_options* options,
                               sl1_error** error) {
  return Guard(error, [&] {
    std::istringstream text{std::string(Bytes(bytes, num_bytes))};
    return NewLearner(OnlineLearner::Resume(text, "checkpoint", OptionsOrDefaults(options)));
  });
}

void sl1_learner_destroy(sl1_learner* learner) { delete learner; }
