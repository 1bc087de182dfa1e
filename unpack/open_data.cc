#include "open_data.h"

#include <boost/iostreams/filter/bzip2.hpp>
#include <boost/iostreams/filter/gzip.hpp>
#include <boost/iostreams/filter/lzma.hpp>
#include <boost/iostreams/filtering_stream.hpp>
#include <iostream>

#include "sparsel1/files.h"

namespace sparsel1 {
namespace {

namespace io = boost::iostreams;

// A stream whose first bytes have been looked at, with those bytes put back. Pipes cannot seek.
struct PeekedSource : io::source {
  std::shared_ptr<std::ifstream> file;  // Null for standard input.
  std::streambuf* rest = nullptr;
  std::string start;

  std::streamsize read(char* out, std::streamsize size) {  // NOLINT(*-identifier-naming)
    const auto from_start = static_cast<std::streamsize>(start.copy(out, size));
    start.erase(0, from_start);
    const std::streamsize count = from_start + rest->sgetn(out + from_start, size - from_start);
    return count > 0 ? count : -1;
  }
};

}  // namespace

std::unique_ptr<std::istream> OpenData(const std::string& path) {
  constexpr std::streamsize kBufferBytes = 1 << 16;
  PeekedSource source;
  if (path != "-") source.file = std::make_shared<std::ifstream>(OpenForReading(path));
  source.rest = source.file ? source.file->rdbuf() : std::cin.rdbuf();
  source.start.resize(10);
  source.start.resize(source.rest->sgetn(source.start.data(), std::ssize(source.start)));

  auto input = std::make_unique<io::filtering_istream>();
  if (source.start.starts_with("\x1F\x8B")) {
    input->push(io::gzip_decompressor(io::gzip::default_window_bits, kBufferBytes), kBufferBytes);
  } else if (source.start.starts_with("BZh")) {
    input->push(io::bzip2_decompressor(false, kBufferBytes), kBufferBytes);
  } else if (source.start.starts_with("\xFD\x37zXZ")) {
    input->push(io::lzma_decompressor(kBufferBytes), kBufferBytes);
  }
  // A plain file that can be rewound is read directly, which saves copying it twice.
  if (input->empty() && source.file && source.file->seekg(0))
    return std::make_unique<std::ifstream>(std::move(*source.file));
  input->push(source, kBufferBytes);
  return input;
}

}  // namespace sparsel1
