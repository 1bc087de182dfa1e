#include "handles.h"

using namespace sparsel1;
using namespace sparsel1::capi;

int64_t sl1_option_count() {
  return Guard(nullptr, [] { return std::ssize(OptionTable()); });
}

sl1_report* sl1_option_describe(int64_t position, sl1_error** error) {
  return Guard(error, [&] {
    return new sl1_report{
        FieldsOf(OptionTable()[Position(position, OptionTable().size(), "option")])};
  });
}

sl1_options* sl1_options_create(sl1_error** error) {
  return Guard(error, [] { return new sl1_options; });
}

void sl1_options_set(sl1_options* options, const char* name, const char* value, sl1_error** error) {
  Guard(error,
        [&] { Use(options).options.Set(Text(name, "name"), std::string(Text(value, "value"))); });
}

void sl1_options_set_number(sl1_options* options, const char* name, double value,
                            sl1_error** error) {
  Guard(error, [&] { Use(options).options.Set(Text(name, "name"), value); });
}

void sl1_options_set_list(sl1_options* options, const char* name, const char* const* keys,
                          int64_t num_keys, const double* numbers, int64_t num_numbers,
                          sl1_error** error) {
  Guard(error, [&] {
    Use(options).options.SetList(Text(name, "name"), Texts(keys, num_keys, "keys"),
                                 Array(numbers, num_numbers, "numbers"));
  });
}

void sl1_options_destroy(sl1_options* options) { delete options; }
