#include "state/wording.h"

#include <QLocale>
#include <QRegularExpression>
#include <cmath>
#include <map>

#include "sparsel1/text.h"

namespace sparsel1::gui {

QString Count(std::int64_t count) { return QLocale(QLocale::English).toString(count); }

QString Count(std::int64_t count, const QString& noun) {
  return Count(count) + ' ' + noun + (count == 1 ? "" : "s");
}

QString Number(std::optional<double> number) {
  if (!number) return {};
  const bool is_whole_enough = std::abs(*number) >= 1000 && std::abs(*number) < 1e12;
  return is_whole_enough ? Count(std::llround(*number)) : Text(FormatNumber(*number, 4));
}

QString Percent(double share) {
  return std::isnan(share) ? "undefined" : QString::number(100 * share, 'f', 1) + '%';
}

QString Title(std::string_view name) {
  static const std::map<std::string_view, QString> titles = {{"auc", "AUC"},
                                                             {"auto", "Automatic"},
                                                             {"cs", "Values of C"},
                                                             {"csv", "CSV"},
                                                             {"arff", "ARFF"},
                                                             {"libsvm", "LIBSVM"},
                                                             {"vw", "Vowpal Wabbit"},
                                                             {"ftrl", "FTRL"},
                                                             {"glmnet", "glmnet"},
                                                             {"lbfgs-star", "LBFGS*"},
                                                             {"true", "Yes"},
                                                             {"false", "No"},
                                                             {"stabilized", "Stabilized SGD"}};
  if (titles.contains(name)) return titles.at(name);
  const QString words = Text(name).replace('-', ' ').replace('_', ' ');
  return words.left(1).toUpper() + words.mid(1);
}

QString JobTitle(unsigned job) {
  if (job == kFitJob) return "Single fit";
  return job == kPathJob ? "Path" : "Cross-validation";
}

QString Sentence(std::string_view message) {
  static const QRegularExpression role_advice(
      "; [^;]*--(target|numbers|categories|ignore|words|characters)\\b[^;]*$");
  static const QRegularExpression flag(R"((?<=\s)--([a-z][-a-z]*( [-\w]+)?))");
  QString text = Text(message).replace(role_advice, "; a click on a column's role changes that");
  text.replace("--labels FILE", "the button under Target");
  text.replace(flag, "“\\1” under File layout");
  const bool starts_with_place = text.section(' ', 0, 0).contains(':');
  if (!starts_with_place) text = text.left(1).toUpper() + text.mid(1);
  return text.isEmpty() || text.endsWith('.') ? text : text + '.';
}

QString Headline(const Metrics& metrics) {
  if (metrics.auc) return "AUC " + QString::number(*metrics.auc, 'f', 4);
  return metrics.accuracy ? "Accuracy " + Percent(*metrics.accuracy)
                          : "RMSE " + Number(metrics.rmse);
}

}  // namespace sparsel1::gui
