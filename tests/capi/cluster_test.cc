#include "capi/fixture.h"

namespace sparsel1::testing {
namespace {

class CApiCluster : public CApi {
 protected:
  sl1_job* Start() { return Own(sl1_start_on_cluster(With({{"c", "2"}}), 1, 1 << 20, &error)); }

  // Plays a host with one block. Returns false once the job has ended.
  bool Obey(sl1_job* job) {
    const sl1_order_kind kind = sl1_job_await_order(job, 60'000, &error);
    if (kind == 0) return false;
    const int copy = sl1_job_order_copy(job, &error);
    const std::string request = Take(sl1_job_order_request(job, &error));
    sl1_reply* reply =
        Own(sl1_reply_create(BytesOf(request), std::ssize(request), &error), sl1_reply_destroy);
    const std::string& block = copies[kind == SL1_ORDER_NARROW ? copy - 1 : copy];
    std::string answer;
    if (kind == SL1_ORDER_NARROW)
      copies[copy] = Take(sl1_reply_narrow_block(reply, BytesOf(block), std::ssize(block), &error));
    if (kind == SL1_ORDER_REPLY) {
      sl1_reply_add_block(reply, BytesOf(block), std::ssize(block), &error);
      answer = Take(sl1_reply_serialize(reply, &error));
    }
    sl1_job_answer(job, BytesOf(answer), std::ssize(answer), &error);
    return true;
  }

  std::map<int, std::string> copies{{0, Take(sl1_dataset_pack(Read(kFixtureT), &error))}};
};

TEST_F(CApiCluster, AHostThatObeysGetsTheOptimum) {
  sl1_job* job = Start();
  for (bool is_running = true; is_running;) is_running = Obey(job);
  const sl1_model* model = Own(sl1_path_model(Own(sl1_job_path(job, &error)), 0, &error));
  EXPECT_NEAR(PredictRow(model, {1}, {1}), 0.625, 1e-3);
  sl1_job_answer(job, nullptr, 0, &error);
  EXPECT_EQ(TakeError(), "1: the job has given no order");
}

TEST_F(CApiCluster, AJobThatWaitsForAnAnswerCanBeCancelled) {
  for (int num_answers = 0; num_answers < 7; ++num_answers) {
    sl1_job* job = Start();
    for (int k = 0; k < num_answers; ++k) ASSERT_TRUE(Obey(job));
    sl1_job_cancel(job, &error);
    EXPECT_EQ(sl1_job_path(job, &error), nullptr);
    EXPECT_EQ(TakeError(), "5: cancelled");
  }
}

TEST_F(CApiCluster, AWrongAnswerIsAnError) {
  sl1_job* job = Start();
  ASSERT_EQ(sl1_job_await_order(job, 60'000, &error), SL1_ORDER_REPLY);
  sl1_job_answer(job, BytesOf(copies[0]), std::ssize(copies[0]), &error);
  EXPECT_EQ(sl1_job_path(job, &error), nullptr);
  EXPECT_THAT(TakeError(), HasSubstr("damaged"));
}

}  // namespace
}  // namespace sparsel1::testing
