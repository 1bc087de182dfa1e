#include "options/lists.h"

#include "sparsel1/error.h"
#include "sparsel1/text.h"
#include "support/unicode.h"

namespace sparsel1 {
namespace {

// At commas. An item that has one is in double quotes, within which a quote is doubled.
std::vector<std::string> SplitList(std::string_view text) {
  std::vector<std::string> items(1);
  bool is_quoted = false;
  for (std::size_t k = 0; k < text.size(); ++k) {
    const bool is_doubled = is_quoted && text.substr(k).starts_with("\"\"");
    if (text[k] == '"' && !is_doubled && (is_quoted || Trim(items.back()).empty())) {
      is_quoted = !is_quoted;
    } else if (text[k] == ',' && !is_quoted) {
      items.emplace_back();
    } else {
      items.back() += text[is_doubled ? ++k : k];
    }
  }
  for (std::string& item : items) item = std::string(Trim(item));
  return items;
}

}  // namespace

std::vector<ListItem> ParseList(std::string_view option, std::string_view text) {
  const OptionSpec& spec = FindOption(option);
  std::vector<ListItem> items;
  for (const std::string& part : SplitList(text)) {
    const std::size_t colon = part.rfind(':');
    const bool is_named = colon != std::string::npos;
    const std::optional<double> number = ParseNumber(Trim(part.substr(colon + 1)));
    if (!number || !spec.range.Contains(*number) ||
        (is_named && spec.type != OptionType::kNamedNumbers)) {
      throw OptionError(std::string(option) + " must be " + spec.Rule() + ", got " + Quote(part));
    }
    items.push_back({std::string(Trim(part.substr(0, is_named ? colon : 0))), *number});
  }
  return items;
}

std::vector<std::string> ListedIn(const Options& options, std::string_view option) {
  const std::optional<std::string> text = options.Find<std::string>(option);
  return text ? SplitList(*text) : std::vector<std::string>();
}

}  // namespace sparsel1
