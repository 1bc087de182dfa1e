%{
#include <cstring>

#include "packed_texts.h"

// As in Slice.cs
struct Slice {
  void* data;
  int64_t size;
  sl1_type type;
};
%}

// Here the managed side reads errors and bytes.
%rename("%s") sl1_error_get_kind;
%rename("%s") sl1_error_message;
%rename("%s") sl1_error_destroy;
%rename("%s") sl1_bytes_destroy;
%rename("%s") sl1_bytes_size;
%rename("%s") sl1_bytes_data;

%csconst(1);
%pragma(csharp) imclassclassmodifiers = "internal static unsafe class";
%pragma(csharp) moduleclassmodifiers = "internal static unsafe class";
%pragma(csharp) moduleimports = "using System;\nusing System.Runtime.InteropServices;";
%pragma(csharp) imclassimports = "using System;\nusing System.Runtime.InteropServices;\nusing static Sparsel1.Native;";

// The wrapper takes its caller's local variable for the error, so there is no shared state.
%typemap(ctype) sl1_error** "sl1_error**"
%typemap(imtype) sl1_error** "IntPtr*"
%typemap(cstype, inattributes="[Optional] ") sl1_error** "IntPtr"
%typemap(csin, post="      Errors.ThrowIfAny($csinput);") sl1_error** "&$csinput"
%typemap(in) sl1_error** "$1 = $input;"

%typemap(imtype) sl1_error*, sl1_bytes* "IntPtr"
%typemap(cstype) sl1_error* "IntPtr"
%typemap(cstype, out="byte[]") sl1_bytes* "IntPtr"
%typemap(csin) sl1_error*, sl1_bytes* "$csinput"
%typemap(csout) sl1_bytes* { return Text.TakeBytes($imcall); }
%typemap(cstype) sl1_text* "string"
%typemap(csout) sl1_text* { return Text.Take($imcall); }

// The runtime holds a SafeHandle for the length of a call. Whatever a program calls first makes one.
%define HANDLE(NAME, CLASS)
%typemap(imtype) sl1_##NAME* #CLASS "Handle"
%typemap(cstype) sl1_##NAME* #CLASS "Handle"
%typemap(csin) sl1_##NAME* "$csinput"
%typemap(csout) sl1_##NAME* {
    NativeLibrary.Require();
    return $imcall;
  }
%ignore sl1_##NAME##_destroy;
%inline %{
void Destroy##CLASS(void* address) { sl1_##NAME##_destroy(static_cast<sl1_##NAME*>(address)); }
%}
%pragma(csharp) modulecode = %{
  internal sealed class CLASS##Handle : Handle {
    protected override void Destroy(IntPtr address) => Destroy##CLASS(address);
  }
%}
%enddef
%apply void* VOID_INT_PTR { void* address };

// The runtime frees a returned string, and reads it when the handle may be gone, so it is a copy.
%typemap(imtype, inattributes="[MarshalAs(UnmanagedType.LPUTF8Str)] ",
         outattributes="[return: MarshalAs(UnmanagedType.LPUTF8Str)]") const char* "string"
%typemap(csin) const char* "Text.Checked($csinput)"
%typemap(out) const char* "$result = $1 != nullptr ? strdup($1) : nullptr;"
%typemap(csout) const char* { return $imcall; }
%apply void* VOID_INT_PTR { const char* sl1_bytes_data };
%typemap(out) const char* sl1_bytes_data "$result = const_cast<char*>($1);"

// Spans are pinned where they lie. PINNED is the span, and SLICE is what crosses.
%define SPAN(PARAMETERS, CSHARP_TYPE, ELEMENT, PINNED, SLICE)
%typemap(ctype) PARAMETERS "Slice"
%typemap(imtype) PARAMETERS "Slice"
%typemap(cstype) PARAMETERS CSHARP_TYPE
%typemap(csin, pre="    fixed (" #ELEMENT "* $csinput_start = " PINNED ") {", terminator="    }")
    PARAMETERS SLICE
%enddef

%define ARRAY(PARAMETERS, KIND, ELEMENT)
SPAN(PARAMETERS, #KIND "<" #ELEMENT ">", ELEMENT, "$csinput", "new Slice($csinput_start, $csinput.Length)")
%typemap(in) PARAMETERS {
  $1 = static_cast<$1_ltype>($input.data);
  $2 = $input.size;
}
%enddef
ARRAY((const uint8_t* bytes, int64_t num_bytes), ReadOnlySpan, byte)
ARRAY((const int32_t* folds, int64_t num_folds), ReadOnlySpan, int)
ARRAY((const double* numbers, int64_t num_numbers), ReadOnlySpan, double)
ARRAY((double* out_values, int64_t num_values), Span, double)
ARRAY((double* row_results, int64_t num_row_results), Span, double)
ARRAY((int64_t* RESULTS, int64_t SIZE), Span, long)

SPAN((sl1_type TYPE, const void* ARRAY, int64_t SIZE), "Numbers", byte, "$csinput", "$csinput.At($csinput_start)")
%typemap(in) (sl1_type TYPE, const void* ARRAY, int64_t SIZE) {
  $1 = $input.type;
  $2 = $input.data;
  $3 = $input.size;
}
%apply (sl1_type TYPE, const void* ARRAY, int64_t SIZE) {
  (sl1_type index_type, const void* row_features, int64_t num_row_features),
  (sl1_type value_type, const void* row_values, int64_t num_row_values)
};

SPAN((const char* const* TEXTS, int64_t SIZE), "PackedTexts", byte, "$csinput.Bytes", "new Slice($csinput_start, $csinput.Bytes.Length)")
%typemap(in) (const char* const* TEXTS, int64_t SIZE) (std::vector<const char*> texts) {
  texts = UnpackTexts(static_cast<const char*>($input.data), $input.size);
  $1 = const_cast<char**>(texts.data());
  $2 = static_cast<int64_t>(texts.size());
}
