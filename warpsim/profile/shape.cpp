#include "profile/shape.h"

#include <algorithm>

#include "report/numbers.h"
#include "report/words.h"

namespace warpsim::profile {
namespace {

using namespace machine;
using report::grouped;
using report::percent;
using report::quantity;

std::uint32_t shared_bytes_of(const GridInfo& grid) {
  return grid.kernel->static_shared_bytes + grid.dynamic_shared_bytes;
}

std::string limit_text(const Shape& shape, std::string_view resource,
                       const std::string& registers) {
  if (resource == "registers") return "registers (" + registers + " a thread)";
  if (resource == "shared_memory") {
    return "shared memory (" + quantity(shape.shared_bytes, "byte") +
           " a block)";
  }
  return resource == "warp_slots"
             ? "the SM's " + quantity(shape.max_warps_per_sm, "warp slot")
             : "the SM's " + quantity(shape.blocks_per_sm, "block slot");
}

std::string occupancy_sentence(const Shape& shape,
                               const std::string& registers) {
  std::vector<std::string> limits;
  for (const std::string_view resource : shape.limited_by()) {
    limits.push_back(limit_text(shape, resource, registers));
  }
  return "Occupancy " + percent(shape.warps_per_sm(), shape.max_warps_per_sm) +
         ", limited by " + report::listed(limits) + ": an SM holds " +
         quantity(shape.blocks_per_sm, "block") + " of " +
         report::extent_text(shape.block) +
         (shape.block.volume() == 1 ? " thread." : " threads.");
}

std::string small_grid_sentence(const Shape& shape) {
  std::string text = (shape.fewest_blocks == shape.most_blocks
                          ? "The grid has only "
                          : "The largest grid has only ") +
                     quantity(shape.most_blocks, "block") + ", so it fills " +
                     percent(shape.grid_share(), 1) +
                     " of the GPU's warp slots";
  if (shape.most_blocks >= shape.sm_count) return text + ".";
  return text + " and leaves " + grouped(shape.sm_count - shape.most_blocks) +
         " of " + quantity(shape.sm_count, "SM") + " idle.";
}

}  // namespace

Shape::Shape(const GridInfo& grid, const devices::Profile& device)
    : block(grid.block),
      shared_bytes(shared_bytes_of(grid)),
      demands(grid.demands),
      blocks_per_sm(grid.blocks_per_sm),
      max_warps_per_sm(device[devices::attribute::MaxThreadsPerMultiProcessor] /
                       warp_size),
      sm_count(device.sm_order.size()) {
  const devices::BlockLimits room = devices::block_limits(
      device, {.threads = static_cast<std::int64_t>(block.volume()),
               .registers_per_thread = demands.registers_per_thread,
               .shared_bytes = shared_bytes,
               .parameter_bytes = grid.kernel->parameter_bytes,
               .carveout = demands.carveout});
  limits = {{"warp_slots", room.warp_slots},
            {"block_slots", room.block_slots},
            {"registers", room.registers},
            {"shared_memory", room.shared_memory}};
  std::erase_if(limits, [](const Limit& limit) {
    return limit.blocks == devices::BlockLimits::none;
  });
}

bool Shape::suits(const GridInfo& grid) const {
  return block == grid.block && shared_bytes == shared_bytes_of(grid) &&
         blocks_per_sm == grid.blocks_per_sm;
}

void Shape::add(const GridInfo& grid) {
  ++launches;
  fewest_blocks = std::min(fewest_blocks, grid.grid.volume());
  most_blocks = std::max(most_blocks, grid.grid.volume());
  all_blocks += grid.grid.volume();
}

std::uint32_t Shape::warps_per_block() const {
  return (block.volume() + warp_size - 1) / warp_size;
}

std::vector<std::string_view> Shape::limited_by() const {
  // Once every warp slot is taken, more of anything else would not help.
  if (warps_per_sm() == max_warps_per_sm) return {"warp_slots"};
  std::vector<std::string_view> resources;
  for (const Limit& limit : limits) {
    if (limit.blocks <= blocks_per_sm) resources.push_back(limit.resource);
  }
  return resources;
}

double Shape::grid_share() const {
  const std::uint64_t resident =
      std::min(most_blocks, std::uint64_t{blocks_per_sm} * sm_count);
  return static_cast<double>(resident * warps_per_block()) / max_warps_per_sm /
         sm_count;
}

std::vector<std::string> sentences_about(const Shape& shape,
                                         bool registers_are_assumed) {
  const std::string registers = grouped(shape.demands.registers_per_thread);
  std::vector<std::string> sentences{occupancy_sentence(shape, registers)};
  if (registers_are_assumed) {
    sentences.push_back("The count of " + registers +
                        " registers a thread is assumed, since there was no "
                        "ptxas to ask, so the true occupancy may differ.");
  }
  const std::uint64_t room =
      std::uint64_t{shape.blocks_per_sm} * shape.sm_count;
  if (shape.most_blocks < room - room / 10)
    sentences.push_back(small_grid_sentence(shape));
  if (const std::uint64_t odd = shape.block.volume() % warp_size; odd != 0) {
    sentences.push_back(
        "A block of " + quantity(shape.block.volume(), "thread") + " leaves " +
        quantity(warp_size - odd, "lane") + " of its " +
        (shape.warps_per_block() == 1 ? "only" : "last") + " warp idle.");
  }
  return sentences;
}

}  // namespace warpsim::profile
