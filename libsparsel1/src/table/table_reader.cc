#include "table/table_reader.h"

#include <atomic>

#include "data/matrix_builder.h"
#include "data/moments.h"
#include "sparsel1/error.h"
#include "table/column_types.h"
#include "table/identifiers.h"
#include "table/raw_cells.h"
#include "table/row_roles.h"
#include "table/word_numbers.h"

namespace sparsel1 {
namespace {

class TableEncoder {
 public:
  TableEncoder(TablePlan& plan, Cells& cells, const TermIndex* known, const ReadSettings& settings,
               ThreadTeam& team)
      : plan_(plan),
        cells_(cells),
        known_(known),
        settings_(settings),
        team_(team),
        is_growing_(!plan.follows_model || settings.purpose == Purpose::kTraining),
        values_(cells.words.size()),
        levels_(plan.columns.size()),
        number_features_(plan.columns.size()),
        meanings_(cells.words.size()) {}

  Dataset Encode(const std::vector<CellCounts>& counts) {
    ReadWords(counts);
    FlagIdentifiers(plan_, cells_, levels_, settings_);
    RowRoles rows = ReadRowRoles(plan_, cells_, values_, levels_, settings_);
    if (!plan_.follows_model) FindFills(rows);
    if (plan_.follows_model && is_growing_) encoding_.features = settings_.encoding->features;
    for (std::size_t j = 0; j < plan_.columns.size(); ++j) AssignFeatures(j);
    RowMatrix matrix = BuildMatrix(rows.is_kept);
    matrix.encoding = is_growing_ ? Describe(matrix, rows.weights) : settings_.encoding;
    return Dataset(Matrix(std::move(matrix)), std::move(rows.labels), std::move(rows.weights),
                   std::move(rows.origin), std::move(rows.offsets));
  }

 private:
  // A word gives `value` to one feature and 1 to another. Feature 0 is none.
  struct Meaning {
    double value = 0;
    Index number_feature = 0;
    Index term_feature = 0;
  };

  [[nodiscard]] ColumnType TypeOf(std::size_t j) const {
    return plan_.columns[j].is_present ? plan_.columns[j].column.type : ColumnType::kIgnored;
  }

  void ReadWords(const std::vector<CellCounts>& counts) {
    std::vector<std::size_t> with_levels;
    for (std::size_t j = 0; j < counts.size(); ++j) {
      const ColumnType type = TypeOf(j);
      const bool has_class_names = type == ColumnType::kTarget &&
                                   cells_.CountPlainNumbers(j) == 0 &&
                                   (counts[j].has_words() || counts[j].numbers == 0);
      if (type == ColumnType::kCategory || IsText(type) || has_class_names) {
        with_levels.push_back(j);
      } else if (type != ColumnType::kIgnored) {
        ReadWordNumbers(plan_, j, cells_, settings_, values_);
        for (const Index word : cells_.column_words[j])
          plan_.columns[j].column.num_missing +=
              std::isnan(values_[word]) ? cells_.words[word].count : 0;
      }
    }
    team_.Interleave({0, std::ssize(with_levels)}, 50 * std::ssize(values_), [&](Range run) {
      for (const std::size_t j : std::span(with_levels).subspan(run.begin, run.size())) {
        levels_[j] = FindLevels(plan_, j, cells_);
        plan_.columns[j].column.num_missing = levels_[j].num_missing;
        for (std::size_t k = 0; const Index level : levels_[j].level_of_word)
          values_[cells_.column_words[j][k++]] = level < 0 ? std::nan("") : level;
      }
    });
  }

