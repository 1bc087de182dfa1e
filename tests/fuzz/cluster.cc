// A search would not find whole messages. An input's first byte picks those of one round of a real
// fit, and the rest flips their bits.

#include "sparsel1/cluster.h"

#include <array>
#include <sstream>

#include "cluster/block.h"
#include "cluster/request.h"
#include "fuzz/targets.h"
#include "sparsel1/reader.h"

namespace sparsel1::fuzz {
namespace {

struct Round {
  std::string request;
  std::string block;
  std::string reply;
};

std::vector<Round> RecordRounds() {
  std::istringstream text("1 1:1 2:0.5\n0 cost:2 2:1\n1 3:2\n0 1:-1\n");
  std::array<std::string, 3> copies = {PackBlock(ReadData(text))};
  std::vector<Round> rounds;
  const auto obey = [&](const Order& order) {
    if (order.kind == Order::Kind::kDrop) return std::string();
    const bool narrows = order.kind == Order::Kind::kNarrow;
    const std::string& block = copies.at(order.copy - (narrows ? 1 : 0));
    Reply reply(order.request);
    if (narrows) copies.at(order.copy) = reply.Narrow(block);
    if (!narrows) reply.AddBlock(block);
    return rounds.emplace_back(Round{order.request, block, reply.Serialize()}).reply;
  };
  FitOnCluster({obey, 3, 1 << 20}, {{"c", 10.0}, {"standardize", true}, {"max-iterations", "1"}});
  return rounds;
}

// Messages come from the fit's own processes, which may well ask for wide arrays.
bool IsSmall(const Round& round) {
  constexpr std::int64_t kMostColumns = 10'000;
  return Block::Read(round.block).matrix.num_columns < kMostColumns &&
         Request::Read(round.request).head.num_coordinates < kMostColumns;
}

}  // namespace

void FuzzCluster(std::string_view bytes) {
  static const std::vector<Round> rounds = RecordRounds();
  if (bytes.empty()) return;
  Round round = rounds[static_cast<unsigned char>(bytes[0]) % rounds.size()];
  std::size_t next = 1;
  for (std::string* message : {&round.request, &round.block, &round.reply}) {
    for (char& byte : *message) byte ^= next < bytes.size() ? bytes[next++] : '\0';
  }
  MayBeRefused([&] {
    if (!IsSmall(round)) return;
    Reply reply(round.request);
    reply.AddBlock(round.block);
    reply.AddBlock(round.block);
    (void)reply.Narrow(round.block);
    reply.AddReply(round.reply);
    (void)reply.Serialize();
  });
}

}  // namespace sparsel1::fuzz
