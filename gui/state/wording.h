#pragma once

// The core's names and numbers, as an analyst reads them.

#include <QString>
#include <cstdint>
#include <optional>
#include <string_view>

#include "sparsel1/metrics.h"

namespace sparsel1::gui {

inline QString Text(std::string_view text) { return QString::fromUtf8(QByteArrayView(text)); }

// "1,234"
QString Count(std::int64_t count);
// "3 rows"
QString Count(std::int64_t count, const QString& noun);
// To four digits. It is empty if there is none.
QString Number(std::optional<double> number);
QString Percent(double share);

// An option's name or one of its choices: "l1-ratio" becomes "L1 ratio".
QString Title(std::string_view name);
QString JobTitle(unsigned job);
// A message of the core's as a sentence, with the command's flags turned into the names of
// settings.
QString Sentence(std::string_view message);

// The one figure that runs are compared by, such as "AUC 0.9712".
QString Headline(const Metrics& metrics);

}  // namespace sparsel1::gui
