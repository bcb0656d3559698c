#include "profile/record.h"

#include <algorithm>
#include <functional>

#include "report/numbers.h"

namespace warpsim::profile {

using report::grouped;
using report::quantity;

Counts Line::counts() const {
  Counts total = flow;
  for (const auto& [kind, requests] : traffic) total += requests.counts;
  return total;
}

Counts KernelRecord::counts() const {
  Counts total;
  for (const auto& [place, line] : lines) total += line.counts();
  return total;
}

std::vector<Shape> KernelRecord::ranked_shapes() const {
  std::vector<Shape> ranked = shapes;
  std::ranges::stable_sort(ranked, std::greater(), [](const Shape& shape) {
    return shape.all_blocks * shape.block.volume();
  });
  return ranked;
}

std::vector<std::string> KernelRecord::notes() const {
  std::vector<std::string> notes;
  if (finished_launches < launches) {
    notes.push_back((launches == 1 ? "Its launch"
                                   : grouped(launches - finished_launches) +
                                         " of its launches") +
                    " did not finish; the counts cover what ran.");
  }
  if (!lines.empty() && !has_source_lines()) {
    notes.emplace_back(
        "It has no source lines, so its PTX is shown. Build it with "
        "-lineinfo.");
  }
  const std::uint32_t local_bytes = shapes.front().demands.local_bytes;
  if (local_bytes > declared_local_bytes) {
    notes.push_back("ptxas gives a thread " + quantity(local_bytes, "byte") +
                    " of local memory where the PTX declares " +
                    grouped(declared_local_bytes) +
                    ". The rest holds spilled registers or calls' frames, "
                    "whose traffic the PTX does not show.");
  }
  return notes;
}

}  // namespace warpsim::profile
