#include <numeric>

#include "data/matrix_builder.h"
#include "io/format_readers.h"
#include "io/input.h"
#include "io/tokens.h"
#include "support/unicode.h"

namespace sparsel1 {
namespace {

class MatrixMarketReader {
 public:
  MatrixMarketReader(std::string_view text, const ReadSettings& settings)
      : rest_(text), settings_(settings) {}

  Matrix Read() {
    try {
      ReadBanner();
      ReadSizes();
      for (std::int64_t count = 0; count < num_entries_; ++count) {
        if (settings_.stop.stop_requested()) throw Cancelled();
        if (line_.empty() && !NextLine()) {
          throw DataError("the file ends after " + std::to_string(count) + " of its " +
                          std::to_string(num_entries_) + " entries");
        }
        is_array_ ? ReadArrayEntry() : ReadCoordinateEntry();
        line_ = Trim(line_);
      }
      if (!line_.empty() || NextLine())
        throw DataError("there are more than the " + std::to_string(num_entries_) +
                        " entries stated");
    } catch (const DataError& error) {
      throw DataError(settings_.At(line_number_) + error.what());
    }
    return Assemble();
  }

 private:
  struct Triplet {
    Index row;
    Index column;
    double value;
  };

  bool NextLine() {
    while (!rest_.empty()) {
      ++line_number_;
      line_ = Trim(TakeLine(rest_));
      if (!line_.empty() && line_[0] != '%') return true;
    }
    return false;
  }

  void ReadBanner() {
    std::string banner;
    for (; banner.empty() && !rest_.empty(); ++line_number_)
      banner = FoldCase(Trim(TakeLine(rest_)));
    std::string_view words = banner;
    const auto take = [&](std::initializer_list<std::string_view> choices) {
      const std::string_view word = TakeToken(words);
      if (std::ranges::find(choices, word) != choices.end()) return word;
      throw DataError("the first line has " + Quote(word) + " in place of one of " +
                      QuoteList({choices.begin(), choices.end()}));
    };
    take({"%%matrixmarket"});
    take({"matrix"});
    is_array_ = take({"coordinate", "array"}) == "array";
    has_values_ = take({"real", "double", "integer", "pattern"}) != "pattern";
    const std::string_view symmetry = take({"general", "symmetric", "skew-symmetric"});
    mirror_ = symmetry == "symmetric" ? 1 : 0;
    if (symmetry == "skew-symmetric") mirror_ = -1;
  }

  void ReadSizes() {
    if (!NextLine()) throw DataError("the line of sizes is missing");
    num_rows_ = ParseCount(TakeToken(line_), "the number of rows", 0, kMaxIndex);
    num_columns_ = ParseCount(TakeToken(line_), "the number of columns", 0, kMaxIndex);
    if (mirror_ != 0 && num_rows_ != num_columns_)
      throw DataError("a symmetric matrix has to be square");
    if (is_array_) {
      num_entries_ =
          mirror_ == 0 ? num_rows_ * num_columns_ : num_rows_ * (num_rows_ + mirror_) / 2;
    } else {
      num_entries_ =
          ParseCount(TakeToken(line_), "the number of entries", 0, std::int64_t{1} << 53U);
    }
    if (!line_.empty()) throw DataError("the line of sizes goes on with " + Quote(line_));
    RequireBelievableRows();
    next_row_ = mirror_ < 0 ? 1 : 0;
  }

  // Memory follows the rows, so the labels or the entries have to bear their number out.
  void RequireBelievableRows() const {
    constexpr std::int64_t kMaxEmptyRows = 1'000'000;
    if (settings_.labels != nullptr && std::ssize(settings_.labels->values()) != num_rows_) {
      throw DataError("there are " + std::to_string(settings_.labels->values().size()) +
                      " labels for " + std::to_string(num_rows_) + " rows");
    }
    if (settings_.labels == nullptr && num_rows_ - kMaxEmptyRows > 2 * num_entries_) {
      throw DataError("more than " + std::to_string(kMaxEmptyRows) +
                      " rows are empty, which is the limit without labels");
    }
  }

  void Add(std::int64_t row, std::int64_t column, double value) {
    if (value == 0) return;
    *triplets_.Extend(1) = {static_cast<Index>(row), static_cast<Index>(column), value};
    if (mirror_ != 0 && row != column)
      *triplets_.Extend(1) = {static_cast<Index>(column), static_cast<Index>(row), mirror_ * value};
  }

  double TakeValue() {
    const std::string_view token = TakeToken(line_);
    return ParseValue(token, token);
  }

  // Column by column. Of a symmetric matrix, only the lower triangle.
  void ReadArrayEntry() {
    Add(next_row_, next_column_, TakeValue());
    if (++next_row_ < num_rows_) return;
    ++next_column_;
    next_row_ = mirror_ == 0 ? 0 : next_column_ + (mirror_ < 0 ? 1 : 0);
  }

  void ReadCoordinateEntry() {
    const std::int64_t row = ParseCount(TakeToken(line_), "the row", 1, num_rows_);
    const std::int64_t column = ParseCount(TakeToken(line_), "the column", 1, num_columns_);
    Add(row - 1, column - 1, has_values_ ? TakeValue() : 1);
    if (!line_.empty()) throw DataError("the entry goes on with " + Quote(Trim(line_)));
  }

  Matrix Assemble() {
    Buffer<std::int64_t> offsets(num_rows_ + 2);  // Shifted by one, so that filling makes it CSR's.
    for (const Triplet& triplet : triplets_) ++offsets[triplet.row + 2];
    std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
    Buffer<Entry> entries(triplets_.size());
    for (const auto [row, column, value] : triplets_)
      entries[offsets[row + 1]++] = {static_cast<FeatureId>(column) + 1, value};
    triplets_ = {};
    RowMatrix matrix = CollectRows(num_rows_, [&](std::int64_t row, RowBlock& block) {
      for (std::int64_t k = offsets[row]; k < offsets[row + 1]; ++k)
        block.Add(entries[k].feature, entries[k].value);
    });
    matrix.encoding = std::make_shared<const Encoding>(
        Encoding{.last_index = static_cast<FeatureId>(num_columns_)});
    return Matrix(std::move(matrix));
  }

  std::string_view rest_;
  const ReadSettings& settings_;
  std::string_view line_;
  std::int64_t line_number_ = 0;
  bool is_array_ = false;
  bool has_values_ = true;
  int mirror_ = 0;  // What an entry is multiplied by across the diagonal.
  std::int64_t num_rows_ = 0;
  std::int64_t num_columns_ = 0;
  std::int64_t num_entries_ = 0;
  std::int64_t next_row_ = 0;
  std::int64_t next_column_ = 0;
  Buffer<Triplet> triplets_;
};

}  // namespace

Dataset ReadMatrixMarket(std::string_view text, const ReadSettings& settings) {
  if (settings.labels == nullptr &&
      (settings.purpose == Purpose::kTraining || settings.purpose == Purpose::kEvaluating)) {
    throw DataError(settings.name +
                    ": a MatrixMarket file has no labels; give them with --labels FILE");
  }
  return Dataset(MatrixMarketReader(text, settings).Read(),
                 settings.labels != nullptr ? *settings.labels : Labels(), {},
                 Origin(settings.name));
}

}  // namespace sparsel1
