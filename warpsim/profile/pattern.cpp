#include "profile/pattern.h"

#include <algorithm>
#include <span>

namespace warpsim::profile {
namespace {

using namespace machine;
using Form = Pattern::Form;
using Addresses = std::span<const std::int64_t>;

bool fills_a_range(Addresses addresses, const report::Request& request) {
  const auto [lowest, highest] = std::ranges::minmax(addresses);
  return (highest - lowest) / request.size + 1 ==
         report::distinct_addresses(request);
}

bool repeats(Addresses addresses, std::size_t run) {
  for (std::size_t i = run; i < addresses.size(); ++i) {
    if (addresses[i] - addresses[i - run] != addresses[run] - addresses[0])
      return false;
  }
  return addresses.size() >= 2 * run;
}

Pattern irregular(Addresses addresses) {
  PerLane<std::int64_t> storage;
  const std::span steps(storage.data(), addresses.size() - 1);
  for (std::size_t i = 0; i < steps.size(); ++i) {
    steps[i] = addresses[i + 1] - addresses[i];
  }
  // A step that most lanes take is also the median.
  const auto median = steps.begin() + std::ssize(steps) / 2;
  std::ranges::nth_element(steps, median);
  if (4 * std::ranges::count(steps, *median) < 3 * std::ssize(steps)) return {};
  return {.form = Form::mostly_strided, .step = *median};
}

}  // namespace

Pattern pattern_of(const report::Request& request, Space space) {
  PerLane<std::int64_t> storage;
  std::size_t count = 0;
  for (const unsigned lane : EachLane(request.lanes)) {
    storage[count++] = static_cast<std::int64_t>(request.addresses[lane]);
  }
  if (count < 2) return {};
  const Addresses addresses(storage.data(), count);
  if (space == Space::global && fills_a_range(addresses, request))
    return {.form = Form::misaligned};

  const std::int64_t step = addresses[1] - addresses[0];
  std::uint32_t run = 2;
  while (run < count && addresses[run] - addresses[run - 1] == step) ++run;
  if (run == count) return {.form = Form::strided, .step = step};
  if (repeats(addresses, run))
    return {Form::runs, step, run, addresses[run] - addresses[0]};
  return irregular(addresses);
}

}  // namespace warpsim::profile
