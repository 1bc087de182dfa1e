#include "cluster/request.h"

#include "cluster/wire.h"

namespace sparsel1 {

Request Request::Read(std::string_view bytes) {
  WireReader reader(Message::kRequest, bytes);
  Request request{reader.Get<Head>()};
  const Head& head = request.head;
  const auto is_coordinate = [&](Index place) {
    return 0 <= place && place < head.num_coordinates;
  };
  for (auto count = reader.Get<std::size_t>(); count > 0; --count) {
    const auto wanted = reader.Get<Derivatives>();
    const auto nonzeros = reader.GetArray<Index>();
    const auto weights = reader.GetArray<double>();
    RequireIntact(Derivatives::kNone <= wanted && wanted <= Derivatives::kGradientAndCurvature &&
                  nonzeros.size() == weights.size() &&
                  std::ranges::all_of(nonzeros, is_coordinate));
    request.points.push_back(
        {wanted, {nonzeros.begin(), nonzeros.end()}, {weights.begin(), weights.end()}});
  }
  const auto columns = reader.GetArray<Index>();
  request.columns.assign(columns.begin(), columns.end());
  const auto places = reader.GetArray<Index>();
  request.places.assign(places.begin(), places.end());
  RequireIntact(places.size() == columns.size() && std::ranges::all_of(places, [&](Index place) {
                  return 0 <= place && place < std::ssize(places);
                }));
  RequireIntact((head.loss == Loss::kLogistic || head.loss == Loss::kSquared) &&
                (head.first_feature == 0 || head.first_feature == 1) &&
                std::ranges::is_sorted(columns) && (columns.empty() || columns.front() >= 0));
  RequireIntact(request.points.empty() ||
                (0 <= head.window.begin && head.window.begin <= head.window.end &&
                 head.window.end <= head.num_coordinates && head.num_coordinates <= kMaxIndex));
  return request;
}

std::string Request::Write() const {
  WireWriter writer(Message::kRequest);
  writer.Put(head);
  writer.Put(points.size());
  for (const Point& point : points) {
    writer.Put(point.wanted);
    writer.PutArray(point.places);
    writer.PutArray(point.weights);
  }
  writer.PutArray(columns);
  writer.PutArray(places);
  return writer.Finish();
}

}  // namespace sparsel1
