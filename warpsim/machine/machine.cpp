#include "machine/machine.h"

#include <utility>

#include "machine/execution/scheduler.h"
#include "machine/simd.h"

namespace warpsim::machine {

bool& use_wide_handlers() {
#if defined(__x86_64__)
  static bool wide =
      __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
      __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
#else
  static bool wide = true;
#endif
  return wide;
}

Machine::Machine(MachineOptions options, Host& host, Observer* observer)
    : scheduler_(
          std::make_unique<Scheduler>(std::move(options), host, observer)) {}

Machine::~Machine() = default;

AddressSpace& Machine::memory() { return scheduler_->device().memory; }

Module& Machine::load(std::string ptx) {
  std::vector<std::string> texts;
  texts.push_back(std::move(ptx));
  return *load_linked(std::move(texts)).front();
}

std::vector<Module*> Machine::load_linked(std::vector<std::string> texts) {
  std::vector<Module*> loaded;
  for (std::string& text : texts) {
    modules_.push_back(
        std::make_unique<Module>(std::move(text), scheduler_->device().host,
                                 static_cast<std::uint32_t>(modules_.size())));
    loaded.push_back(modules_.back().get());
  }
  for (Module* module : loaded) module->link(loaded);
  return loaded;
}

void Machine::set_heap_size(std::uint64_t bytes) {
  scheduler_->device().heap.set_size(bytes);
}

void Machine::start(Launch launch) { scheduler_->start(std::move(launch)); }

bool Machine::busy() const { return scheduler_->busy(); }

Progress Machine::run(Time until) { return scheduler_->run(until); }

Time Machine::now() const { return scheduler_->now(); }

std::uint64_t Machine::instructions_executed() const {
  return scheduler_->steps();
}

std::vector<ThreadGroup> Machine::standing() const {
  return scheduler_->standing();
}

void Machine::abandon() { scheduler_->abandon(); }

}  // namespace warpsim::machine
