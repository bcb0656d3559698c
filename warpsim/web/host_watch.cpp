#include "web/host_watch.h"

#include <algorithm>

#include "checks/checker.h"

namespace warpsim::web {
namespace {

using checks::Range;

// A stack is slow to capture, so after the first accesses between two calls, a
// loop over an array is sampled.
constexpr std::uint64_t reported_in_full = 1024, sampling_bytes = 4096;
constexpr std::uint64_t patience = 1 << 23;

Range covering(Range a, Range b) {
  if (a.begin == a.end) return b;
  return {std::min(a.begin, b.begin), std::max(a.end, b.end)};
}

}  // namespace

void HostWatch::add(Range range) {
  shared_memory_ = covering(shared_memory_, range);
}

void HostWatch::start(bool devices_have_work) {
  if (checker_) in_use_ = checker_->host_memory_in_use();
  Range all = devices_have_work ? shared_memory_ : Range{};
  for (const Range range : in_use_) all = covering(all, range);
  *bounds_ = {static_cast<std::uintptr_t>(all.begin),
              static_cast<std::uintptr_t>(all.end - all.begin)};
  accesses_ = reported_ = 0;
}

void HostWatch::stop() { *bounds_ = {}; }

bool HostWatch::on_access(Range bytes, bool writes) {
  const bool is_near_latest =
      bytes.begin / sampling_bytes == latest_.bytes.begin / sampling_bytes;
  const bool is_due = reported_ < reported_in_full ||
                      (reported_ < 64 * reported_in_full && !is_near_latest);
  if (is_due && std::ranges::any_of(in_use_, [&](Range range) {
        return range.holds(bytes.begin);
      })) {
    latest_ = {bytes, writes};
    std::ranges::copy(world_.capture({}).return_addresses,
                      latest_.stack.begin());
    checker_->on_host_access(latest_);
    ++reported_;
  }
  return ++accesses_ >= patience;
}

}  // namespace warpsim::web
