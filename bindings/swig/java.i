%{
#include "java_support.h"
%}

%javaconst(1);
%pragma(java) jniclassclassmodifiers = "final class";
%pragma(java) moduleclassmodifiers = "public final class";
%pragma(java) jniclasscode = "  static { NativeLibrary.load(); }";
%pragma(java) modulecode = "  private Native() {}";

// How a parameter looks to JNI, to the native method, and to its caller.
%define CROSSES_AS(PARAMETERS, JNI_TYPE, NATIVE_TYPE, JAVA_TYPE, ARGUMENT)
%typemap(jni) PARAMETERS JNI_TYPE
%typemap(jtype) PARAMETERS NATIVE_TYPE
%typemap(jstype) PARAMETERS JAVA_TYPE
%typemap(javain) PARAMETERS ARGUMENT
%enddef

// The error comes last, so its clean-up does too, when every pinned array has been released.
%typemap(in, numinputs=0) sl1_error** (sl1_error* error = nullptr) "$1 = &error;"
%typemap(freearg) sl1_error** "if (*$1 != nullptr) Throw(jenv, *$1);"

// A handle counts its users, so that closing it during a call is safe.
%define HANDLE(NAME, UNUSED)
CROSSES_AS(sl1_##NAME*, "jlong", "long", "Handle", "")
%typemap(javain, pre="    long $javainput_address = Handle.enter($javainput);",
         post="      Handle.leave($javainput);") sl1_##NAME* "$javainput_address"
%typemap(in) sl1_##NAME* {
  if ($input == kClosed) {
    ThrowNew(jenv, "java/lang/IllegalStateException", "the " #NAME " is closed");
    return $null;
  }
  $1 = reinterpret_cast<$1_ltype>($input);
}
%typemap(out) sl1_##NAME* "$result = reinterpret_cast<jlong>($1);"
%typemap(javaout) sl1_##NAME* { return new Handle($jnicall, NativeJNI::sl1_##NAME##_destroy); }
%javamethodmodifiers sl1_##NAME##_destroy "private";
%enddef

CROSSES_AS(const char*, "jbyteArray", "byte[]", "String", "Text.encode($javainput)")
%typemap(in) const char* (ArrayCopy copy) {
  if (!copy.Take(jenv, $input, ArrayCopy::kBytes)) return $null;
  $1 = static_cast<char*>(copy.data());
}
%typemap(freearg) const char* ""
%typemap(out) const char* "if ($1 != nullptr) $result = ToByteArray(jenv, $1);"
%typemap(javaout) const char* { return Text.decode($jnicall); }

%typemap(jstype) const char* path "java.nio.file.Path"
%typemap(javain) const char* path "Text.encode($javainput)"

CROSSES_AS(sl1_bytes*, "jbyteArray", "byte[]", "byte[]", "")
%typemap(out) sl1_bytes* {
  if ($1 != nullptr) $result = ToByteArray(jenv, sl1_bytes_data($1), sl1_bytes_size($1));
  sl1_bytes_destroy($1);
}
%typemap(javaout) sl1_bytes* { return $jnicall; }
%typemap(jstype) sl1_text* "String"
%typemap(javaout) sl1_text* { return Text.decode($jnicall); }

%define ARRAY(PARAMETERS, ELEMENT, TYPE)
CROSSES_AS(PARAMETERS, "jobject", #ELEMENT "[]", #ELEMENT "[]", "$javainput")
%typemap(in) PARAMETERS (ArrayCopy copy) {
  if (!copy.Take(jenv, $input, TYPE)) return $null;
  $1 = static_cast<$1_ltype>(copy.data());
  $2 = copy.size();
}
%enddef
ARRAY((const uint8_t* bytes, int64_t num_bytes), byte, ArrayCopy::kBytes)
ARRAY((const int32_t* folds, int64_t num_folds), int, SL1_INT32)
ARRAY((const double* numbers, int64_t num_numbers), double, SL1_FLOAT64)
ARRAY((double* out_values, int64_t num_values), double, SL1_FLOAT64)
ARRAY((int64_t* RESULTS, int64_t SIZE), long, SL1_INT64)
%typemap(argout) (double* out_values, int64_t num_values), (int64_t* RESULTS, int64_t SIZE)
    "copy$argnum.WriteBack();"

CROSSES_AS((sl1_type TYPE, const void* ARRAY, int64_t SIZE), "jobject", "Elements", "Elements", "$javainput")
%typemap(in) (sl1_type TYPE, const void* ARRAY, int64_t SIZE) (ArrayCopy copy) {
  if (!copy.TakeElements(jenv, $input)) return $null;
  $1 = copy.type();
  $2 = copy.data();
  $3 = copy.size();
}

CROSSES_AS((const char* const* TEXTS, int64_t SIZE), "jbyteArray", "byte[]", "String[]", "Text.encode($javainput)")
%typemap(in) (const char* const* TEXTS, int64_t SIZE) (ArrayCopy copy, std::vector<const char*> texts) {
  if (!copy.Take(jenv, $input, ArrayCopy::kBytes)) return $null;
  texts = UnpackTexts(static_cast<const char*>(copy.data()), copy.size());
  $1 = const_cast<char**>(texts.data());
  $2 = static_cast<int64_t>(texts.size());
}

// One row is scored in a moment, so its arrays are pinned. The caller gives their types and
// lengths, which costs less than asking the JVM. `check` runs after every `in` that can fail.
%define PINNED(PARAMETER, RELEASE_MODE)
CROSSES_AS(PARAMETER, "jarray", "Object", "Object", "$javainput")
%typemap(in) PARAMETER (jarray array) "array = $input;"
%typemap(check) PARAMETER
    "if (array$argnum != nullptr) $1 = ($1_ltype)jenv->GetPrimitiveArrayCritical(array$argnum, nullptr);"
%typemap(freearg) PARAMETER {
  if ($1 != nullptr) jenv->ReleasePrimitiveArrayCritical(array$argnum, $1, RELEASE_MODE);
}
%enddef
PINNED(const void* row_features, JNI_ABORT)
PINNED(const void* row_values, JNI_ABORT)
PINNED(double* row_results, 0)
