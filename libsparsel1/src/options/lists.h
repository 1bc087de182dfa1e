#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sparsel1/options.h"

namespace sparsel1 {

struct ListItem {
  std::string name;  // Empty for a bare number.
  double number;
};

// A list option's "2,3:0.5,spam:inf". Throws OptionError unless each number is in the option's
// range.
std::vector<ListItem> ParseList(std::string_view option, std::string_view text);

// A text option's items, between commas. One that has a comma is in quotes.
std::vector<std::string> ListedIn(const Options& options, std::string_view option);

}  // namespace sparsel1
