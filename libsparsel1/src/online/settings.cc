#include "online/settings.h"

#include "sparsel1/online.h"

namespace sparsel1 {
namespace {

UpdateRule RuleOf(const Options& options) {
  if (options.Get<std::string>("solver") == "ftrl") return UpdateRule::kFtrl;
  const auto name = options.Get<std::string>("shrinkage");
  if (name == "rounding") return UpdateRule::kRounding;
  return name == "subgradient" ? UpdateRule::kSubgradient : UpdateRule::kTruncation;
}

Rates RatesOf(const Options& options) {
  const bool needs_constant = RuleOf(options) == UpdateRule::kSubgradient;
  const auto name =
      options.Find<std::string>("rates").value_or(needs_constant ? "constant" : "adaptive");
  if (name == "adaptive") return Rates::kAdaptive;
  return name == "constant" ? Rates::kConstant : Rates::kInverseSqrt;
}

// A period's gravity has to outweigh one row's gradient, or every recent feature is non-zero.
std::int64_t DefaultPeriod(UpdateRule rule, Rates rates, double lambda) {
  constexpr std::int64_t kPapersPeriod = 10;
  if (rule != UpdateRule::kTruncation || rates != Rates::kAdaptive || lambda == 0)
    return kPapersPeriod;
  return std::llround(std::clamp(1 / lambda, 1.0, 1e15));
}

}  // namespace

bool IsOnline(const Options& options) {
  const auto solver = options.Get<std::string>("solver");
  return solver == "truncated-gradient" || solver == "ftrl";
}

OnlineSettings::OnlineSettings(const Options& options)
    : loss(ParseLoss(options.Get<std::string>("loss"))),
      rule(RuleOf(options)),
      rates(RatesOf(options)),
      learning_rate(
          options.Find<double>("learning-rate").value_or(rates == Rates::kAdaptive ? 0.7 : 0.1)),
      lambda(rule == UpdateRule::kRounding ? 0 : options.Find<double>("lambda").value_or(5e-7)),
      penalty(
          CoordinatePenalty{options.Get<double>("l1-ratio"), 1 - options.Get<double>("l1-ratio")}
              .Times(lambda)),
      threshold(
          options.Find<double>("threshold").value_or(std::numeric_limits<double>::infinity())),
      period(options.Find<std::int64_t>("period").value_or(DefaultPeriod(rule, rates, lambda))),
      period_grows(rule == UpdateRule::kTruncation && rates == Rates::kAdaptive &&
                   !options.given().contains("period")),
      max_idle_features(options.Get<std::int64_t>("max-idle-features")),
      hash_bits(static_cast<int>(options.Find<std::int64_t>("hash-bits").value_or(0))),
      has_intercept(options.Get<bool>("intercept")),
      normalize_rows(options.Get<bool>("normalize")),
      clip(options.Get<bool>("clip")) {}

}  // namespace sparsel1
