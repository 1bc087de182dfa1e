#include "state/project_file.h"

#include "sparsel1/error.h"
#include "sparsel1/files.h"
#include "sparsel1/json_document.h"
#include "sparsel1/model_file.h"
#include "sparsel1/text.h"
#include "state/file_names.h"
#include "state/wording.h"

namespace sparsel1::gui {
namespace {

constexpr int kVersion = 1;

const std::map<std::string, unsigned>& JobsByName() {
  static const std::map<std::string, unsigned> jobs = {
      {"fit", kFitJob}, {"path", kPathJob}, {"cv", kCrossValidationJob}};
  return jobs;
}

std::string JobName(unsigned job) {
  return std::ranges::find(JobsByName(), job, [](const auto& entry) { return entry.second; })
      ->first;
}

void Require(bool holds, const std::string& cause) {
  if (!holds) throw DataError(cause);
}

QString TextField(const Json& json, const std::string& name) {
  return Text(Field<std::string>(json, name));
}

Texts TextsField(const Json& json, const std::string& name) {
  Texts texts;
  for (const auto& [key, text] : Member(json, name).items())
    texts[key] = As<std::string>(text, name);
  return texts;
}

Texts OptionTextsField(const Json& json, const std::string& name) {
  Texts texts = TextsField(json, name);
  for (const auto& [option, text] : texts) FindOption(option);
  return texts;
}

// A list of lists of `width` items.
const Json& RecordsField(const Json& json, const std::string& name, std::size_t width) {
  const Json& records = ListMember(json, name);
  const auto fits = [&](const Json& record) { return record.is_array() && record.size() == width; };
  Require(std::ranges::all_of(records, fits),
          Quote(name) + " must hold lists of " + std::to_string(width) + " numbers");
  return records;
}

// A file is looked for beside the project first, so that the two can move together.
OrderedJson FileToJson(const QString& path, const QDir& folder) {
  if (path.isEmpty()) return {};
  return {{"relative", folder.relativeFilePath(path).toStdString()},
          {"absolute", path.toStdString()}};
}

QString FileFromJson(const Json& json, const QDir& folder) {
  if (json.is_null()) return {};
  const QString nearby = QDir::cleanPath(folder.absoluteFilePath(TextField(json, "relative")));
  return QFile::exists(nearby) ? nearby : TextField(json, "absolute");
}

OrderedJson SourceToJson(const Source& source, const QDir& folder) {
  OrderedJson roles = OrderedJson::object();
  for (const auto& [column, type] : source.roles) roles[column] = ColumnTypeName(type);
  return {{"data", FileToJson(source.path, folder)},
          {"labels", FileToJson(source.labels_path, folder)},
          {"test", FileToJson(source.test_path, folder)},
          {"holdout", source.holdout},
          {"layout", source.layout},
          {"roles", roles}};
}

Source SourceFromJson(const Json& json, const QDir& folder) {
  Source source{.path = FileFromJson(Member(json, "data"), folder),
                .labels_path = FileFromJson(Member(json, "labels"), folder),
                .test_path = FileFromJson(Member(json, "test"), folder),
                .holdout = Field<double>(json, "holdout"),
                .layout = OptionTextsField(json, "layout")};
  Require(0 <= source.holdout && source.holdout < 1, "'holdout' must be a share");
  for (const auto& [column, name] : TextsField(json, "roles"))
    source.roles[column] = ParseColumnType(name);
  return source;
}

OrderedJson OutcomeToJson(const Outcome& outcome) {
  const CrossValidation& result = outcome.result;
  OrderedJson json = NewObject();
  json.update({{"seconds", outcome.seconds},
               {"termination", TerminationName(result.path.termination)},
               {"null_loss", result.path.null_loss},
               {"metric", result.metric},
               {"folds", result.num_folds},
               {"best", result.best},
               {"simplest", result.simplest},
               {"chosen", result.chosen},
               {"scores", OrderedJson::array()},
               {"deviations", OrderedJson::array()}});
  for (const HeldOutScore& score : result.scores)
    json["scores"].push_back({score.mean, score.standard_error, score.unconverged_folds});
  for (const auto [feature, deviation] : outcome.deviations)
    json["deviations"].push_back({feature, deviation});
  for (const Model& model : outcome.models()) json["models"].push_back(SerializeModel(model));
  return json;
}

Outcome OutcomeFromJson(const Json& json) {
  const std::optional<Termination> termination =
      ParseTermination(Field<std::string>(json, "termination"));
  Require(termination.has_value(), "a run's termination is unknown");
  Outcome outcome{.result = {.path = {.models = {},
                                      .null_loss = FigureField(json, "null_loss"),
                                      .termination = *termination},
                             .scores = {},
                             .metric = Field<std::string>(json, "metric"),
                             .num_folds = Field<int>(json, "folds"),
                             .best = Field<std::size_t>(json, "best"),
                             .simplest = Field<std::size_t>(json, "simplest"),
                             .chosen = Field<std::size_t>(json, "chosen")},
                  .seconds = Field<double>(json, "seconds")};
  CrossValidation& result = outcome.result;
  for (const Json& score : RecordsField(json, "scores", 3)) {
    result.scores.push_back(
        {AsFigure(score[0], "scores"), AsFigure(score[1], "scores"), As<int>(score[2], "scores")});
  }
  for (const Json& pair : RecordsField(json, "deviations", 2)) {
    outcome.deviations.push_back(
        {As<FeatureId>(pair[0], "deviations"), AsFigure(pair[1], "deviations")});
  }
  for (const Json& text : ListMember(json, "models"))
    result.path.models.push_back(ParseModel(As<std::string>(text, "models")));
  const std::vector<Model>& models = outcome.models();
  const auto is_of_this_path = [&](const Model& model) {
    return model.classes() == models[0].classes() &&
           model.outputs().size() == models[0].outputs().size() &&
           (models.size() == 1 || model.summary().loss);
  };
  Require(std::max({result.best, result.simplest, result.chosen}) < models.size() &&
              (result.scores.empty() || result.scores.size() == models.size()) &&
              std::ranges::all_of(models, is_of_this_path),
          "a run's steps do not agree");
  outcome.Derive();
  return outcome;
}

OrderedJson RunToJson(const Run& run, const QDir& folder) {
  OrderedJson json = {{"number", run.number},
                      {"job", JobName(run.job)},
                      {"options", OrderedJson::object()},
                      {"source", SourceToJson(run.source, folder)},
                      {"fingerprint", run.fingerprint.toStdString()},
                      {"features", run.num_features},
                      {"step", run.step},
                      {"held_out_score", run.held_out_score.toStdString()},
                      {"plotted", run.is_plotted},
                      {"trace", OrderedJson::array()},
                      {"outcome", OutcomeToJson(*run.outcome)}};
  for (const auto& [name, value] : run.options.given()) json["options"][name] = FormatOption(value);
  for (const auto& [iteration, seconds, objective, nonzeros, active] : run.trace)
    json["trace"].push_back({iteration, seconds, objective, nonzeros, active});
  return json;
}

unsigned JobIn(const Json& json) {
  const auto name = Field<std::string>(json, "job");
  Require(JobsByName().contains(name), "the job " + Quote(name) + " is unknown");
  return JobsByName().at(name);
}

Run RunFromJson(const Json& json, const QDir& folder) {
  Run run{.number = Field<int>(json, "number"),
          .job = JobIn(json),
          .options = ToOptions(TextsField(json, "options")),
          .source = SourceFromJson(Member(json, "source"), folder),
          .fingerprint = TextField(json, "fingerprint"),
          .num_features = Field<std::int64_t>(json, "features"),
          .outcome = std::make_shared<const Outcome>(OutcomeFromJson(Member(json, "outcome"))),
          .step = Field<std::size_t>(json, "step"),
          .held_out_score = TextField(json, "held_out_score"),
          .is_plotted = Field<bool>(json, "plotted")};
  Require(run.step < run.outcome->models().size() && run.number > 0 && run.number < 1'000'000'000,
          "a run's step or number is out of range");
  (void)run.source.ReadingOptions();
  for (const Json& record : RecordsField(json, "trace", 5)) {
    const auto count = [&](std::size_t k) { return As<std::int64_t>(record[k], "trace"); };
    run.trace.push_back({count(0), As<double>(record[1], "trace"), AsFigure(record[2], "trace"),
                         count(3), count(4)});
  }
  return run;
}

}  // namespace

bool IsProjectFile(const QString& path) {
  QFile file(path);
  return QFileInfo(path).suffix() == kProjectSuffix ||
         (file.open(QIODevice::ReadOnly) && file.read(64).contains("sparsel1-project"));
}

ProjectContents ParseProject(std::string_view text, const QDir& folder) {
  const JsonDocument document = ParseDocument(text, "project", kVersion);
  const Json& json = document.root;
  ProjectContents contents{
      .source = SourceFromJson(Member(json, "source"), folder),
      .settings = {JobIn(json), OptionTextsField(json, "settings")},
      .selected = Field<int>(json, "selected"),
      .threshold_percent = std::min(Field<int>(json, "threshold_percent"), 100)};
  for (const Json& run : ListMember(json, "runs"))
    contents.runs.push_back(RunFromJson(run, folder));
  if (!contents.runs.empty() &&
      std::ranges::count(contents.runs, contents.selected, &Run::number) == 0)
    contents.selected = contents.runs.back().number;
  return contents;
}

std::string SerializeProject(const ProjectContents& contents, const QDir& folder) {
  JsonDocument document = NewDocument("project", kVersion);
  OrderedJson& json = document.root;
  json.update({{"source", SourceToJson(contents.source, folder)},
               {"job", JobName(contents.settings.wanted_job)},
               {"settings", contents.settings.texts},
               {"selected", contents.selected},
               {"threshold_percent", contents.threshold_percent},
               {"runs", OrderedJson::array()}});
  for (const Run& run : contents.runs) {
    if (run.outcome) json["runs"].push_back(RunToJson(run, folder));
  }
  return json.dump() + '\n';
}

void SaveProject(const ProjectContents& contents, const QString& path) {
  WriteAtomically(NativePath(path), SerializeProject(contents, QFileInfo(path).absoluteDir()));
}

ProjectContents LoadProject(const QString& path) {
  std::ifstream file = OpenForReading(NativePath(path));
  const std::string text = ReadWholeIf(file, NameOf(path), MayBeginDocument);
  try {
    return ParseProject(text, QFileInfo(path).absoluteDir());
  } catch (const Error& error) {
    throw DataError(NameOf(path) + ": " + error.what());
  }
}

}  // namespace sparsel1::gui
