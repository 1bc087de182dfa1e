// The package calls these wrappers directly. SWIG's R file is not used: its handles leak, and crash
// after readRDS.
%{
#include "r_support.h"
%}

%typemap(in, numinputs=0) sl1_error** (sl1_error* error = nullptr) "$1 = &error;"
%typemap(freearg) sl1_error** "if (*$1 != nullptr) Raise(*$1);"

// R has no 64-bit integers.
%typemap(in) int, long long, double "$1 = static_cast<$1_ltype>(Rf_asReal($input));"
%typemap(out) int, long long, double "$result = Rf_ScalarReal(static_cast<double>($1));"
%apply int { int32_t };
%apply long long { int64_t };

%define HANDLE(NAME, UNUSED)
%typemap(in) sl1_##NAME* "$1 = static_cast<$1_ltype>(AddressOf($input, \"" #NAME "\"));"
%typemap(out) sl1_##NAME* {
  $result = NewHandle<sl1_##NAME, sl1_##NAME##_destroy>($1, #NAME);
}
%typemap(in) sl1_##NAME* dead {
  $1 = static_cast<$1_ltype>(AddressOf($input, #NAME));
  if ($1 != nullptr) R_ClearExternalPtr($input);
}
void sl1_##NAME##_destroy(sl1_##NAME* dead);
%ignore sl1_##NAME##_destroy;
%enddef

%typemap(in) const char* "$1 = const_cast<char*>(Rf_translateCharUTF8(OnlyString($input)));"
%typemap(in) const char* path "$1 = const_cast<char*>(R_ExpandFileName(Rf_translateChar(OnlyString($input))));"
%typemap(freearg) const char* ""
%typemap(out) const char* "$result = NewString($1);"

%typemap(out) sl1_bytes* {
  $result = Rf_allocVector(RAWSXP, sl1_bytes_size($1));
  std::copy_n(sl1_bytes_data($1), sl1_bytes_size($1), RAW($result));
  sl1_bytes_destroy($1);
}
%typemap(out) sl1_text* {
  $result = NewString(sl1_bytes_data($1));
  sl1_bytes_destroy($1);
}

// Vectors are used where they lie. One for results has to be new, since every alias sees the change.
%define VECTOR(PARAMETERS, TYPE, ACCESS)
%typemap(in) PARAMETERS {
  RequireType($input, TYPE);
  $1 = const_cast<$1_ltype>(ACCESS($input));
  $2 = XLENGTH($input);
}
%typemap(freearg) PARAMETERS ""
%enddef
VECTOR((const uint8_t* bytes, int64_t num_bytes), RAWSXP, RAW_RO)
VECTOR((const int32_t* folds, int64_t num_folds), INTSXP, INTEGER_RO)
VECTOR((const double* numbers, int64_t num_numbers), REALSXP, REAL_RO)
VECTOR((int32_t* out_rows, int64_t num_rows), INTSXP, INTEGER)
VECTOR((double* out_values, int64_t num_values), REALSXP, REAL)

%typemap(in) (sl1_type TYPE, const void* ARRAY, int64_t SIZE) {
  if (TYPEOF($input) != INTSXP) RequireType($input, REALSXP);
  $1 = TYPEOF($input) == INTSXP ? SL1_INT32 : SL1_FLOAT64;
  $2 = const_cast<void*>(DATAPTR_RO($input));
  $3 = XLENGTH($input);
}

%typemap(in) (int64_t* RESULTS, int64_t SIZE) (double* doubles) {
  RequireType($input, REALSXP);
  doubles = REAL($input);
  $2 = XLENGTH($input);
  $1 = reinterpret_cast<int64_t*>(S_alloc($2, sizeof(int64_t)));
}
%typemap(freearg) (int64_t* RESULTS, int64_t SIZE)
    "std::transform($1, $1 + $2, doubles$argnum, [](int64_t number) { return static_cast<double>(number); });"

%typemap(in) (const char* const* TEXTS, int64_t SIZE) {
  RequireType($input, STRSXP);
  $2 = XLENGTH($input);
  $1 = reinterpret_cast<char**>(R_alloc($2, sizeof(char*)));
  for (R_xlen_t k = 0; k < $2; ++k) $1[k] = const_cast<char*>(Rf_translateCharUTF8(STRING_ELT($input, k)));
}
%typemap(freearg) (const char* const* TEXTS, int64_t SIZE) ""

// R scores whole matrices.
%ignore sl1_model_predict_row;
%ignore sl1_model_predict_dense_row;
%rename("$ignore", %$isenum) "";
