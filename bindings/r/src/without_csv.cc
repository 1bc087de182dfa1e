// Takes the place of the CSV reader, whose library cannot travel in a source package.

#include "io/format_readers.h"
#include "sparsel1/error.h"

sparsel1::Dataset sparsel1::ReadCsv(Input& /*input*/, const ReadSettings& settings) {
  throw DataError(settings.name + ": this is a table; read it with read.csv()");
}
