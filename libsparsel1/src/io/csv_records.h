#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

struct csv_parser;

namespace sparsel1 {

struct CsvDialect {
  static constexpr char kNoQuote = '\xFF';  // Never part of UTF-8.

  char separator = ',';
  char quote = '"';
  // Quotes stand only around whole cells. Otherwise one inside a cell is taken as it is.
  bool is_strict = true;
  char line_end = '\n';
};

// Cuts text into records with libcsv, a line at a time, so that each knows its line.
class CsvRecords {
 public:
  CsvRecords(std::string_view text, const CsvDialect& dialect);
  CsvRecords(const CsvRecords&) = delete;
  CsvRecords& operator=(const CsvRecords&) = delete;
  ~CsvRecords();

  // Moves to the next record that has a cell with something in it, unless that starts at or after
  // `limit`. Returns false at the end, and where quotes are broken. Throws DataError, with the
  // cause alone, at more cells than a table may have.
  bool Next(std::size_t limit = std::string_view::npos);

  // Trimmed. They last until the next call.
  [[nodiscard]] std::span<const std::string_view> cells() const { return cells_; }
  // Where the record starts. Lines count from 0.
  [[nodiscard]] std::int64_t line() const { return line_; }
  [[nodiscard]] std::size_t start() const { return start_; }
  // What has been read.
  [[nodiscard]] std::int64_t num_lines() const { return num_lines_; }
  [[nodiscard]] std::size_t position() const { return position_; }
  [[nodiscard]] bool has_stray_quote() const { return has_stray_quote_; }
  [[nodiscard]] bool has_open_quote() const { return has_open_quote_; }

 private:
  bool ParseLines();

  std::string_view text_;
  char line_end_;
  std::unique_ptr<csv_parser> parser_;
  std::string bytes_;  // The cells of the lines parsed last, end to end.
  std::size_t num_bytes_ = 0;
  std::vector<std::size_t> cell_ends_;
  std::vector<std::size_t> record_ends_;  // Positions in cell_ends_. A bare CR also ends a record.
  std::size_t next_record_ = 0;
  bool is_line_closed_ = false;
  std::vector<std::string_view> cells_;
  std::int64_t line_ = 0;
  std::size_t start_ = 0;
  std::int64_t num_lines_ = 0;
  std::size_t position_ = 0;
  bool has_stray_quote_ = false;
  bool has_open_quote_ = false;
  bool is_too_wide_ = false;
};

}  // namespace sparsel1
