#include "profile/profiler.h"

#include <algorithm>
#include <utility>

namespace warpsim::profile {
namespace {

// warpsim keeps a call's arguments in local memory, and a GPU in registers.
bool passes_arguments(const Access& access) {
  return access.space == Space::param ||
         (access.space == Space::local &&
          access.site.instruction->info->text.find(".param") !=
              std::string_view::npos);
}

bool can_be_a_cause(const Instruction& instruction) {
  return instruction.accesses_memory || instruction.branches;
}

std::string on_one_line(std::string_view ptx) {
  std::string text;
  for (const unsigned char c : ptx) {
    if (c > ' ') {
      text += static_cast<char>(c);
    } else if (!text.ends_with(' ')) {
      text += ' ';
    }
  }
  return text;
}

// The optimiser drops the line of an access that it hoists or merges.
Place next_place(Site site) {
  const std::vector<Instruction>& code = site.frame->function->code;
  if (site.instruction->info->place == nullptr) return {};
  for (; site.instruction != code.data() + code.size(); ++site.instruction) {
    if (const SourcePlace* place = site.user_place())
      return {std::string(place->file), place->line};
  }
  return {};
}

Line& find_line(KernelRecord& kernel, const SourcePlace* place,
                const Site& site) {
  const Instruction& instruction = *site.instruction;
  if (place != nullptr) {
    Line& line = kernel.lines[{std::string(place->file), place->line}];
    line.in_library = place->in_library;
    return line;
  }
  if (!can_be_a_cause(instruction)) return kernel.lines[{}];
  Line& line = kernel.lines[{"", 0, instruction.info->ptx_line}];
  if (line.ptx.empty()) {
    line.ptx = on_one_line(instruction.info->text);
    line.near = next_place(site);
  }
  return line;
}

}  // namespace

Profiler::Profiler(devices::Profile device) : device_(std::move(device)) {
  record_.device = device_.name;
  record_.sm_count = device_.sm_order.size();
}

void Profiler::on_allocate(const AllocationInfo& allocation) {
  arrays_.add(allocation);
}

void Profiler::on_free(std::uint64_t address, OperationId, const HostCall&) {
  arrays_.remove(address);
}

Interests Profiler::interests(const BlockInfo&) {
  return {.before_instruction = true};
}

void Profiler::on_grid_start(const GridInfo& grid, Time) {
  KernelRecord*& kernel = kernels_[std::string(grid.kernel->name)];
  if (kernel == nullptr) {
    kernel = &record_.kernels.emplace_back();
    kernel->mangled = grid.kernel->name;
    kernel->declared_local_bytes = grid.kernel->local_bytes;
  }
  ++kernel->launches;
  kernel->registers_are_assumed |= grid.demands.registers_are_assumed;
  running_grids_[&grid] = {kernel, grid.grid.volume(), {}};

  std::vector<Shape>& shapes = kernel->shapes;
  const auto known = std::ranges::find_if(
      shapes, [&](const Shape& shape) { return shape.suits(grid); });
  if (known != shapes.end()) {
    known->add(grid);
  } else if (shapes.size() < KernelRecord::max_shapes) {
    shapes.emplace_back(grid, device_).add(grid);
  }
}

void Profiler::on_grid_end(const GridInfo& grid, Time) {
  running_grids_.erase(&grid);
  last_ = {};
}

void Profiler::on_block_end(const BlockInfo& block, Time, std::uint64_t) {
  RunningGrid& grid = running_grids_.at(block.grid);
  if (--grid.blocks_left == 0) ++grid.kernel->finished_launches;
}

void Profiler::before_instruction(const Site& site, LaneMask converged) {
  const WarpInfo& warp = *site.warp;
  const std::uint64_t threads_from_here =
      warp.block->grid->block.volume() - std::uint64_t{warp.index} * warp_size;
  // A lane that does not jump has still run the branch.
  const LaneMask active =
      site.instruction->moves_lanes ? converged : site.lanes;
  Counts& counts = line_of(site).flow;
  ++counts.instructions;
  if (active == all_lanes) return;
  counts.idle_lanes += warp_size - lane_count(active);
  if (threads_from_here < warp_size)
    counts.missing_lanes += warp_size - threads_from_here;
}

void Profiler::on_access(const Access& access) {
  if (access.is_implicit || access.site.lanes == 0 || access.size == 0 ||
      passes_arguments(access)) {
    return;
  }
  line_of(access.site)
      .traffic[{access.space, access.kind, access.size}]
      .add(access, arrays_);
}

void Profiler::on_branch(const Site& site, LaneMask taken) {
  if (taken != 0 && taken != site.lanes)
    ++line_of(site).flow.divergent_branches;
}

Line& Profiler::line_of(const Site& site) {
  const GridInfo* grid = site.warp->block->grid;
  const SourcePlace* place = site.user_place();
  const void* key = place;
  if (place == nullptr && can_be_a_cause(*site.instruction))
    key = site.instruction;
  if (grid != last_.grid || key != last_.key) {
    RunningGrid& running = running_grids_.at(grid);
    Line*& line = running.lines[key];
    if (line == nullptr) line = &find_line(*running.kernel, place, site);
    last_ = {grid, key, line};
  }
  return *last_.line;
}

}  // namespace warpsim::profile
