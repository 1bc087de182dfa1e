#include "sparsel1/cluster.h"

#include <numeric>

#include "sparsel1/fit.h"
#include "support/checks.h"
#include "support/problems.h"

namespace sparsel1::testing {
namespace {

// Plays the host: each worker has up to two blocks.
class Workers {
 public:
  Workers(const Dataset& data, int count, std::int64_t num_features = 400)
      : num_features_(num_features) {
    for (int k = 0; k < 2 * count; ++k) {
      const std::int64_t begin = data.num_rows() * k / count / 2;
      std::vector<std::int64_t> rows(data.num_rows() * (k + 1) / count / 2 - begin);
      std::ranges::iota(rows, begin);
      copies[0].push_back(PackBlock(data.SelectRows(rows)));
    }
  }

  std::vector<Model> Fit(const Options& options, const std::stop_token& stop = {}) {
    const auto obey = [this](const Order& order) { return Obey(order); };
    return FitOnCluster({obey, num_features_, max_reply_bytes}, options, {}, stop).models;
  }

  std::array<std::vector<std::string>, 3> copies;
  std::int64_t max_reply_bytes = 1 << 20;
  std::array<int, 3> rounds{};
  std::size_t largest_reply = 0;
  std::function<void()> before_round = [] {};

 private:
  std::string Obey(const Order& order) {
    std::vector<std::string>& blocks = copies.at(order.copy);
    if (order.kind != Order::Kind::kReply) blocks.clear();
    if (order.kind == Order::Kind::kNarrow) {
      Reply reply(order.request);
      for (const std::string& block : copies.at(order.copy - 1))
        blocks.push_back(reply.Narrow(block));
    }
    if (order.kind != Order::Kind::kReply) return {};
    ++rounds.at(order.copy);
    before_round();
    Reply sum({});
    sum.AddReply(Reply(order.request).Serialize());  // That of a worker without rows.
    for (std::size_t k = 0; k < blocks.size(); k += 2) {
      Reply own(order.request);
      own.AddBlock(blocks[k]);
      own.AddBlock(blocks[k + 1]);
      sum.AddReply(own.Serialize());
    }
    largest_reply = std::max(largest_reply, sum.Serialize().size());
    return sum.Serialize();
  }

