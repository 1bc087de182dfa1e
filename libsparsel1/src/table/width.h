#pragma once

#include <string>

#include "sparsel1/encoding.h"
#include "sparsel1/error.h"

namespace sparsel1 {

inline std::string TooWide() {
  return "there are more than " + std::to_string(kMaxTableColumns) +
         " columns, which is the limit; write such rows as LIBSVM text";
}

}  // namespace sparsel1
