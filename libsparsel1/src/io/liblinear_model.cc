#include "io/liblinear_model.h"

#include <map>

#include "data/targets.h"
#include "io/tokens.h"
#include "support/unicode.h"

namespace sparsel1 {
namespace {

Loss LossOfSolver(std::string_view solver) {
  using enum Loss;
  static const std::map<std::string_view, Loss> losses = {{"L2R_LR", kLogistic},
                                                          {"L1R_LR", kLogistic},
                                                          {"L2R_LR_DUAL", kLogistic},
                                                          {"L2R_L2LOSS_SVC", kSquaredHinge},
                                                          {"L2R_L2LOSS_SVC_DUAL", kSquaredHinge},
                                                          {"L1R_L2LOSS_SVC", kSquaredHinge},
                                                          {"L2R_L1LOSS_SVC_DUAL", kHinge},
                                                          {"MCSVM_CS", kHinge},
                                                          {"ONECLASS_SVM", kHinge},
                                                          {"L2R_L2LOSS_SVR", kSquared},
                                                          {"L2R_L2LOSS_SVR_DUAL", kSquared},
                                                          {"L2R_L1LOSS_SVR_DUAL", kSquared}};
  const auto found = losses.find(solver);
  if (found == losses.end()) throw DataError("the solver " + Quote(solver) + " is unknown");
  return found->second;
}

class LiblinearParser {
 public:
  explicit LiblinearParser(std::string_view& rest) : rest_(rest) {}

  Model Parse() {
    ReadHeader();
    Scoring scoring{.loss = LossOfSolver(solver_)};
    if (solver_ == "ONECLASS_SVM") labels_ = {"1", "-1"};
    if (HasClasses(scoring.loss) && labels_.empty()) throw DataError("the labels are missing");
    if (HasClasses(scoring.loss)) scoring.classes = OrderClasses(labels_, std::nullopt, "");
    if (std::ranges::adjacent_find(scoring.classes) != scoring.classes.end())
      throw DataError("a label is repeated");
    scoring.encoding = std::make_shared<const Encoding>(
        Encoding{.last_index = static_cast<FeatureId>(num_features_)});
    std::vector<Output> listed =
        ReadWeights(solver_ == "MCSVM_CS" ? labels_.size() : scoring.num_outputs());
    std::vector<Output> outputs = InOurOrder(std::move(listed), scoring.classes);
    return {std::move(scoring), std::move(outputs), {}, {.termination = Termination::kFinished}};
  }

 private:
  std::string_view Take() {
    const std::string_view token = TakeToken(rest_);
    if (token.empty()) throw DataError("the LIBLINEAR model is cut short");
    return token;
  }
  double TakeNumber() {
    const std::string_view token = Take();
    return ParseValue(token, token);
  }

  void ReadHeader() {
    constexpr std::int64_t kMaxInt = std::numeric_limits<int>::max();
    std::int64_t num_classes = 0;
    for (std::string_view key = Take(); key != "w"; key = Take()) {
      if (key == "solver_type") {
        solver_ = Take();
      } else if (key == "nr_class") {
        num_classes = ParseCount(Take(), "nr_class", 2, kMaxClasses);
      } else if (key == "label") {
        labels_.resize(num_classes);
        for (std::string& label : labels_)
          label = std::to_string(ParseCount(Take(), "a label", -kMaxInt - 1, kMaxInt));
      } else if (key == "nr_feature") {
        num_features_ = ParseCount(Take(), "nr_feature", 0, kMaxInt);
      } else if (key == "bias" || key == "rho") {
        (key == "bias" ? bias_ : rho_) = TakeNumber();
      } else {
        throw DataError("the field " + Quote(key) + " is unknown");
      }
    }
  }

  // The bias is the value of one more feature.
  std::vector<Output> ReadWeights(std::size_t width) {
    std::vector<Output> outputs(std::max<std::size_t>(width, 1));
    for (std::int64_t feature = 1; feature <= num_features_; ++feature) {
      for (Output& output : outputs) {
        if (const double weight = TakeNumber(); weight != 0)
          output.coefficients.push_back({static_cast<FeatureId>(feature), weight});
      }
    }
    for (Output& output : outputs)
      output.intercept = (bias_ >= 0 ? bias_ * TakeNumber() : 0) - rho_;
    if (!TakeToken(rest_).empty()) throw DataError("there are more weights than nr_feature says");
    return outputs;
  }

  // Margins tie, at zero, on a row that has none of the model's features. LIBLINEAR then takes the
  // second of two labels, or the first of more. The least intercepts that there are keep that.
  [[nodiscard]] std::vector<Output> InOurOrder(std::vector<Output> listed,
                                               const std::vector<std::string>& classes) const {
    constexpr double kLeast = std::numeric_limits<double>::min();
    if (classes.size() <= 2) listed.resize(1);  // It goes by the first alone.
    if (classes.size() == 2 && classes[1] != labels_[0]) {
      for (Coefficient& entry : listed[0].coefficients) entry.weight = -entry.weight;
      listed[0].intercept = kLeast - listed[0].intercept;
    }
    if (classes.size() <= 2 || classes == labels_) return listed;
    std::vector<Output> outputs(listed.size());
    for (std::size_t k = 0; k < listed.size(); ++k) {
      listed[k].intercept -= static_cast<double>(k) * kLeast;
      outputs[std::ranges::find(classes, labels_[k]) - classes.begin()] = std::move(listed[k]);
    }
    return outputs;
  }

  std::string_view& rest_;
  std::string_view solver_;
  std::vector<std::string> labels_;
  std::int64_t num_features_ = 0;
  double bias_ = -1;
  double rho_ = 0;
};

}  // namespace

bool IsLiblinearModel(std::string_view text) {
  text = WithoutByteOrderMark(text);
  return TakeToken(text) == "solver_type";
}

Model ParseLiblinearModel(std::string_view text, const std::string& name) {
  std::string_view rest = WithoutByteOrderMark(text);
  try {
    return LiblinearParser(rest).Parse();
  } catch (const DataError& error) {
    throw DataError(name + ":" + std::to_string(1 + std::count(text.begin(), rest.begin(), '\n')) +
                    ": " + error.what());
  }
}

}  // namespace sparsel1
