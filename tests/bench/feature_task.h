#pragma once

#include <sstream>
#include <string>
#include <vector>

// A task of features.py, such as "path loss=squared".
struct FeatureTask {
  explicit FeatureTask(const std::string& text) {
    std::istringstream words(text);
    words >> job;
    for (std::string word; words >> word;)
      options.emplace_back(word.substr(0, word.find('=')), word.substr(word.find('=') + 1));
  }

  std::string job;
  std::vector<std::pair<std::string, std::string>> options;
};
