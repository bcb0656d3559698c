#include "runtime/device.h"

#include <algorithm>
#include <stdexcept>

#include "machine/names.h"
#include "runtime/errors.h"
#include "runtime/messages.h"

namespace warpsim::runtime {
namespace {

constexpr uint32_t assumed_registers = 32;

// As an H100 reports and rounds them.
constexpr size_t least_heap = 4 << 20, heap_unit = 64 << 10;
constexpr size_t max_stack = 512 << 10, stack_unit = 16;
const std::map<Limit, size_t> default_limits = {
    {Limit::stack_size, 1024},       {Limit::heap_size, 8 << 20},
    {Limit::pending_launches, 2048}, {Limit::l2_fetch, 64},
    {Limit::l2_persisting, 9830400},
};

MachineOptions machine_options(int index, const Platform& platform) {
  const Options& wanted = platform.options;
  MachineOptions options;
  options.device = index;
  options.sm_order = platform.profile.sm_order;
  options.clock_khz = platform.profile[attribute::ClockRate];
  options.schedule = wanted.schedule;
  options.seed = wanted.seed;
  options.budget = wanted.budget;
  options.reports_places = wanted.reports_lines;
  return options;
}

[[noreturn]] void refuse_without_ptx(const Entity& entity) {
  throw std::runtime_error(
      "the program holds no PTX for " + demangled(entity.name) +
      ". Rebuild its file with -arch=compute_80, or add -gencode "
      "arch=compute_80,code=compute_80.");
}

bool observes_placement(const Kernel& kernel) {
  return std::ranges::any_of(kernel.functions, [](const auto& entry) {
    return std::ranges::any_of(
        entry.second.infos, [](const InstructionInfo& info) {
          return info.meaning.trait == Trait::reads_placement;
        });
  });
}

// The decoder keeps a row for each word that is live at once. ptxas uses more
// registers than that, to expand instructions and to load ahead.
uint32_t registers_at_most(const Kernel& kernel) {
  uint32_t live = 0;
  for (const auto& [pointer, function] : kernel.functions) {
    live += function.register_rows;
  }
  return 2 * live + 24;
}

}  // namespace

uint64_t LoadedKernel::thread_bound() const {
  const auto volume = [](const std::array<uint32_t, 3>& size) {
    return uint64_t{size[0]} * std::max(size[1], 1U) * std::max(size[2], 1U);
  };
  return std::max(volume(code->syntax->max_threads),
                  volume(code->syntax->required_threads));
}

Device::Device(int index, Platform& platform)
    : pool(&platform.memory.default_pool(index)),
      index_(index),
      platform_(platform),
      machine_(machine_options(index, platform), *this,
               platform.is_observed ? &platform.observer : nullptr),
      printf_buffer_(platform.profile.rules.printf_fifo_size,
                     platform.profile.rules.printf_record_size),
      limits_(default_limits) {
  platform.memory.attach(index, machine_.memory());
  machine_.set_heap_size(limits_[Limit::heap_size]);
}

const std::vector<Module*>& Device::modules(const Entity& entity) {
  std::vector<Module*>& modules = modules_[entity.binary];
  if (modules.empty()) {
    loading_ = entity.binary;
    modules = machine_.load_linked(
        entity.binary->ptx(platform_.profile.architecture()));
    discarded_initialisers_.clear();
  }
  if (modules.empty()) refuse_without_ptx(entity);
  return modules;
}

LoadedKernel& Device::kernel(const Entity& entity) {
  LoadedKernel& kernel = kernels_[&entity];
  if (kernel.code) return kernel;
  kernel.entity = &entity;
  for (Module* module : modules(entity)) {
    kernel.module = module;
    kernel.code = module->kernel(entity.name);
    if (kernel.code) break;
  }
  if (!kernel.code) refuse_without_ptx(entity);
  const KernelSettings defaults{
      int64_t{platform_.profile[attribute::MaxSharedMemoryPerBlock]} -
      kernel.code->static_shared_bytes};
  kernel.settings =
      &platform_.kernel_settings.try_emplace({&entity, index_}, defaults)
           .first->second;
  kernel.observes_placement = observes_placement(*kernel.code);
  kernel.registers_at_most = registers_at_most(*kernel.code);
  return kernel;
}

const Resources& Device::resources(LoadedKernel& kernel) {
  if (kernel.resources) return *kernel.resources;
  const Entity& entity = *kernel.entity;
  std::optional<Resources> found =
      entity.binary->resources(*kernel.code, platform_.profile.architecture());
  if (!found) {
    say(platform_.system.world(),
        "assuming that " + demangled(entity.name) + " uses " +
            std::to_string(assumed_registers) +
            " registers a thread: " + entity.binary->why_no_resources());
    found = {assumed_registers, kernel.code->local_bytes};
    kernel.registers_are_assumed = true;
  }
  // A compiler for an older card would have spilled the rest.
  found->registers = std::min<int64_t>(
      found->registers, platform_.profile.rules.max_registers_per_thread);
  return kernel.resources.emplace(*found);
}

const Symbol* Device::variable(const Entity& entity) {
  for (const Module* module : modules(entity)) {
    if (const Symbol* found = module->variable(entity.name)) return found;
  }
  return nullptr;
}

size_t Device::limit(Limit limit) const {
  if (limit == Limit::printf_buffer) {
    require(printf_buffer_.capacity() > 0, Error::UnsupportedLimit);
    return printf_buffer_.capacity();
  }
  require(limit != Limit::launch_depth, Error::UnsupportedLimit);
  require(limits_.contains(limit));
  return limits_.at(limit);
}

void Device::set_limit(Limit limit, size_t value) {
  this->limit(limit);
  if (limit == Limit::stack_size) {
    require(value <= max_stack);
    value = round_up(value, stack_unit);
  } else if (limit == Limit::heap_size) {
    require(!heap_in_use_);
    require(value <= platform_.memory.free_bytes(index_),
            Error::MemoryAllocation);
    value = round_up(std::max(value, least_heap), heap_unit);
    machine_.set_heap_size(value);
  } else if (limit == Limit::printf_buffer) {
    require(!printf_in_use_);
    require(value <= platform_.memory.free_bytes(index_),
            Error::MemoryAllocation);
    printf_buffer_.resize(value);
  }
  limits_[limit] = value;
}

void Device::note_launch(const LoadedKernel& kernel) {
  if (!kernel.code->calls_printf) return;
  if (printf_buffer_.capacity() == 0) {
    throw std::runtime_error(
        demangled(kernel.entity->name) + " calls printf, which the " +
        platform_.profile.name + " did not have. Choose another --device.");
  }
  printf_in_use_ = true;
}

Region Device::allocate(const MemoryRequest& request) {
  heap_in_use_ |= request.purpose == MemoryRequest::Purpose::heap;
  AllocationInfo info;
  info.size = std::max<uint64_t>(request.size, 1);
  info.kind = request.purpose == MemoryRequest::Purpose::variable
                  ? MemoryKind::variable
                  : MemoryKind::internal;
  info.device = index_;
  info.name = request.symbol.name;
  info.host_accessible = request.symbol.is_managed;

  // All devices share one __managed__ variable; only the first initialises it.
  const std::pair key(loading_, std::string(info.name));
  if (info.host_accessible && platform_.managed_variables.contains(key)) {
    return {platform_.managed_variables[key], info.size,
            discarded_initialisers_.emplace_back(info.size).data()};
  }
  if (info.host_accessible) info.address = loading_->home_of(info.name);
  const Allocation& allocation =
      info.address != 0
          ? platform_.memory.register_host(info, false)
          : platform_.memory.allocate(info, nullptr,
                                      request.symbol.space == Space::constant);
  const uint64_t address = allocation.info.address;
  if (info.host_accessible) platform_.managed_variables[key] = address;
  return {address, info.size, allocation.bytes_at(address)};
}

void Device::print(const Site& site, const PrintfCall& call) {
  printf_buffer_.add(site, call);
}

bool Device::is_library_header(const std::string& path) {
  return platform_.system.world().is_library_header(path);
}

void Device::reached(const SourcePlace& place) {
  if (lines_reached_.emplace(place.file, place.line).second) {
    platform_.system.on_line_reached(place.file, place.line);
  }
}

unsigned Device::worker_count() const {
  return platform_.system.worker_count();
}

void Device::run_workers(const std::function<void(unsigned)>& work) {
  platform_.system.run_workers(work);
}

}  // namespace warpsim::runtime
