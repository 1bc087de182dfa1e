#pragma once

#include "sparsel1/encoding.h"
#include "sparsel1/json_document.h"

namespace sparsel1 {

// These write and read the member "encoding" of a model or a checkpoint. Null has none.
void AddEncoding(const SharedEncoding& encoding, OrderedJson& document);
SharedEncoding EncodingIn(const Json& document);

}  // namespace sparsel1
