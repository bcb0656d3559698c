#include "profile/causes.h"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <tuple>

#include "report/numbers.h"

namespace warpsim::profile {
namespace {

using report::average;
using report::grouped;
using report::quantity;
using Form = Pattern::Form;

// Fewer idle lanes than one in this many, as at an array's end, are no cause.
constexpr std::uint64_t idle_lanes_that_matter = 10;

std::string distance(std::int64_t bytes) {
  return quantity(std::abs(bytes), "byte");
}

std::string runs_text(const Pattern& pattern, std::uint32_t size) {
  const std::string lanes = grouped(pattern.run) + " lanes";
  if (pattern.step == 0) {
    return "groups of " + lanes + " share an address, and the groups are " +
           distance(pattern.jump) + " apart";
  }
  if (std::abs(pattern.step) == size) {
    return "runs of " + lanes + " lie side by side, but the runs start " +
           distance(pattern.jump) + " apart";
  }
  return "lanes are " + distance(pattern.step) + " apart, in runs of " +
         grouped(pattern.run);
}

// Of any but a stride.
std::string pattern_text(const Pattern& pattern, std::uint32_t size) {
  switch (pattern.form) {
    case Form::misaligned:
      return "lanes lie side by side but are misaligned, starting inside a "
             "32-byte sector";
    case Form::varied:
      return "lanes lie apart in patterns that keep changing";
    case Form::mostly_strided:
      if (std::abs(pattern.step) > size)
        return "most lanes are " + distance(pattern.step) + " apart";
      return "most lanes lie together, but some are far from the rest";
    case Form::runs:
      return runs_text(pattern, size);
    default:
      return "lanes are scattered";
  }
}

// The pattern that wastes most. A stride that changes, as in a reduction's
// rounds, is one pattern unless a single stride does nearly all the harm.
std::pair<std::string, Waste> worst_pattern(const Traffic& traffic,
                                            std::uint32_t size) {
  const auto& [pattern, waste] = *std::ranges::max_element(
      traffic.wastes, {}, [](const auto& one) { return one.second.excess; });
  if (pattern.form != Form::strided)
    return {pattern_text(pattern, size), waste};
  Waste strides;
  for (const auto& [other, its] : traffic.wastes) {
    if (other.form == Form::strided && its.arrays == waste.arrays)
      strides.add(its);
  }
  const Waste& chosen =
      10 * waste.excess >= 9 * strides.excess ? waste : strides;
  const std::string from = chosen.least_step == chosen.most_step
                               ? ""
                               : grouped(chosen.least_step) + " to ";
  return {"lanes are " + from + distance(chosen.most_step) + " apart", chosen};
}

std::string subject(const RequestKind& kind, const Waste& waste) {
  constexpr std::array verbs{"Reads of ", "Writes to ", "Atomics on "};
  std::vector<std::string> names;
  for (const std::string& name : waste.arrays) {
    const bool is_unnamed = name == "global" || name == "shared";
    names.push_back(is_unnamed ? name + " memory" : name);
  }
  return verbs[static_cast<std::size_t>(kind.access)] + report::listed(names);
}

Cause pattern_cause(const RequestKind& kind, const Traffic& traffic) {
  const Counts& counts = traffic.counts;
  const auto [pattern, waste] = worst_pattern(traffic, kind.size);
  const std::string opening = subject(kind, waste) + ": " + pattern + ", so ";
  const std::string ending = waste.requests == counts.requests()
                                 ? "."
                                 : " (" + grouped(waste.requests) + " of " +
                                       quantity(counts.requests(), "request") +
                                       ").";
  if (kind.space == Space::global) {
    return {"sectors", counts.sectors - counts.sectors_used,
            opening + "a request touches " +
                average(waste.sectors, waste.requests) + " sectors where " +
                average(waste.sectors - waste.excess, waste.requests) +
                " would do" + ending};
  }
  if (kind.space == Space::shared) {
    return {"bank_conflicts", counts.bank_conflicts,
            opening +
                "they want different words of one bank, and a request "
                "has " +
                average(waste.excess, waste.requests) + " bank conflict" +
                (waste.excess == waste.requests ? "" : "s") + ending};
  }
  return {"constant_replays", counts.constant_replays,
          opening +
              "constant memory, which serves one address at a time, "
              "takes " +
              average(waste.excess + waste.requests, waste.requests) +
              " turns a request" + ending};
}

void add_contention(std::vector<Cause>& causes, const RequestKind& kind,
                    const Traffic& traffic) {
  const Counts& counts = traffic.counts;
  const std::uint64_t targets = traffic.targets.size();
  const bool crowds = traffic.knows_every_target() &&
                      counts.atomics >= std::uint64_t{warp_size} * targets;
  // Blocks do not compete for shared memory, though its addresses repeat.
  if (crowds && kind.space == Space::global) {
    causes.push_back(
        {"atomics", counts.atomics - targets,
         "All " + grouped(counts.atomics) + " atomics go to " +
             (targets == 1 ? "one address" : grouped(targets) + " addresses") +
             " in global memory, where they take turns."});
  } else if (counts.atomic_collisions > 0) {
    const std::uint64_t addresses = counts.atomics - counts.atomic_collisions;
    causes.push_back(
        {"atomics", counts.atomic_collisions,
         "A warp's " + average(counts.atomics, counts.requests()) +
             " atomics go to " +
             (addresses == counts.requests()
                  ? "one address"
                  : average(addresses, counts.requests()) + " addresses") +
             " in " + std::string(name_of(kind.space)) +
             " memory, where they take turns."});
  }
}

void add_divergence(std::vector<Cause>& causes, const Counts& counts) {
  const std::uint64_t lanes =
      counts.instructions * warp_size - counts.missing_lanes;
  const std::uint64_t idle = counts.idle_lanes - counts.missing_lanes;
  if (idle * idle_lanes_that_matter >= lanes && idle > 0) {
    causes.push_back({"idle_lanes", (idle + warp_size - 1) / warp_size,
                      "On average " +
                          average(lanes - idle, counts.instructions) +
                          " of a warp's 32 lanes run this; the others took "
                          "another path or have exited."});
  }
  if (counts.divergent_branches > 0) {
    causes.push_back({"divergent_branches", counts.divergent_branches,
                      "A branch here diverges " +
                          (counts.divergent_branches == 1
                               ? "once"
                               : quantity(counts.divergent_branches, "time")) +
                          ": some of a warp's lanes wait while the others "
                          "run."});
  }
}

std::vector<Cause> causes_in(const Line& line, const Counts& counts) {
  std::vector<Cause> causes;
  for (const auto& [kind, traffic] : line.traffic) {
    if (!traffic.wastes.empty()) causes.push_back(pattern_cause(kind, traffic));
    if (kind.access == AccessKind::atomic)
      add_contention(causes, kind, traffic);
  }
  if (counts.local_requests > 0) {
    causes.push_back(
        {"local_sectors", counts.local_sectors,
         "A variable is in local memory and not in registers, as happens if "
         "it is indexed at run time, passed by address or to printf, or built "
         "with -G: that moves " +
             quantity(counts.local_sectors, "sector") + "."});
  }
  add_divergence(causes, counts);
  std::ranges::stable_sort(causes, std::greater(), &Cause::waste);
  return causes;
}

}  // namespace

std::vector<Finding> findings_in(const KernelRecord& kernel) {
  std::vector<Finding> findings;
  for (const auto& [place, line] : kernel.lines) {
    Finding finding{&place, &line, line.counts(), 0, {}};
    // Beside real lines, the compiler's own odds and ends are no use to know.
    if (place != Place{} || !kernel.has_source_lines())
      finding.causes = causes_in(line, finding.counts);
    for (const Cause& cause : finding.causes) finding.waste += cause.waste;
    findings.push_back(std::move(finding));
  }
  std::ranges::stable_sort(findings, std::greater(), [](const Finding& one) {
    return std::tuple(one.waste, one.counts.sectors + one.counts.requests());
  });
  return findings;
}

}  // namespace warpsim::profile
