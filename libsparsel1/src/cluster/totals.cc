#include "cluster/totals.h"

#include "cluster/wire.h"
#include "objective/row_sums.h"

namespace sparsel1 {

void Census::operator+=(const Census& other) {
  Census sum;
  sum.entries.reserve(entries.size() + other.entries.size());
  sum.moments.reserve(moments.size() + other.moments.size());
  const bool has_moments = sum.moments.capacity() > 0;
  const auto add = [&](const Census& from, std::size_t k) {
    RequireIntact(!has_moments || k < from.moments.size());
    if (sum.entries.empty() || sum.entries.back().feature != from.entries[k].feature) {
      sum.entries.push_back(from.entries[k]);
      if (has_moments) sum.moments.push_back(from.moments[k]);
    } else {
      sum.entries.back().tally += from.entries[k].tally;
      if (has_moments) sum.moments.back() += from.moments[k];
    }
  };
  std::size_t own = 0;
  for (std::size_t k = 0; k < other.entries.size(); ++k) {
    while (own < entries.size() && entries[own].feature <= other.entries[k].feature)
      add(*this, own++);
    add(other, k);
  }
  while (own < entries.size()) add(*this, own++);
  *this = std::move(sum);
}

void Totals::AddLabel(LabelTotal label) {
  const auto place = std::ranges::lower_bound(classes, label.label, {}, &LabelTotal::label);
  if (place != classes.end() && place->label == label.label) {
    place->weight += label.weight;
    AddCount(place->num_rows, label.num_rows);
    return;
  }
  classes.insert(place, label);
  if (classes.size() > kMaxLabels) classes.pop_back();
}

void Totals::AddToAll(LabelTotal some) {
  all.weight += some.weight;
  AddCount(all.num_rows, some.num_rows);
  if (some.weight > 0) all.label += (some.label - all.label) * (some.weight / all.weight);
}

void Totals::AddSums(std::span<const double> terms) {
  if (sums.empty()) {
    sums.assign(terms.begin(), terms.end());
    return;
  }
  RequireIntact(terms.empty() || terms.size() == sums.size());
  Vector::Map(sums.data(), std::ssize(terms)) += Vector::Map(terms.data(), std::ssize(terms));
}

void Totals::AddWritten(std::string_view bytes) {
  WireReader reader(Message::kReply, bytes);
  const auto more = reader.Get<Counts>();
  AddCount(counts.num_rows, more.num_rows);
  AddCount(counts.num_nonzeros, more.num_nonzeros);
  AddCount(counts.num_workers, more.num_workers);
  for (const LabelTotal& label : reader.GetArray<LabelTotal>()) AddLabel(label);
  AddToAll(reader.Get<LabelTotal>());
  const auto entries = reader.GetArray<Census::Entry>();
  const auto moments = reader.GetArray<Moments>();
  census += {{entries.begin(), entries.end()}, {moments.begin(), moments.end()}};
  AddSums(reader.GetArray<double>());
}

std::string Totals::Write() const {
  WireWriter writer(Message::kReply, std::span(census.entries).size_bytes() +
                                         std::span(census.moments).size_bytes() +
                                         std::span(sums).size_bytes());
  writer.Put(counts);
  writer.PutArray(classes);
  writer.Put(all);
  writer.PutArray(census.entries);
  writer.PutArray(census.moments);
  writer.PutArray(sums);
  return writer.Finish();
}

}  // namespace sparsel1
