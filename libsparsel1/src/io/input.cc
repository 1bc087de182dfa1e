#include "io/input.h"

#include <iconv.h>

#include <map>

#include "io/read_bytes.h"
#include "io/recognition.h"
#include "sparsel1/error.h"
#include "sparsel1/text.h"
#include "support/unicode.h"

namespace sparsel1 {
namespace {

const std::map<std::string, Format>& FormatsByName() {
  static const std::map<std::string, Format> formats = {{"libsvm", Format::kLibsvm},
                                                        {"vw", Format::kVowpalWabbit},
                                                        {"csv", Format::kCsv},
                                                        {"arff", Format::kArff},
                                                        {"matrix-market", Format::kMatrixMarket}};
  return formats;
}

Buffer<char> ToUtf8(std::span<char> bytes, const std::string& encoding, const std::string& name) {
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1)
    throw OptionError("there is no encoding " + Quote(encoding));
  const std::unique_ptr<void, int (*)(iconv_t)> closer(converter, iconv_close);
  Buffer<char> text(4 * std::ssize(bytes) + 4);
  char* in = bytes.data();
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  if (iconv(converter, &in, &in_left, &out, &out_left) == static_cast<std::size_t>(-1)) {
    throw DataError(name + ":" + std::to_string(1 + std::count(text.data(), out, '\n')) +
                    ": this is not " + Quote(encoding) + " text");
  }
  Buffer<char> exact(out - text.data());
  std::copy(text.data(), out, exact.data());
  return exact;
}

}  // namespace

Input::Input(std::istream& stream, const ReadSettings& settings) : rest(stream), head(1 << 16, 0) {
  const Options& options = settings.options;
  options.Validate(kReadJob);
  try {
    head.resize(ReadBytes(rest, head.data(), head.size()));
  } catch (const DataError& error) {
    throw DataError(settings.At(1) + error.what());
  }
  if (head.starts_with("PK\3\4") || head.starts_with("\xD0\xCF\x11\xE0"))
    throw DataError(settings.name +
                    ": this is a workbook or a zip archive; save it as CSV, or unpack it");
  if (head.starts_with("\x1F\x8B") || (head.starts_with("BZh") && head.find("1AY&SY") == 4) ||
      head.starts_with("\xFD\x37zXZ") || head.starts_with("\x28\xB5\x2F\xFD"))
    throw DataError(settings.name +
                    ": this is compressed; unpack it, and read the file or its bytes");
  const bool is_converted = options.given().contains("encoding");
  if (!is_converted && head.find('\0') < 4) {
    throw DataError(settings.At(1) +
                    "this is not UTF-8 text; save the file as UTF-8 or, if it is a table, name its "
                    "encoding, as in --encoding UTF-16");
  }
  const std::optional<std::string> given = options.Find<std::string>("format");
  if (given) {
    format = FormatsByName().at(*given);
  } else {
    format = options.given().contains("separator") ? Format::kCsv : Recognize(head, settings);
  }
  if (is_converted && !given && format != Format::kArff) format = Format::kCsv;
  const auto refuse = [&](const std::string& option) {
    const auto named =
        std::ranges::find(FormatsByName(), format, [](const auto& entry) { return entry.second; });
    throw OptionError(Quote(option) + " does not apply to " + settings.name +
                      ", which is read as " + named->first + "; --format names another format");
  };
  if (settings.labels != nullptr && format != Format::kMatrixMarket) refuse("labels");
  for (const auto& [option, value] : options.given()) {
    const bool is_layout =
        option == "quote" || option == "header" || option == "skip" || option == "separator";
    if (option != "format" && format != Format::kCsv && (format != Format::kArff || is_layout))
      refuse(option);
  }
}

std::string_view Input::ReadAll(const ReadSettings& settings) {
  constexpr std::int64_t kPieceBytes = 1 << 22;
  std::ranges::copy(head, all_.Extend(std::ssize(head)));
  try {
    for (std::size_t line_bytes = 0; !rest.eof();) {
      if (settings.stop.stop_requested()) throw Cancelled();
      char* out = all_.Extend(kPieceBytes);
      const std::string_view piece(out, ReadBytes(rest, out, kPieceBytes));
      all_.Truncate(all_.size() - kPieceBytes + std::ssize(piece));
      const std::size_t ended = EndOfLastLine(piece);
      line_bytes = (ended > 0 ? 0 : line_bytes) + piece.size() - ended;
      RequireLineWithinLimit(line_bytes);
    }
  } catch (const DataError& error) {
    throw DataError(settings.At(1 + std::ranges::count(all_, '\n')) + error.what());
  }
  if (const auto encoding = settings.options.Find<std::string>("encoding"))
    all_ = ToUtf8(all_, *encoding, settings.name);
  *all_.Extend(1) = '\n';
  return WithoutByteOrderMark(std::string_view(all_.begin(), all_.end()));
}

}  // namespace sparsel1
