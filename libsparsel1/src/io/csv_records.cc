#include "io/csv_records.h"

#include <csv.h>

#include <algorithm>
#include <cstring>

#include "support/unicode.h"
#include "table/width.h"

namespace sparsel1 {

CsvRecords::CsvRecords(std::string_view text, const CsvDialect& dialect)
    : text_(text), line_end_(dialect.line_end), parser_(std::make_unique<csv_parser>()) {
  csv_init(parser_.get(), CSV_REPALL_NL | (dialect.is_strict ? CSV_STRICT : 0));
  csv_set_delim(parser_.get(), dialect.separator);
  csv_set_quote(parser_.get(), dialect.quote);
}

CsvRecords::~CsvRecords() { csv_free(parser_.get()); }

// Parses up to the first line break that is outside quotes.
bool CsvRecords::ParseLines() {
  const auto on_cell = [](void* cell, std::size_t size, void* self) {
    auto& records = *static_cast<CsvRecords*>(self);
    records.is_too_wide_ |=
        records.cell_ends_.size() - records.record_ends_.back() == kMaxTableColumns;
    if (records.is_too_wide_) return;
    if (size > 0) std::memcpy(records.bytes_.data() + records.num_bytes_, cell, size);
    records.cell_ends_.push_back(records.num_bytes_ += size);
  };
  const auto on_record = [](int terminator, void* self) {
    auto& records = *static_cast<CsvRecords*>(self);
    records.record_ends_.push_back(records.cell_ends_.size());
    records.is_line_closed_ = terminator == records.line_end_;
  };
  cell_ends_.assign(1, 0);
  record_ends_.assign(1, 1);
  next_record_ = num_bytes_ = 0;
  line_ = num_lines_;
  start_ = position_;
  for (is_line_closed_ = false; !is_line_closed_; ++num_lines_) {
    has_open_quote_ = position_ == text_.size();
    if (has_open_quote_) return false;
    const std::size_t end = std::min(text_.find(line_end_, position_), text_.size() - 1) + 1;
    if (bytes_.size() < end - start_) bytes_.resize(2 * (end - start_));
    csv_set_blk_size(parser_.get(), bytes_.size());  // It would grow a long cell in small steps.
    const std::size_t size = end - position_;
    if (csv_parse(parser_.get(), text_.data() + position_, size, on_cell, on_record, this) !=
        size) {
      if (csv_error(parser_.get()) != CSV_EPARSE) throw std::bad_alloc();
      has_stray_quote_ = true;
      return false;
    }
    if (is_too_wide_) throw DataError(TooWide());
    position_ = end;
    is_line_closed_ |= end == text_.size() && record_ends_.size() > 1;
  }
  return true;
}

bool CsvRecords::Next(std::size_t limit) {
  for (;;) {
    if (next_record_ + 1 >= record_ends_.size() &&
        (position_ >= std::min(limit, text_.size()) || !ParseLines())) {
      return false;
    }
    const std::size_t first = record_ends_[next_record_++];
    cells_.resize(record_ends_[next_record_] - first);
    std::size_t filled = 0;
    for (std::size_t k = 0; k < cells_.size(); ++k) {
      cells_[k] =
          Trim({bytes_.data() + cell_ends_[first + k - 1], bytes_.data() + cell_ends_[first + k]});
      filled += cells_[k].size();
    }
    if (filled > 0) return true;
  }
}

}  // namespace sparsel1
