#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <variant>
#include <vector>

namespace sparsel1 {

// Writes an ONNX model: IR version 7, with the operator sets ai.onnx 13 and ai.onnx.ml 2.
// Each call returns the name of the tensor that it has made.
class OnnxGraph {
 public:
  enum class Type { kInt64 = 7, kString = 8, kDouble = 11 };
  using Integers = std::vector<std::int64_t>;
  using Strings = std::vector<std::string>;
  // A size, or the name of one that is free.
  using Shape = std::vector<std::variant<std::int64_t, std::string>>;
  using Attributes = std::vector<
      std::pair<std::string, std::variant<std::int64_t, std::string, Integers, Strings>>>;

  // Keeps the name for an input that is to come.
  void Reserve(const std::string& name) { names_.insert(name); }
  std::string Input(const std::string& name, Type type, const Shape& shape,
                    const std::string& meaning);
  // If the name is an input's, it gets an underscore.
  void Output(std::string name, const std::string& tensor, Type type, const Shape& shape);

  std::string Constant(const std::vector<double>& values, const Integers& shape);
  std::string Constant(const Integers& values);
  std::string Constant(const Strings& values);
  std::string Apply(const std::string& operation, const Strings& inputs,
                    const Attributes& attributes = {});

  // Throws OptionError if a file cannot hold so much.
  static void RequireRoomFor(std::size_t num_bytes);
  [[nodiscard]] std::string Serialize() const;

 private:
  std::string Claim(std::string name);
  std::string AddTensor(Type type, const Integers& shape, std::string_view raw,
                        const Strings& strings);
  void AddNode(const std::string& operation, const Strings& inputs, const Attributes& attributes,
               const std::string& output);

  std::string graph_;
  std::set<std::string> names_;
};

}  // namespace sparsel1
