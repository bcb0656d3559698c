#include "checks/suppressions.h"

#include <algorithm>

namespace warpsim::checks {
namespace {

const std::vector<Suppression>& table() {
  using enum Pattern;
  static const auto* const rules = new std::vector<Suppression>{
      {overwrites_earlier_read,
       "look-back",
       {},
       false,
       "CUB compacts in place: a block overwrites what an earlier one has "
       "read, having seen "
       "that block's total. No GPU can publish the total before the reads that "
       "it depends on."},
      {races_in_shared_memory,
       "group-scratch",
       {"/cooperative_groups.h", "/cooperative_groups/details/helpers.h",
        "/cooperative_groups/details/invoke.h",
        "/cooperative_groups/details/memory.h",
        "/cooperative_groups/details/reduce.h",
        "/cooperative_groups/details/scan.h",
        "/cooperative_groups/details/sync.h"},
       false,
       "Tiles of several warps pass their results through scratch space, with "
       "no care for the lanes."},
      {races_in_reserved_bytes,
       "reserved-scratch",
       {},
       true,
       "The same, in the first 1,024 bytes of shared memory, which are "
       "reserved for it."},
      {uses_reserved_bytes,
       "reserved-bytes",
       {},
       true,
       "Cooperative groups keep their scratch space outside every shared "
       "variable."},
      {races_with_end_of_barrier,
       "pipeline-end",
       {},
       true,
       "cuda::pipeline ends its barriers after a relaxed count of its "
       "threads."},
      {races_on_volatile,
       "volatile-as-atomic",
       {},
       false,
       "The libraries use volatile accesses as relaxed atomics."},
      {branches_on_unwritten_shared,
       "merge-leftovers",
       {},
       false,
       "Merges compare the leftovers past a tile, and drop the outcome."},
  };
  return *rules;
}

bool covers(const Suppression& rule, const Kernel& kernel,
            const Instruction& instruction) {
  const SourcePlace* place = instruction.info->place;
  if (place == nullptr)
    return rule.needs_no_place ||
           (rule.headers.empty() && is_library_function(kernel.name));
  return place->in_library &&
         (rule.headers.empty() ||
          std::ranges::any_of(rule.headers, [&](std::string_view header) {
            return place->file.ends_with(header);
          }));
}

}  // namespace

bool Suppressions::drop(Pattern pattern, const Kernel& kernel,
                        std::initializer_list<const Instruction*> code) {
  const Suppression& rule =
      *std::ranges::find(table(), pattern, &Suppression::pattern);
  if (!apply_ || !std::ranges::all_of(code, [&](const Instruction* one) {
        return one && covers(rule, kernel, *one);
      }))
    return false;
  dropped_.emplace(&rule, code);
  return true;
}

std::map<const Suppression*, std::size_t> Suppressions::counts() const {
  std::map<const Suppression*, std::size_t> counts;
  for (const auto& [rule, code] : dropped_) ++counts[rule];
  return counts;
}

}  // namespace warpsim::checks
