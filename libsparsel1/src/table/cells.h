#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "data/row_matrix.h"
#include "sparsel1/encoding.h"
#include "table/cell_values.h"

namespace sparsel1 {

// How one column's cells are taken in.
struct ColumnPlan {
  TableColumn column;
  bool is_present = true;
  bool is_declared = false;  // Its type is not left to its cells.
  bool is_named_by_option = false;
  bool is_row_name = false;      // The first, and nameless in a header, as R and pandas write it.
  bool keeps_spellings = false;  // Even its numbers are stored as words.
  char decimal_mark = '.';
  bool is_mark_ambiguous = false;
  MarkEvidence evidence{};
};

// A distinct cell that is not a plain number, or a term of a text. What it means is worked out
// once, when the whole column is known.
struct Word {
  std::string_view text;
  Index column = 0;
  Index count = 0;  // Of the rows that have it.
  std::int64_t first_line = 0;
};

// Some rows. A tag below 0 is ~word. One from kPacked on holds a column and a small count, and any
// other is the column of the next of `numbers`. A cell that is the number 0 is left out.
struct CellBlock {
  static constexpr Index kPacked = 1 << 30;
  static constexpr Index kCountLimit = 128;
  static_assert(kMaxTableColumns < kPacked / kCountLimit);

  std::vector<Index> tags;
  std::vector<double> numbers;
  std::vector<std::int64_t> row_ends;
  std::vector<std::int64_t> lines;
};

// Takes in consecutive rows on one thread. Lines count from 0 at the first of its text.
class CellPart {
 public:
  explicit CellPart(std::span<const ColumnPlan> plans);
  CellPart(CellPart&& other) noexcept;
  CellPart& operator=(CellPart&& other) noexcept;
  ~CellPart();

  void BeginRow(std::int64_t line);
  // The cell is trimmed. Throws DataError, with the cause alone, if it is not UTF-8.
  void Add(Index column, std::string_view cell);
  void EndRow();
  // Counts the words, once all rows are in.
  void Finish();

  std::vector<CellBlock> blocks;
  Buffer<Word> words;
  std::vector<MarkEvidence> evidence;  // Of the plain numbers.
  std::int64_t first_line = 1;

 private:
  Index FindWord(Index column, std::string_view text);
  void AddText(Index column, std::string_view cell);
  void AddOther(Index column, std::string_view cell);

  struct Dictionary;
  std::span<const ColumnPlan> plans_;
  std::unique_ptr<Dictionary> dictionary_;
};

[[noreturn]] void RefuseBytes(std::string_view cell);

// A whole table, with each part's words listed together and all lines counted from the file's
// first.
class Cells {
 public:
  struct Block {
    CellBlock cells;
    Index first_word = 0;
  };

  Cells(std::vector<CellPart> parts, std::size_t num_columns, ThreadTeam& team);

  // Calls on_number(column, value) or on_word(position in `words`) for each of a row's cells, and
  // then on_row(line), for each row in turn.
  template <class OnNumber, class OnWord, class OnRow>
  static void Visit(const Block& block, OnNumber on_number, OnWord on_word, OnRow on_row) {
    const double* number = block.cells.numbers.data();
    const Index* tag = block.cells.tags.data();
    for (std::size_t row = 0; row < block.cells.lines.size(); ++row) {
      for (const Index* end = block.cells.tags.data() + block.cells.row_ends[row]; tag != end;
           ++tag) {
        if (*tag >= CellBlock::kPacked) {
          const auto packed = static_cast<std::uint32_t>(*tag - CellBlock::kPacked);
          on_number(static_cast<Index>(packed / CellBlock::kCountLimit),
                    packed % CellBlock::kCountLimit);
        } else {
          *tag >= 0 ? on_number(*tag, *number++) : on_word(block.first_word + ~*tag);
        }
      }
      on_row(block.cells.lines[row]);
    }
  }

  [[nodiscard]] std::int64_t CountPlainNumbers(std::size_t column) const;

  std::int64_t num_rows = 0;
  std::vector<Block> blocks;
  Buffer<Word> words;                            // A spelling may occur once for each part.
  std::vector<std::vector<Index>> column_words;  // Positions in `words`, earlier lines first.
  std::vector<MarkEvidence> evidence;

 private:
  std::vector<CellPart> parts_;  // They own the words' text.
};

}  // namespace sparsel1