  // Each numeric column's weighted mean. One that never varies must not gain a rounding error.
  void FindFills(const RowRoles& rows) {
    struct Tally {
      double sum = 0;
      double missing_weight = 0;
      double nonzero_weight = 0;
      double least = kMaxMagnitude;
      double greatest = -kMaxMagnitude;
    };
    std::vector<Tally> tallies(plan_.columns.size());
    std::vector<Index> numeric_column_of;
    for (const Word& word : cells_.words)
      numeric_column_of.push_back(IsNumeric(TypeOf(word.column)) ? word.column : -1);
    std::size_t row = 0;
    std::size_t kept = 0;
    double total = 0;
    double weight = 0;
    const auto begin_row = [&] {
      weight = 0;
      if (row < rows.is_kept.size() && rows.is_kept[row] != 0)
        weight = rows.weights.empty() ? 1 : rows.weights[kept++];
      ++row;
      total += weight;
    };
    const auto on_number = [&](Index j, double value) {
      Tally& tally = tallies[j];
      if (weight == 0) return;
      tally.sum += weight * value;
      tally.nonzero_weight += weight;
      tally.least = std::min(tally.least, value);
      tally.greatest = std::max(tally.greatest, value);
    };
    const auto on_word = [&](Index word) {
      const Index j = numeric_column_of[word];
      if (j >= 0 && std::isnan(values_[word])) tallies[j].missing_weight += weight;
      if (j >= 0 && !std::isnan(values_[word])) on_number(j, values_[word]);
    };
    begin_row();
    for (const Cells::Block& block : cells_.blocks)
      Cells::Visit(block, on_number, on_word, [&](std::int64_t /*line*/) { begin_row(); });
    for (std::size_t j = 0; j < tallies.size(); ++j) {
      const Tally& tally = tallies[j];
      const double present = std::max(total - tally.missing_weight, tally.nonzero_weight);
      if (!IsNumeric(TypeOf(j)) || !(tally.nonzero_weight > 0)) continue;
      const bool is_constant =
          tally.least == tally.greatest && tally.nonzero_weight > (1 - 1e-12) * present;
      plan_.columns[j].column.fill = is_constant ? tally.least : tally.sum / present;
    }
  }

  Index FeatureFor(std::size_t j, std::string_view term) {
    const Index known = known_ != nullptr ? known_->Find(j, term) : 0;
    if (known > 0 || !is_growing_) return known;
    std::vector<NamedFeature>& features = encoding_.features;
    const FeatureId id = features.empty() ? 1 : features.back().id + 1;
    if (id > static_cast<FeatureId>(kMaxIndex))
      throw DataError(settings_.name + ": there are too many features");
    features.push_back({id, static_cast<Index>(j), std::string(term)});
    return static_cast<Index>(id);
  }

  void AssignFeatures(std::size_t j) {
    const TableColumn& column = plan_.columns[j].column;
    const std::vector<Index>& words = cells_.column_words[j];
    has_text_ |= IsText(TypeOf(j));
    if (IsNumeric(TypeOf(j))) {
      const Index number = number_features_[j] = FeatureFor(j, "");
      const Index indicator = column.num_missing > 0 ? FeatureFor(j, kMissingTerm) : 0;
      for (const Index word : words) {
        meanings_[word] = std::isnan(values_[word]) ? Meaning{column.fill, number, indicator}
                                                    : Meaning{values_[word], number, 0};
      }
    } else if (GivesFeatures(TypeOf(j))) {
      std::vector<Index> features;
      for (const std::string_view name : levels_[j].names) features.push_back(FeatureFor(j, name));
      for (std::size_t k = 0; const Index level : levels_[j].level_of_word)
        meanings_[words[k++]].term_feature = level < 0 ? 0 : features[level];
    }
  }

  void EncodeBlock(const Cells::Block& block, const char* is_kept, RowBlock& rows) const {
    rows.Clear();
    const auto add = [&](Index feature, double value) {
      if (feature > 0 && *is_kept != 0) rows.Add(feature, value);
    };
    Cells::Visit(
        block, [&](Index j, double value) { add(number_features_[j], value); },
        [&](Index word) {
          add(meanings_[word].number_feature, meanings_[word].value);
          add(meanings_[word].term_feature, 1);
        },
        [&](std::int64_t /*line*/) {
          if (*is_kept++ != 0) has_text_ ? rows.EndUnsortedRow() : (void)rows.EndRow();
        });
  }

