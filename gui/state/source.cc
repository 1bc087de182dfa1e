#include "state/source.h"

#include <QCryptographicHash>

#include "open_data.h"
#include "sparsel1/csv_text.h"
#include "sparsel1/error.h"
#include "sparsel1/holdout.h"
#include "state/file_names.h"
#include "state/wording.h"

namespace sparsel1::gui {
namespace {

constexpr std::int64_t kPreviewRows = 100;

std::unique_ptr<std::istream> Open(const QString& path) { return OpenData(NativePath(path)); }

std::string OptionFor(ColumnType type) {
  using enum ColumnType;
  static const std::map<ColumnType, std::string> plural = {
      {kNumber, "numbers"}, {kDate, "numbers"}, {kCategory, "categories"}, {kIgnored, "ignore"}};
  return plural.contains(type) ? plural.at(type) : std::string(ColumnTypeName(type));
}

QString Fingerprint(const Dataset& data) {
  const std::span<const double> labels = data.labels().values();
  const QByteArrayView bytes(reinterpret_cast<const char*>(labels.data()),
                             static_cast<qsizetype>(labels.size_bytes()));
  return QCryptographicHash::hash(bytes, QCryptographicHash::Md5).toHex() +
         QString::number(data.features().num_nonzeros());
}

void Survey(const Dataset& all, Data& data) {
  data.description = Describe(all);
  data.likely_loss = LikelyLoss(all.labels());
  data.fingerprint = Fingerprint(all);
  const RawTable& table = data.preview;
  for (std::size_t row = 0; row < table.num_rows(); ++row) {
    std::vector<NamedValue>& record = data.cases.emplace_back();
    for (const TableColumn& column : all.encoding()->columns)
      record.push_back({column.name, std::string(table.cell(row, record.size()))});
  }
  if (KindOf(all.encoding()) == Encoding::Kind::kTable) {
    for (const auto& [name, value] : all.encoding()->spelling.given())
      data.found_layout[name] = FormatOption(value);
    if (table.separator != 0)
      data.found_layout["separator"] =
          table.separator == '\t' ? "tab" : std::string(1, table.separator);
    data.found_layout["encoding"] = "UTF-8";
    data.features_by_column.resize(all.encoding()->columns.size());
    for (const NamedFeature& feature : all.encoding()->features)
      data.features_by_column[feature.column] += feature.term == kMissingTerm ? 0 : 1;
    return;
  }
  for (std::int64_t row = 0; row < std::min(all.num_rows(), kPreviewRows); ++row) {
    data.cases.push_back(RecordOfRow(all, row));
    std::string features;
    for (const auto& [name, value] : data.cases.back()) {
      if (features.size() < 500) features += name + ':' + value + "  ";
    }
    data.preview.names = {"Label", "Features"};
    for (const std::string& cell : {all.labels().Name(all.labels().values()[row]), features})
      data.preview.ends.push_back((data.preview.text += cell).size());
  }
}

void ReadTraining(const Source& source, const std::stop_token& stop, Data& data) {
  std::optional<Labels> labels;
  if (!source.labels_path.isEmpty())
    labels =
        ReadLabels(*Open(source.labels_path), {.name = NameOf(source.labels_path), .stop = stop});
  Dataset all =
      ReadData(*Open(source.path),
               {.name = NameOf(source.path),
                .on_warning = [&](const std::string& text) { data.warnings << Sentence(text); },
                .stop = stop,
                .options = source.ReadingOptions(),
                .labels = labels ? &*labels : nullptr,
                .cells = &data.preview});
  all.RequireLabelledRows();
  Survey(all, data);
  if (source.test_path.isEmpty() && source.holdout > 0) {
    data.test = std::make_shared<const Dataset>(HoldOut(all, source.holdout, HoldOutPart::kTest));
    if (data.test->num_rows() == 0) data.test.reset();
    all = HoldOut(all, source.holdout, HoldOutPart::kTraining);
  }
  data.training = std::make_shared<const Dataset>(std::move(all));
}

// Returns the message of what went wrong, if anything did.
template <class Action>
QString FailureOf(Action action) {
  try {
    action();
  } catch (const Cancelled&) {
    throw;
  } catch (const std::runtime_error& error) {
    return Sentence(MessageOf(error));
  }
  return {};
}

}  // namespace

Options ToOptions(const Texts& texts) {
  Options options;
  for (const auto& [name, text] : texts) options.Set(name, text);
  return options;
}

void Source::SetRole(const std::string& column, ColumnType type) {
  if (IsRole(type)) std::erase_if(roles, [&](const auto& entry) { return entry.second == type; });
  roles[column] = type;
}

Options Source::ReadingOptions() const {
  Texts texts = layout;
  for (const auto& [column, type] : roles) {
    std::string& list = texts[OptionFor(type)];
    list += (list.empty() ? "" : ",") + (IsRole(type) ? column : QuoteCsvCell(column));
  }
  return ToOptions(texts);
}

std::span<const TableColumn> Data::columns() const {
  return training && training->encoding() ? training->encoding()->columns
                                          : std::span<const TableColumn>();
}

std::string Data::ColumnKey(std::size_t column) const {
  const QString name = Text(preview.names[column]);
  const auto is_alike = [&](const std::string& other) {
    return name.compare(Text(other), Qt::CaseInsensitive) == 0;
  };
  return name.isEmpty() || std::ranges::count_if(preview.names, is_alike) > 1
             ? std::to_string(column + 1)
             : preview.names[column];
}

Dataset ReadLike(const QString& path, const Source& source, ReadSettings settings) {
  settings.name = NameOf(path);
  if (KindOf(settings.encoding) == Encoding::Kind::kTable)
    settings.options = ToOptions(source.layout);
  return ReadData(*Open(path), settings);
}

Data LoadData(const Source& source, const std::stop_token& stop) {
  Data data{.preview = {.max_rows = kPreviewRows}};
  data.error = FailureOf([&] { ReadTraining(source, stop, data); });
  if (!data.training || source.test_path.isEmpty()) return data;
  data.test_error = FailureOf([&] {
    Dataset test = ReadLike(
        source.test_path, source,
        {.stop = stop, .purpose = Purpose::kEvaluating, .encoding = data.training->encoding()});
    RequireSameMeaning(data.training->encoding(), {}, test.encoding());
    test.RequireLabelledRows();
    data.test = std::make_shared<const Dataset>(std::move(test));
  });
  return data;
}

}  // namespace sparsel1::gui
