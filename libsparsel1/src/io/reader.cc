#include "sparsel1/reader.h"

#include "data/matrix_builder.h"
#include "io/format_readers.h"
#include "io/line_stream.h"
#include "io/row_facts.h"
#include "io/vocabulary.h"
#include "sparsel1/error.h"
#include "support/unicode.h"

namespace sparsel1 {
namespace {

// Files that count from 0 and from 1 are told apart by nothing else.
void WarnOfUnseenFeatures(const RowMatrix& matrix, const ReadSettings& settings) {
  const auto is_numbered = [](const SharedEncoding& encoding) {
    return encoding && encoding->kind == Encoding::Kind::kIndices;
  };
  if (settings.purpose == Purpose::kTraining || !is_numbered(settings.encoding) ||
      !is_numbered(matrix.encoding))
    return;
  const FeatureId first = settings.encoding->first_index;
  const FeatureId last = settings.encoding->last_index;
  if (first <= matrix.encoding->first_index && matrix.encoding->last_index <= last) return;
  const Buffer<char> occurs = matrix.MarkUsedColumns();
  std::int64_t count = 0;
  for (Index column = 0; column < matrix.num_columns; ++column) {
    const FeatureId feature = matrix.FeatureOf(column);
    count += feature < first || feature > last ? occurs[column] : 0;
  }
  if (count == 0) return;
  settings.Warn(settings.name + ": " + std::to_string(count) +
                (count == 1 ? " feature is" : " features are") +
                " unknown to the model, which was trained on the indices " + std::to_string(first) +
                " to " + std::to_string(last));
}

Dataset ReadByFormat(Input& input, const ReadSettings& settings) {
  if (input.format == Format::kCsv) return ReadCsv(input, settings);
  if (input.format == Format::kArff) return ReadArff(input.ReadAll(settings), settings);
  if (input.format == Format::kMatrixMarket)
    return ReadMatrixMarket(input.ReadAll(settings), settings);
  MatrixBuilder builder;
  RowFacts facts(settings.name);
  Vocabulary vocabulary;
  StreamLines(input, settings, [&](const ParsedLines& lines, std::int64_t first_line) {
    builder.Append(lines.rows);
    facts.Append(lines, first_line);
    vocabulary.Note(lines, input.format, settings, first_line);
  });
  RowMatrix matrix = std::move(builder).Finish();
  matrix.encoding = vocabulary.ToEncoding();
  return std::move(facts).Finish(Matrix(std::move(matrix)));
}

}  // namespace

Dataset ReadData(Input& input, const ReadSettings& settings) {
  Dataset data = ReadByFormat(input, settings);
  WarnOfUnseenFeatures(data.features().storage(), settings);
  return data;
}

Dataset ReadData(std::istream& input, const ReadSettings& settings) {
  Input recognized(input, settings);
  return ReadData(recognized, settings);
}

Labels ReadLabels(std::istream& input, const ReadSettings& settings) {
  const ReadSettings plain{
      .name = settings.name, .stop = settings.stop, .purpose = Purpose::kShowing};
  Input recognized(input, plain);
  std::string_view text = recognized.ReadAll(plain);
  if (recognized.format == Format::kMatrixMarket) {
    const Dataset data = ReadMatrixMarket(text, plain);
    const RowMatrix& matrix = data.features().storage();
    if (matrix.encoding->last_index != 1)
      throw DataError(plain.name + ": a matrix of labels has to have one column");
    std::vector<double> labels(matrix.num_rows());
    matrix.Multiply({0, matrix.num_rows()}, std::vector<double>(matrix.num_columns, 1).data(), 0,
                    labels.data());
    return Labels(std::move(labels));
  }
  LabelBuilder labels;
  for (std::int64_t line = 1; !text.empty(); ++line) {
    const std::string_view label = Trim(TakeLine(text));
    try {
      if (!label.empty() && !label.starts_with('#')) labels.Add(label);
    } catch (const DataError& error) {
      throw DataError(plain.At(line) + error.what());
    }
  }
  return std::move(labels).Finish();
}

}  // namespace sparsel1
