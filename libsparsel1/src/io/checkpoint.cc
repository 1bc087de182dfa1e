#include "io/checkpoint.h"

#include <bit>
#include <cstring>

#include "data/label_builder.h"
#include "data/targets.h"
#include "io/encoding_json.h"
#include "sparsel1/files.h"
#include "support/hash.h"

namespace sparsel1 {
namespace {

constexpr int kCheckpointVersion = 1;
constexpr std::size_t kRecordBytes = sizeof(FeatureState);
constexpr std::size_t kChecksumBytes = sizeof(std::uint64_t);
static_assert(std::endian::native == std::endian::little && kRecordBytes == 32);

// Calls visit(name, field) for each. The names are part of the format.
template <class T, class Visit>
void VisitTallies(T& tallies, Visit visit) {
  visit("steps", tallies.steps);
  visit("step_weight", tallies.step_weight);
  visit("decay", tallies.decay);
  visit("rate", tallies.rate);
  visit("gravity", tallies.gravity);
  visit("pending_gravity", tallies.pending_gravity);
  visit("period_start", tallies.period_start);
  visit("kept_by_sweep", tallies.kept_by_sweep);
  visit("squared_norm_sum", tallies.squared_norm.sum);
  visit("squared_norm_weight", tallies.squared_norm.weight);
  visit("label_mean", tallies.label_mean);
  visit("label_mean_share", tallies.label_mean_share);
  visit("label_spread", tallies.label_spread);
  visit("least_label", tallies.least_label);
  visit("greatest_label", tallies.greatest_label);
  visit("new_rows", tallies.new_rows);
  visit("loss_sum", tallies.progressive_loss.sum);
  visit("loss_weight", tallies.progressive_loss.weight);
  visit("positive_rows", tallies.positive_rows);
  visit("class_changes", tallies.class_changes);
  visit("last_target", tallies.last_target);
}

// Takes the learner's records off the front of `bytes`.
LearnerState ReadLearner(const Json& json, const SharedEncoding& encoding,
                         std::string_view& bytes) {
  LearnerState learner;
  VisitTallies(learner.tallies, [&]<class T>(const std::string& name, T& field) {
    if constexpr (std::is_integral_v<T>) {
      constexpr T kMaxCount = T{1} << 53U;  // Leaves room to go on counting.
      field = Field<T>(json, name);
      if (field > kMaxCount) throw DataError(Quote(name) + " is too large");
    } else {
      field = FigureField(json, name);
    }
  });
  const auto num_features = Field<std::uint64_t>(json, "features");
  if (num_features >= bytes.size() / kRecordBytes)
    throw DataError("the checkpoint has too few records");
  const auto next = [&] {
    FeatureState record{};
    std::memcpy(&record, bytes.data(), kRecordBytes);
    bytes.remove_prefix(kRecordBytes);
    return record;
  };
  learner.intercept = next();
  for (std::uint64_t k = 0; k < num_features; ++k) {
    const FeatureState record = next();
    RequireNamed(encoding, record.feature);
    learner.features.Put(record);
  }
  return learner;
}

template <class Plain>
void AppendBytes(std::string& bytes, const Plain& value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

void RequireLearnersForClasses(const Checkpoint& checkpoint) {
  const std::size_t num_classes = checkpoint.ensemble.classes.size();
  const std::size_t num_learners = checkpoint.ensemble.learners.size();
  const bool has_classes = HasClasses(ParseLoss(checkpoint.options.Get<std::string>("loss")));
  const bool is_one_for_each = 2 < num_learners && num_learners <= num_classes;
  if ((num_learners != 1 && !is_one_for_each) || num_classes > (has_classes ? kMaxClasses : 0) ||
      (has_classes && num_classes == 0 && checkpoint.ensemble.tallies().steps > 0)) {
    throw DataError("the checkpoint's learners do not match its classes");
  }
  RequireDistinctClasses(checkpoint.ensemble.classes);
}

bool BeginsCheckpoint(std::string_view head) {
  return head.starts_with(R"({"format":"sparsel1-checkpoint")");
}

Checkpoint Parse(std::string_view bytes) {
  const std::size_t header_bytes = bytes.find('\n') + 1;
  if (!BeginsCheckpoint(bytes)) throw DataError("this is not a sparsel1 checkpoint");
  const JsonDocument document =
      ParseDocument(bytes.substr(0, header_bytes), "checkpoint", kCheckpointVersion);
  const Json& header = document.root;
  std::uint64_t checksum = 0;
  if (bytes.size() >= header_bytes + kChecksumBytes) {
    bytes.remove_suffix(kChecksumBytes);
    std::memcpy(&checksum, bytes.data() + bytes.size(), kChecksumBytes);
  }
  if (checksum != XXH3_64bits(bytes.data(), bytes.size())) {
    throw DataError("the checkpoint is cut short or damaged");
  }
  const SharedEncoding encoding = EncodingIn(header);
  Checkpoint checkpoint{
      .options = OptionsFromJson(Member(header, "options")),
      .ensemble = {.classes = ListField<std::string>(header, "classes"),
                   .learners = {},
                   .vocabulary = Vocabulary(encoding),
                   .has_offsets = OptionalField<bool>(header, "has_offsets").value_or(false)}};
  checkpoint.options.Validate();
  bytes.remove_prefix(header_bytes);
  for (const Json& learner : ListMember(header, "learners"))
    checkpoint.ensemble.learners.push_back(ReadLearner(learner, encoding, bytes));
  RequireLearnersForClasses(checkpoint);
  return checkpoint;
}

}  // namespace

std::string SerializeCheckpoint(const Options& options, const Ensemble& ensemble) {
  JsonDocument document = NewDocument("checkpoint", kCheckpointVersion);
  OrderedJson& header = document.root;
  header["options"] = OptionsToJson(options);
  for (const OptionSpec& spec : OptionTable()) {
    if (spec.governs_run) header["options"].erase(std::string(spec.name));
  }
  header["classes"] = ensemble.classes;
  AddEncoding(ensemble.vocabulary.ToEncoding(), header);
  if (ensemble.has_offsets) header["has_offsets"] = true;
  std::size_t num_records = 0;
  for (const LearnerState& learner : ensemble.learners) {
    OrderedJson& json =
        header["learners"].emplace_back(OrderedJson{{"features", learner.features.size()}});
    VisitTallies(learner.tallies, [&](const char* name, auto field) { json[name] = field; });
    num_records += 1 + learner.features.size();
  }

  std::string bytes = header.dump() + "\n";
  bytes.reserve(bytes.size() + num_records * kRecordBytes + kChecksumBytes);
  for (const LearnerState& learner : ensemble.learners) {
    AppendBytes(bytes, learner.intercept);
    for (const FeatureTable::Position position : learner.features.SortedPositions())
      AppendBytes(bytes, learner.features.states()[position]);
  }
  AppendBytes(bytes, XXH3_64bits(bytes.data(), bytes.size()));
  return bytes;
}

Checkpoint ReadCheckpoint(std::istream& input, const std::string& name) {
  const std::string bytes = ReadWholeIf(input, name, BeginsCheckpoint);
  try {
    return Parse(bytes);
  } catch (const Error& error) {
    throw DataError(name + ": " + error.what());
  }
}

}  // namespace sparsel1