  RowMatrix BuildMatrix(const std::vector<char>& is_kept) {
    std::vector<std::int64_t> first_rows{0};
    for (const Cells::Block& block : cells_.blocks)
      first_rows.push_back(first_rows.back() + std::ssize(block.cells.lines));
    MatrixBuilder builder;
    // One thread appends the last round's blocks while the others begin on this round's.
    const std::int64_t round_size = 4 * team_.size();
    std::vector<RowBlock> encoded(2 * round_size);
    const std::int64_t count = std::ssize(cells_.blocks);
    for (std::int64_t begin = 0; begin < count + round_size; begin += round_size) {
      if (settings_.stop.stop_requested()) throw Cancelled();
      std::atomic<std::int64_t> next = begin;
      team_.Run(count > 1 ? team_.size() : 1, [&](int part) {
        for (std::int64_t k = begin - round_size; part == 0 && 0 <= k && k < std::min(begin, count);
             ++k)
          builder.Append(encoded[k % encoded.size()]);
        for (std::int64_t k = next++; k < std::min(begin + round_size, count); k = next++)
          EncodeBlock(std::exchange(cells_.blocks[k], {}), is_kept.data() + first_rows[k],
                      encoded[k % encoded.size()]);
      });
    }
    return std::move(builder).Finish(is_growing_ ? std::ssize(encoding_.features) : 0);
  }

  SharedEncoding Describe(const RowMatrix& matrix, std::span<const double> weights) {
    encoding_.spelling = plan_.spelling;
    for (const ColumnPlan& column : plan_.columns) encoding_.columns.push_back(column.column);
    const std::vector<double> deviations = StandardDeviations(matrix, weights, team_);
    for (NamedFeature& feature : encoding_.features) {
      const std::optional<Index> column = matrix.ColumnOf(feature.id);
      feature.deviation = column ? deviations[*column] : 0;
    }
    return std::make_shared<const Encoding>(std::move(encoding_));
  }

  TablePlan& plan_;
  Cells& cells_;
  const TermIndex* known_;
  const ReadSettings& settings_;
  ThreadTeam& team_;
  bool is_growing_;
  bool has_text_ = false;  // Its terms would take long to sort, and their order is the text's own.
  std::vector<double> values_;  // Each word's number or level, or NaN.
  std::vector<Levels> levels_;
  std::vector<Index> number_features_;
  std::vector<Meaning> meanings_;
  Encoding encoding_{.kind = Encoding::Kind::kTable};
};

Dataset Encode(const TableSource& source, const ReadSettings& settings, ThreadTeam& team) {
  TablePlan plan = PlanTable(source.head, settings);
  if (source.first_rows) {
    const Cells cells(source.first_rows(plan), plan.columns.size(), team);
    RevisePlan(plan, cells, CountCells(plan, cells, team), settings);
  }
  // A pass is repeated when it changes a decimal mark, or finds that a column needs its spellings.
  // One change can reveal the next, so the bound is well above the two passes that each one needs.
  constexpr int kMaxPassCount = 8;
  for (int pass = 0; pass < kMaxPassCount; ++pass) {
    Cells cells(source.all_rows(plan), plan.columns.size(), team);
    const std::vector<CellCounts> counts = CountCells(plan, cells, team);
    if (RevisePlan(plan, cells, counts, settings)) continue;
    if (source.on_taken && settings.cells == nullptr) source.on_taken();
    SettleTypes(plan, cells, counts, settings);
    const TermIndex* known = source.known_terms;
    std::optional<TermIndex> own;
    if (plan.follows_model && known == nullptr) known = &own.emplace(*settings.encoding);
    return TableEncoder(plan, cells, known, settings, team).Encode(counts);
  }
  throw DataError(settings.name + ": the decimal mark is still ambiguous after " +
                  std::to_string(kMaxPassCount) +
                  " passes; give --decimal point or --decimal comma");
}

}  // namespace

Dataset ReadTable(const TableSource& source, const ReadSettings& settings) {
  ThreadTeam team(settings.threads);
  const bool wants_all =
      settings.cells != nullptr && settings.cells->max_rows == RawTable().max_rows;
  try {
    if (settings.cells != nullptr && !wants_all)
      CopyRawCells(source, nullptr, *settings.cells, team);
  } catch (const DataError&) {  // NOLINT(bugprone-empty-catch)
    // Encode reports the error, unless it is in an ignored column.
  }
  Dataset data = Encode(source, settings, team);
  if (wants_all) CopyRawCells(source, &data, *settings.cells, team);
  return data;
}

}  // namespace sparsel1
