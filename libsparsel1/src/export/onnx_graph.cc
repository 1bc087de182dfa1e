#include "export/onnx_graph.h"

#include <protozero/pbf_writer.hpp>

#include "sparsel1/error.h"

namespace sparsel1 {
namespace {

using protozero::pbf_writer;

// Field numbers of onnx.proto, by message.
enum ModelField { kIrVersion = 1, kProducerName = 2, kGraph = 7, kOpsetImport = 8 };
enum OpsetField { kOpsetDomain = 1, kOpsetVersion = 2 };
enum GraphField {
  kNode = 1,
  kGraphName = 2,
  kInitializer = 5,
  kGraphInput = 11,
  kGraphOutput = 12
};
enum NodeField { kNodeInput = 1, kNodeOutput = 2, kOpType = 4, kAttribute = 5, kNodeDomain = 7 };
enum AttributeField {
  kAttributeName = 1,
  kInt = 3,
  kText = 4,
  kInts = 8,
  kTexts = 9,
  kAttributeType = 20
};
enum AttributeType { kOfInt = 2, kOfText = 3, kOfInts = 7, kOfTexts = 8 };
enum TensorField { kDims = 1, kDataType = 2, kStringData = 6, kTensorName = 8, kRawData = 9 };
enum ValueField { kValueName = 1, kValueType = 2, kDocString = 3 };
enum TypeField {
  kTensorType = 1,
  kElementType = 1,
  kShape = 2,
  kDim = 1,
  kDimValue = 1,
  kDimParam = 2
};

constexpr const char* kMachineLearning = "ai.onnx.ml";

void WriteValue(std::string& graph, GraphField field, const std::string& name, OnnxGraph::Type type,
                const OnnxGraph::Shape& shape, const std::string& meaning) {
  pbf_writer parent(graph);
  pbf_writer value(parent, field);
  value.add_string(kValueName, name);
  if (!meaning.empty()) value.add_string(kDocString, meaning);
  pbf_writer any_type(value, kValueType);
  pbf_writer tensor(any_type, kTensorType);
  tensor.add_int32(kElementType, static_cast<int>(type));
  pbf_writer dims(tensor, kShape);
  for (const auto& size : shape) {
    pbf_writer dim(dims, kDim);
    const auto* fixed = std::get_if<std::int64_t>(&size);
    fixed != nullptr ? dim.add_int64(kDimValue, *fixed)
                     : dim.add_string(kDimParam, std::get<std::string>(size));
  }
}

struct AttributeWriter {
  pbf_writer& out;

  AttributeType operator()(std::int64_t number) const {
    out.add_int64(kInt, number);
    return kOfInt;
  }
  AttributeType operator()(const std::string& text) const {
    out.add_string(kText, text);
    return kOfText;
  }
  AttributeType operator()(const OnnxGraph::Integers& numbers) const {
    for (const std::int64_t number : numbers) out.add_int64(kInts, number);
    return kOfInts;
  }
  AttributeType operator()(const OnnxGraph::Strings& texts) const {
    for (const std::string& text : texts) out.add_string(kTexts, text);
    return kOfTexts;
  }
};

template <class Number>
std::string_view BytesOf(const std::vector<Number>& numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

}  // namespace

std::string OnnxGraph::Claim(std::string name) {
  while (!names_.insert(name).second) name += '_';
  return name;
}

std::string OnnxGraph::Input(const std::string& name, Type type, const Shape& shape,
                             const std::string& meaning) {
  Reserve(name);
  WriteValue(graph_, kGraphInput, name, type, shape, meaning);
  return name;
}

void OnnxGraph::Output(std::string name, const std::string& tensor, Type type, const Shape& shape) {
  name = Claim(std::move(name));
  AddNode("Identity", {tensor}, {}, name);
  WriteValue(graph_, kGraphOutput, name, type, shape, "");
}

std::string OnnxGraph::AddTensor(Type type, const Integers& shape, std::string_view raw,
                                 const Strings& strings) {
  std::string name = Claim("constant" + std::to_string(names_.size()));
  pbf_writer parent(graph_);
  pbf_writer tensor(parent, kInitializer);
  for (const std::int64_t size : shape) tensor.add_int64(kDims, size);
  tensor.add_int32(kDataType, static_cast<int>(type));
  tensor.add_string(kTensorName, name);
  for (const std::string& text : strings) tensor.add_string(kStringData, text);
  if (type != Type::kString) tensor.add_bytes(kRawData, raw.data(), raw.size());
  return name;
}

std::string OnnxGraph::Constant(const std::vector<double>& values, const Integers& shape) {
  return AddTensor(Type::kDouble, shape, BytesOf(values), {});
}

std::string OnnxGraph::Constant(const Integers& values) {
  return AddTensor(Type::kInt64, {std::ssize(values)}, BytesOf(values), {});
}

std::string OnnxGraph::Constant(const Strings& values) {
  return AddTensor(Type::kString, {std::ssize(values)}, {}, values);
}

void OnnxGraph::AddNode(const std::string& operation, const Strings& inputs,
                        const Attributes& attributes, const std::string& output) {
  pbf_writer parent(graph_);
  pbf_writer node(parent, kNode);
  for (const std::string& input : inputs) node.add_string(kNodeInput, input);
  node.add_string(kNodeOutput, output);
  node.add_string(kOpType, operation);
  if (operation == "LabelEncoder") node.add_string(kNodeDomain, kMachineLearning);
  for (const auto& [name, value] : attributes) {
    pbf_writer attribute(node, kAttribute);
    attribute.add_string(kAttributeName, name);
    attribute.add_enum(kAttributeType, std::visit(AttributeWriter{attribute}, value));
  }
}

std::string OnnxGraph::Apply(const std::string& operation, const Strings& inputs,
                             const Attributes& attributes) {
  std::string output = Claim(operation + std::to_string(names_.size()));
  AddNode(operation, inputs, attributes, output);
  return output;
}

void OnnxGraph::RequireRoomFor(std::size_t num_bytes) {
  if (num_bytes > 2'000'000'000) throw OptionError("an ONNX file cannot be larger than 2 GB");
}

std::string OnnxGraph::Serialize() const {
  RequireRoomFor(graph_.size());
  std::string graph = graph_;
  pbf_writer(graph).add_string(kGraphName, "sparsel1");
  std::string bytes;
  pbf_writer model(bytes);
  model.add_int64(kIrVersion, 7);
  model.add_string(kProducerName, "sparsel1");
  model.add_message(kGraph, graph);
  for (const auto& [domain, version] : {std::pair{"", 13}, {kMachineLearning, 2}}) {
    pbf_writer opset(model, kOpsetImport);
    opset.add_string(kOpsetDomain, domain);
    opset.add_int64(kOpsetVersion, version);
  }
  return bytes;
}

}  // namespace sparsel1
