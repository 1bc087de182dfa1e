#pragma once

#include <QString>
#include <QStringList>
#include <map>
#include <memory>
#include <stop_token>

#include "sparsel1/reader.h"
#include "sparsel1/record_scorer.h"

namespace sparsel1::gui {

// Options as they were typed, by name.
using Texts = std::map<std::string, std::string>;

// Throws OptionError.
Options ToOptions(const Texts& texts);

// Where the rows come from, and how they are read.
struct Source {
  QString path{};
  QString labels_path{};  // For a MatrixMarket file.
  QString test_path{};
  double holdout = 0.2;  // Unless there is a test file.
  Texts layout{};
  std::map<std::string, ColumnType> roles{};  // By a column's name, or its number.

  // A table has one target, one weight and one offset, so those move.
  void SetRole(const std::string& column, ColumnType type);
  // The layout and the roles.
  [[nodiscard]] Options ReadingOptions() const;
  bool operator==(const Source&) const = default;
};

// What could be read of a source. It has a preview even if it has no rows to train on.
struct Data {
  QString error{};
  QStringList warnings{};
  RawTable preview{};
  Texts found_layout{};
  std::vector<std::vector<NamedValue>> cases{};  // The first rows, as records.
  Description description{};
  Loss likely_loss = Loss::kLogistic;
  std::vector<std::int64_t> features_by_column{};
  std::shared_ptr<const Dataset> training{};
  std::shared_ptr<const Dataset> test{};
  QString test_error{};
  QString fingerprint{};  // It differs if the split would.

  // Empty unless it is a table that could be read.
  [[nodiscard]] std::span<const TableColumn> columns() const;
  // What options call the preview's column: its name, or its number if that is not enough.
  [[nodiscard]] std::string ColumnKey(std::size_t column) const;
};

// Throws only Cancelled and std::bad_alloc.
Data LoadData(const Source& source, const std::stop_token& stop);

// Another file for a model, with the source's layout if both are tables.
Dataset ReadLike(const QString& path, const Source& source, ReadSettings settings);

}  // namespace sparsel1::gui
