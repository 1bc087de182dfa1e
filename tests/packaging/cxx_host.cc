// A C++ program with its own, older libstdc++, which calls the installed library. It fails if a
// call disturbs the exception that the program is handling, or follows its global locale.

#include <sparsel1.h>

#include <exception>
#include <iostream>
#include <locale>
#include <stdexcept>
#include <string>
#include <string_view>

namespace {

struct DecimalComma : std::numpunct<char> {
  [[nodiscard]] char do_decimal_point() const override { return ','; }
};

// The library throws and catches an exception internally to produce this message.
std::string GetInvalidOptionMessage() {
  sl1_error* error = nullptr;
  sl1_options* options = sl1_options_create(&error);
  sl1_options_set_number(options, "c", -0.5, &error);
  std::string message = sl1_error_message(error);
  sl1_error_destroy(error);
  sl1_options_destroy(options);
  return message;
}

// The library throws this exception on a worker thread, and rethrows it on the caller's.
sl1_error_kind GetMissingFileErrorKind() {
  sl1_error* error = nullptr;
  sl1_job* job = sl1_start_reading("missing.svm", nullptr, SL1_FOR_TRAINING, nullptr, 0, &error);
  sl1_dataset_destroy(sl1_job_dataset(job, &error));
  const sl1_error_kind kind = sl1_error_get_kind(error);
  sl1_error_destroy(error);
  sl1_job_destroy(job);
  return kind;
}

}  // namespace

int main() {
  std::locale::global(std::locale(std::locale::classic(), new DecimalComma));
  bool passed = false;
  try {
    try {
      throw std::runtime_error("host exception");
    } catch (const std::runtime_error&) {
      passed =
          GetInvalidOptionMessage().contains("-0.5") && GetMissingFileErrorKind() == SL1_ERROR_IO;
      throw;
    }
  } catch (const std::exception& error) {
    passed = passed && std::string_view(error.what()) == "host exception";
  }
  std::cerr << "The library in a host with its own libstdc++: "
            << (passed ? "passed\n" : "FAILED\n");
  return passed ? 0 : 1;
}
