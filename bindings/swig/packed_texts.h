#pragma once

#include <cstdint>
#include <cstring>
#include <vector>

// Strings cross from Java and C# in one array of UTF-8, with a zero after each.
inline std::vector<const char*> UnpackTexts(const char* bytes, std::int64_t size) {
  std::vector<const char*> texts;
  for (const char* next = bytes; next != bytes + size; next += std::strlen(next) + 1)
    texts.push_back(next);
  return texts;
}
