#include "checks/races/stream_order.h"

#include <algorithm>
#include <limits>
#include <stdexcept>

namespace warpsim::checks::races {

Operation* StreamOrder::find(std::uint64_t id) {
  const auto found = live_.find(id);
  return found != live_.end() ? &found->second : nullptr;
}

void StreamOrder::enqueue(std::uint64_t id, std::uint64_t stream,
                          std::span<const std::uint64_t> waits_for) {
  Operation& operation = live_[id];
  operation.id = latest_id_ = id;
  operation.stream = stream;
  operation.inherited = host_acquired_;
  operation.after.assign(waits_for.begin(), waits_for.end());
  operation.after.push_back(std::exchange(streams_[stream].last, id));
  for (const std::uint64_t earlier_id : operation.after) {
    const Operation* earlier = find(earlier_id);
    if (earlier == nullptr || earlier->seen_at != Operation::unseen) continue;
    operation.preceded_by.join(earlier->preceded_by);
    operation.preceded_by.join(
        Clock(static_cast<WarpId>(earlier->stream), 0, earlier->id));
  }
  unfinished_.insert(id);
}

// For an operation whose predecessors have all ended.
void StreamOrder::inherit(Operation& operation) {
  if (operation.first_warp != 0) return;
  for (const std::uint64_t id : operation.after) {
    if (const Operation* earlier = find(id))
      operation.inherited.join(earlier->acquired);
  }
  operation.acquired = operation.inherited;
}

Operation& StreamOrder::start(std::uint64_t id, std::uint64_t warps, Time now) {
  Operation& operation = live_.at(id);
  if (operation.first_warp != 0) return operation;
  if (warps >= std::numeric_limits<WarpId>::max() - next_warp_) {
    throw std::length_error("--check follows at most 2^32 warps in a run");
  }
  inherit(operation);
  operation.first_warp = next_warp_;
  next_warp_ += warps;
  operation.end_warp = next_warp_;
  operation.started = now;
  started_[operation.first_warp] = &operation;

  // The search ends at the operation itself, if not before.
  WarpId& followed_to = streams_[operation.stream].followed_to;
  auto beside = started_.lower_bound(followed_to);
  while (operation.follows(*beside->second)) ++beside;
  followed_to = beside->first;
  operation.floor = beside->second->started;
  return operation;
}

void StreamOrder::end(std::uint64_t id) {
  inherit(live_.at(id));
  unfinished_.erase(id);
}

std::vector<std::uint64_t> StreamOrder::host_saw(std::uint64_t id) {
  std::vector<std::uint64_t> news;
  if (Operation* operation = find(id)) {
    inherit(*operation);
    host_acquired_.join(operation->acquired);
  }
  for (std::vector<std::uint64_t> pending{id}; !pending.empty();) {
    Operation* operation = find(pending.back());
    pending.pop_back();
    if (operation == nullptr || operation->seen_at != Operation::unseen)
      continue;
    operation->seen_at = latest_id_;
    news.push_back(operation->id);
    pending.insert(pending.end(), operation->after.begin(),
                   operation->after.end());
  }
  seen_.insert(seen_.end(), news.begin(), news.end());
  return news;
}

std::vector<std::uint64_t> StreamOrder::retire() {
  std::vector<std::uint64_t> retired;
  for (; !seen_.empty(); seen_.pop_front()) {
    const Operation& operation = live_.at(seen_.front());
    if (!unfinished_.empty() && *unfinished_.begin() <= operation.seen_at)
      break;
    retired.push_back(operation.id);
    started_.erase(operation.first_warp);
    const auto stream = streams_.find(operation.stream);
    if (stream != streams_.end() && stream->second.last == operation.id)
      streams_.erase(stream);
    live_.erase(retired.back());
  }
  if (live_.empty()) host_acquired_ = {};
  return retired;
}

const Operation* StreamOrder::owner(WarpId warp) const {
  const auto after = started_.upper_bound(warp);
  if (after == started_.begin()) return nullptr;
  const Operation* operation = std::prev(after)->second;
  return operation->owns(warp) ? operation : nullptr;
}

}  // namespace warpsim::checks::races
