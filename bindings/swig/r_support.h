#pragma once

// What the typemaps of r.i call. R's errors jump past C++ destructors, so nothing here has one, and
// working memory comes from R_alloc.

#include <sparsel1.h>

#include <algorithm>

[[noreturn]] inline void Raise(sl1_error* error) {
  SEXP message = PROTECT(Rf_mkCharCE(sl1_error_message(error), CE_UTF8));
  sl1_error_destroy(error);
  Rf_errorcall(R_NilValue, "%s", Rf_translateChar(message));
}

inline void RequireType(SEXP value, SEXPTYPE type) {
  if (static_cast<SEXPTYPE>(TYPEOF(value)) != type)
    Rf_error("expected a vector of the type %s, got %s", Rf_type2char(type),
             Rf_type2char(TYPEOF(value)));
}

inline SEXP OnlyString(SEXP value) {
  RequireType(value, STRSXP);
  if (XLENGTH(value) != 1 || STRING_ELT(value, 0) == NA_STRING) Rf_error("expected one string");
  return STRING_ELT(value, 0);
}

// A handle that has been destroyed or saved has a null address, which the C API refuses.
inline void* AddressOf(SEXP handle, const char* kind) {
  if (handle == R_NilValue) return nullptr;
  if (TYPEOF(handle) != EXTPTRSXP || R_ExternalPtrTag(handle) != Rf_install(kind))
    Rf_error("expected a handle of a %s", kind);
  return R_ExternalPtrAddr(handle);
}

template <class Handle, void (*destroy)(Handle*)>
SEXP NewHandle(Handle* address, const char* kind) {
  SEXP handle = PROTECT(R_MakeExternalPtr(address, Rf_install(kind), R_NilValue));
  R_RegisterCFinalizerEx(
      handle, [](SEXP dead) { destroy(static_cast<Handle*>(R_ExternalPtrAddr(dead))); }, FALSE);
  UNPROTECT(1);
  return handle;
}

inline SEXP NewString(const char* text) {
  return Rf_ScalarString(Rf_mkCharCE(text != nullptr ? text : "", CE_UTF8));
}
