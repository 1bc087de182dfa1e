/* Takes the place of SWIG's runtime for R, which uses what R 4.6 has removed. The typemaps of r.i
 * need none of it. */
#define R_NO_REMAP
#include <R.h>
#include <Rinternals.h>
#include <R_ext/Rdynload.h>
#include <stdio.h>

typedef const void* VMAXTYPE;
#define SWIG_GetModule(clientdata) nullptr
#define SWIG_SetModule(clientdata, pointer)

/* Each wrapper ends in a report of failure, which those typemaps never reach. */
#define SWIG_ErrorType(code) "internal"
#define SWIG_lasterror_msg "error"

/* R CMD check asks for this, and SWIG has no place for it. */
#define R_registerRoutines(dll, ...) (R_registerRoutines(dll, __VA_ARGS__), R_useDynamicSymbols(dll, FALSE))
