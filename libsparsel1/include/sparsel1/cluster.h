#pragma once

// Fitting rows that lie on other machines. The host, such as Spark, only keeps and moves bytes.
// Those are for this version of the library alone, and have to be aligned to 8.

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "sparsel1/path.h"

namespace sparsel1 {

/// Labelled rows as a block for the host to keep. About a million non-zeros suit the cache.
/// Throws DataError unless every label is a number.
std::string PackBlock(const Dataset& data);

/// What the driver wants done to one copy of the blocks. Copy 0 is the packed ones.
struct Order {
  enum class Kind {
    kReply,   ///< Give all of the copy's blocks to Replies to the request, and return their sum.
    kNarrow,  ///< Replace the copy by what Reply::Narrow makes of each block of the copy before.
    kDrop,    ///< No more orders will name it.
  };

  Kind kind;
  int copy;
  std::string request;
};

/// One worker's reply to a request, or the sum of several.
class Reply {
 public:
  /// The request may be empty if only other replies are added.
  explicit Reply(std::string_view request);
  Reply(const Reply&) = delete;
  Reply& operator=(const Reply&) = delete;
  ~Reply();

  void AddBlock(std::string_view block);
  void AddReply(std::string_view reply);
  [[nodiscard]] std::string Serialize();
  /// The block with the columns of the request alone.
  [[nodiscard]] std::string Narrow(std::string_view block);

 private:
  class State;
  std::unique_ptr<State> state_;
};

struct Cluster {
  /// Carries an order out. It is called by one thread at a time.
  std::function<std::string(Order)> obey;
  /// The rows' features count from 1 up to this.
  std::int64_t num_features = 0;
  /// A larger reply is asked for in parts, each of which takes a round.
  std::int64_t max_reply_bytes = 0;
};

/// As Fit or, given cs or lambdas, as FitPath, for two classes or the squared loss. The penalties
/// are fitted side by side and share their rounds. Stopping throws Cancelled.
Path FitOnCluster(const Cluster& cluster, const Options& options, const Observer& observer = {},
                  const std::stop_token& stop = {});

}  // namespace sparsel1
