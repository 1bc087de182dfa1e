// The one interface from which SWIG generates the private layer of every binding. Typemaps match on
// the names of the header's parameters, and each language's file says how those cross.
%module Native

%{
#include <sparsel1.h>
%}

// stdint.i would make int64_t a 32-bit int in Java and C#.
%apply int { int32_t };
%apply long long { int64_t };

// The typemaps consume errors and bytes, so no caller sees them.
%ignore sl1_error_get_kind;
%ignore sl1_error_message;
%ignore sl1_error_destroy;
%ignore sl1_bytes_data;
%ignore sl1_bytes_size;
%ignore sl1_bytes_destroy;

// Only R keeps data by column.
#if !defined(SWIGR)
%ignore sl1_dataset_copy_columns;
#endif

// Only the JVM has a cluster to run on.
#if !defined(SWIGJAVA)
%rename("$ignore", regextarget=1) "^(sl1_(dataset_pack|start_on_cluster|job_(await_order|order_|answer)|reply_)|SL1_ORDER_)";
#endif

#if defined(SWIGJAVA)
%include "java.i"
HANDLE(reply, Reply)
#elif defined(SWIGCSHARP)
%include "csharp.i"
#else
%include "r.i"
#endif

HANDLE(report, Report)
HANDLE(options, Options)
HANDLE(dataset, Dataset)
HANDLE(model, Model)
HANDLE(path, Path)
HANDLE(learner, Learner)
HANDLE(job, Job)

%apply (sl1_type TYPE, const void* ARRAY, int64_t SIZE) {
  (sl1_type offset_type, const void* offsets, int64_t num_offsets),
  (sl1_type index_type, const void* indices, int64_t num_indices),
  (sl1_type value_type, const void* values, int64_t num_values)
};
%apply (const char* const* TEXTS, int64_t SIZE) {
  (const char* const* keys, int64_t num_keys),
  (const char* const* cells, int64_t num_cells),
  (const char* const* labels, int64_t num_labels)
};
%apply (int64_t* RESULTS, int64_t SIZE) {
  (int64_t* out_offsets, int64_t num_offsets),
  (int64_t* out_features, int64_t num_features)
};

%apply (double* out_values, int64_t num_values) {
  (double* out_intercepts, int64_t num_intercepts),
  (double* out_shares, int64_t num_shares)
};

%include "sparsel1.h"
