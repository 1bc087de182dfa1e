#include "online/ensemble.h"

#include "data/targets.h"

namespace sparsel1 {
namespace {

LearnerState Copy(const LearnerState& state) {
  LearnerState copy{.tallies = state.tallies,
                    .intercept = state.intercept,
                    .features = {},
                    .later_pass_loss = state.later_pass_loss};
  for (const FeatureState& feature : state.features.states()) copy.features.Put(feature);
  return copy;
}

void CountNewRows(std::span<const Example> examples, Tallies& tallies) {
  for (const Example& example : examples) {
    if (example.weight == 0) continue;
    ++tallies.new_rows;
    tallies.positive_rows += example.target > 0 ? 1 : 0;
    tallies.class_changes +=
        std::exchange(tallies.last_target, example.target) != example.target ? 1 : 0;
  }
}

}  // namespace

Ensemble Ensemble::StartingFrom(const Model& model, const OnlineSettings& settings) {
  Scoring scoring{.loss = settings.loss,
                  .hash_bits = settings.hash_bits,
                  .normalize_rows = settings.normalize_rows,
                  .encoding = model.scoring().encoding};
  if (HasClasses(settings.loss)) scoring.classes = model.classes();
  RequireCompatible(model, scoring);
  Ensemble ensemble{.classes = model.classes(), .vocabulary = Vocabulary(scoring.encoding)};
  if (model.outputs().size() == 1) std::ranges::reverse(ensemble.classes);
  ensemble.learners.resize(model.outputs().size());
  for (std::size_t k = 0; k < model.outputs().size(); ++k) {
    LearnerState& learner = ensemble.learners[k];
    learner.tallies.label_mean_share = 0;
    learner.intercept.weight = settings.has_intercept ? Orientation(k) * model.intercept(k) : 0;
    for (const auto [feature, weight] : model.coefficients(k))
      learner.features.Put({feature, Orientation(k) * weight, 0, 0, 0});
  }
  return ensemble;
}

std::int64_t Ensemble::Learn(const RowBlock& rows, std::span<const CodedRow> coded,
                             const OnlineSettings& settings, bool is_first_pass) {
  const bool has_classes = HasClasses(settings.loss);
  std::vector<Example> examples(coded.size());
  for (std::size_t begin = 0, end = 0; begin < coded.size(); begin = end) {
    const auto num_known = static_cast<double>(std::max<std::size_t>(learners.size(), 2));
    while (end < coded.size() &&
           !(has_classes && coded[end].code >= num_known && coded[end].weight > 0))
      ++end;
    for (std::size_t k = 0; k < learners.size(); ++k) {
      std::ranges::fill(examples, Example{});  // A row without weight is passed over.
      for (std::size_t row = begin; row < end; ++row) {
        const auto [code, weight, offset] = coded[row];
        const double side = code == static_cast<double>(k) ? 1 : -1;
        examples[row] = {has_classes ? Orientation(k) * side : code, weight,
                         Orientation(k) * offset};
      }
      LearnerState& learner = learners[k];
      const std::int64_t num_learned =
          LearnRows(rows, examples, settings, learner,
                    is_first_pass ? learner.tallies.progressive_loss : learner.later_pass_loss);
      if (num_learned < rows.num_rows()) return num_learned;
      if (is_first_pass) CountNewRows(examples, learner.tallies);
    }
    if (end == coded.size()) break;
    if (learners.size() == 1) learners.push_back(Copy(learners.front()));
    learners.resize(static_cast<std::size_t>(coded[end].code) + 1);
  }
  return rows.num_rows();
}

void Ensemble::ForgetIdleNames(const OnlineSettings& settings) {
  constexpr std::size_t kSpare = 1 << 16;
  if (settings.hash_bits > 0) {
    vocabulary.KeepNames({});
    return;
  }
  std::size_t num_held = 0;
  for (const LearnerState& learner : learners) num_held += learner.features.size();
  if (vocabulary.num_names() <= 2 * num_held + kSpare) return;
  std::vector<FeatureId> held;
  for (const LearnerState& learner : learners) {
    for (const FeatureState& state : learner.features.states()) held.push_back(state.feature);
  }
  vocabulary.KeepNames(held);
}

double Ensemble::Total(const std::function<double(const LearnerState&)>& each) const {
  double sum = 0;
  for (const LearnerState& learner : learners) sum += each(learner);
  return sum;
}

double Ensemble::PassLoss() const {
  return Total([](const LearnerState& learner) {
    return (learner.later_pass_loss.weight > 0 ? learner.later_pass_loss
                                               : learner.tallies.progressive_loss)
        .value();
  });
}

}  // namespace sparsel1