  std::int64_t num_features_;
};

// Its features count from 1.
Dataset Rows(bool weighted = false) {
  Problem problem = RandomProblem(
      {.num_rows = 500, .num_features = 399, .skewed = true, .weighted = weighted, .seed = 5});
  for (Problem::Row& row : problem.rows) {
    for (auto& [feature, value] : row) ++feature;
  }
  if (weighted) std::fill_n(problem.weights.begin(), 60, 0);
  return problem.ToDataset();
}

TEST(Cluster, ReachesTheClosedFormOfFixtureT) {
  const Model model = Workers(Parse(kFixtureT), 7, 1).Fit({{"c", 2.0}}).at(0);
  EXPECT_NEAR(model.Weight(1), kWeightOfT, 1e-3);
  EXPECT_NEAR(model.intercept(), kInterceptOfT, 1e-3);
  EXPECT_THAT(model.classes(), ElementsAre("0", "1"));
  EXPECT_EQ(model.summary().num_rows, 8);
}

TEST(Cluster, MatchesTheLocalObjective) {
  for (const Options& options :
       std::vector<Options>{{},
                            {{"intercept", false}, {"c", 5.0}},
                            {{"loss", "squared"}, {"lambda", 0.01}},
                            {{"l1-ratio", 0.3}, {"standardize", true}, {"lambda", 0.02}},
                            {{"solver", "lbfgs-star"}, {"tolerance", 1e-3}}}) {
    for (const bool weighted : {false, true}) {
      const Dataset data = Rows(weighted);
      const Summary local = Fit(data, options).summary();
      for (const int count : {1, 2, 7}) {
        const Summary remote = Workers(data, count).Fit(options).at(0).summary();
        EXPECT_NEAR(remote.objective / local.objective, 1, 2 * local.accuracy->tolerance);
        EXPECT_NEAR(remote.lambda / local.lambda, 1, 1e-12);
      }
    }
  }
}

TEST(Cluster, AnOverwhelmingPenaltyLeavesTheInterceptAlone) {
  for (const bool intercept : {true, false}) {
    const Model model = Workers(Parse("1 1:1\n1 2:1\n1\n0 1:1\n"), 2)
                            .Fit({{"c", 1e-6}, {"intercept", intercept}})
                            .at(0);
    EXPECT_TRUE(model.summary().converged());
    EXPECT_EQ(model.CountNonzeros(), 0);
    EXPECT_NEAR(model.intercept(), intercept ? std::log(3) : 0, 1e-9);
  }
}

TEST(Cluster, AnUncentredFeatureConverges) {
  const Dataset data =
      Parse("1 1:1001\n1 1:1001\n1 1:1001\n0 1:1001\n1 1:1000\n0 1:1000\n0 1:1000\n0 1:1000\n");
  EXPECT_NEAR(Workers(data, 2).Fit({{"c", 2.0}}).at(0).Weight(1), kWeightOfT, 1e-3);
}

TEST(Cluster, MostRoundsAreOnTheWorkingSet) {
  Workers workers(Rows(), 2);
  EXPECT_TRUE(workers.Fit({}).at(0).summary().converged());
  EXPECT_EQ(workers.rounds[0], 2);
  EXPECT_GT(workers.rounds[2], 3 * workers.rounds[1]);
  EXPECT_TRUE(workers.copies[0].empty());
}

TEST(Cluster, PenaltiesShareTheirRounds) {
  Workers together(Rows(), 2);
  const std::vector<Model> models = together.Fit({{"cs", "2,0.5,1,1.5"}});
  int rounds_apart = 0;
  for (const Model& model : models) {
    Workers apart(Rows(), 2);
    EXPECT_NEAR(apart.Fit({{"c", model.summary().c()}}).at(0).summary().objective,
                model.summary().objective, 2e-6);
    rounds_apart += apart.rounds[1] + apart.rounds[2];
  }
  EXPECT_EQ(models.size(), 4);
  EXPECT_LT(together.rounds[1] + together.rounds[2], 0.6 * rounds_apart);
}

TEST(Cluster, RepliesInPartsGiveTheSameModel) {
  const Options options{{"standardize", true}, {"lambda", 0.03}};
  Workers whole(Rows(), 2);
  Workers in_parts(Rows(), 2);
  in_parts.max_reply_bytes = 1024;
  EXPECT_THAT(in_parts.Fit(options).at(0).outputs()[0].coefficients,
              ::testing::ContainerEq(whole.Fit(options).at(0).outputs()[0].coefficients));
  EXPECT_LT(in_parts.largest_reply, 1500);
  EXPECT_GT(whole.largest_reply, 5000);
}

TEST(Cluster, TakesFeaturesFarApart) {
  const Dataset data = Parse("1 2000000000:1\n1 2000000000:1\n0 7:1\n0 7:1\n");
  EXPECT_THAT(Workers(data, 1, 2'000'000'000).Fit({{"c", 10.0}}).at(0).Features(),
              ::testing::IsSubsetOf({7, 2'000'000'000}));
  EXPECT_THAT(ErrorOf([&] { Workers(data, 1, 9).Fit({}); }), HasSubstr("feature 2000000000"));
}

TEST(Cluster, NamesWhatIsWrong) {
  const auto of_labels = [](const char* rows) {
    return ErrorOf([&] { Workers(Parse(rows), 2).Fit({}); });
  };
  EXPECT_THAT(of_labels("0\n1\n1\n7\n"), HasSubstr("0 (1 row), 1 (2 rows), 7 (1 row)"));
  EXPECT_THAT(of_labels("1\n1\n"), HasSubstr("only the label 1"));
  EXPECT_THAT(ErrorOf<OptionError>([] { Workers(Rows(), 1).Fit({{"solver", "ftrl"}}); }),
              HasSubstr("not 'ftrl'"));
  EXPECT_THAT(ErrorOf<OptionError>([] { Workers(Rows(), 1).Fit({{"engine", "newton"}}); }),
              HasSubstr("'engine' does not apply on a cluster"));
}

TEST(Cluster, NoticesRowsThatChange) {
  Workers workers(Rows(), 2);
  workers.before_round = [&] {
    if (workers.rounds[2] == 3) workers.copies[2].resize(2);
  };
  EXPECT_THAT(ErrorOf([&] { workers.Fit({{"cs", "1,2"}}); }), HasSubstr("from 500 to 250"));
}

TEST(Cluster, AStopThrows) {
  Workers workers(Rows(), 2);
  std::stop_source stop;
  workers.before_round = [&] {
    if (workers.rounds[2] == 3) stop.request_stop();
  };
  EXPECT_THROW(workers.Fit({}, stop.get_token()), Cancelled);
}

TEST(Cluster, RefusesABlockThatIsCutShortOrPointsOutside) {
  const std::string block = PackBlock(Parse("1 3:1 77:1\n"));
  for (std::size_t size = 0; size < block.size(); size += 8)
    EXPECT_THROW(Reply({}).AddBlock(block.substr(0, size)), DataError);
  std::string outside = block;
  outside[outside.rfind(char{77})] = 100;
  EXPECT_THAT(ErrorOf([&] { Reply({}).AddBlock(outside); }), HasSubstr("damaged"));
}

}  // namespace
}  // namespace sparsel1::testing
