#include "job.h"
#include "mailbox.h"

using namespace sparsel1;
using namespace sparsel1::capi;

struct sl1_reply {
  static constexpr const char* kName = "reply";
  Reply reply;
};

namespace {

Mailbox& MailboxOf(const sl1_job* job) {
  if (!Use(job).mailbox) throw ArgumentError("this job is not on a cluster");
  return *job->mailbox;
}

}  // namespace

sl1_bytes* sl1_dataset_pack(const sl1_dataset* data, sl1_error** error) {
  return Guard(error, [&] { return new sl1_bytes{PackBlock(DataOf(data))}; });
}

sl1_job* sl1_start_on_cluster(const sl1_options* options, int64_t num_features,
                              int64_t max_reply_bytes, sl1_error** error) {
  return Guard(error, [&] {
    const auto mailbox = std::make_shared<Mailbox>();
    auto* job = new sl1_job([=, given = OptionsOrDefaults(options)](const Observer& observer,
                                                                    const std::stop_token& stop) {
      const std::shared_ptr<void> closing(nullptr, [&](void* /*nothing*/) { mailbox->Close(); });
      const auto obey = [&](Order order) { return mailbox->Post(std::move(order), stop); };
      CrossValidation unscored;
      unscored.path = FitOnCluster({obey, num_features, max_reply_bytes}, given, observer, stop);
      return sl1_path{Share(std::move(unscored))};
    });
    job->mailbox = mailbox;
    return job;
  });
}

sl1_order_kind sl1_job_await_order(const sl1_job* job, int64_t milliseconds, sl1_error** error) {
  return Guard(error, [&] {
    const std::optional<Order::Kind> kind = MailboxOf(job).Await(TimeOut(milliseconds));
    return kind ? static_cast<sl1_order_kind>(*kind) + 1 : 0;
  });
}

int32_t sl1_job_order_copy(const sl1_job* job, sl1_error** error) {
  return Guard(error, [&] { return MailboxOf(job).Read(&Order::copy); });
}

sl1_bytes* sl1_job_order_request(const sl1_job* job, sl1_error** error) {
  return Guard(error, [&] { return new sl1_bytes{MailboxOf(job).Read(&Order::request)}; });
}

void sl1_job_answer(sl1_job* job, const uint8_t* bytes, int64_t num_bytes, sl1_error** error) {
  Guard(error, [&] { MailboxOf(job).Answer(Bytes(bytes, num_bytes)); });
}

sl1_reply* sl1_reply_create(const uint8_t* bytes, int64_t num_bytes, sl1_error** error) {
  return Guard(error, [&] { return new sl1_reply{Reply(Bytes(bytes, num_bytes))}; });
}

void sl1_reply_add_block(sl1_reply* reply, const uint8_t* bytes, int64_t num_bytes,
                         sl1_error** error) {
  Guard(error, [&] { Use(reply).reply.AddBlock(Bytes(bytes, num_bytes)); });
}

void sl1_reply_add_reply(sl1_reply* reply, const uint8_t* bytes, int64_t num_bytes,
                         sl1_error** error) {
  Guard(error, [&] { Use(reply).reply.AddReply(Bytes(bytes, num_bytes)); });
}

sl1_bytes* sl1_reply_serialize(sl1_reply* reply, sl1_error** error) {
  return Guard(error, [&] { return new sl1_bytes{Use(reply).reply.Serialize()}; });
}

sl1_bytes* sl1_reply_narrow_block(sl1_reply* reply, const uint8_t* bytes, int64_t num_bytes,
                                  sl1_error** error) {
  return Guard(error,
               [&] { return new sl1_bytes{Use(reply).reply.Narrow(Bytes(bytes, num_bytes))}; });
}

void sl1_reply_destroy(sl1_reply* reply) { delete reply; }
