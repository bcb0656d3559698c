#include "linux/observers.h"

#include <cstdio>
#include <fstream>
#include <stdexcept>

#include "checks/checker.h"
#include "profile/output.h"
#include "profile/profiler.h"
#include "trace/tracer.h"

namespace warpsim::on_linux {
namespace {

trace::TraceOptions trace_options(const Settings& settings) {
  trace::TraceOptions options;
  options.kernel = settings.trace_kernel;
  if (settings.trace_block >= 0) options.block = settings.trace_block;
  if (settings.trace_warp >= 0) options.warp = settings.trace_warp;
  options.counts_only = settings.trace_counts_only;
  return options;
}

void write_file(const std::string& path, const std::string& text) {
  if (!(std::ofstream(path) << text).flush())
    throw std::runtime_error("cannot write " + path);
}

}  // namespace

Observers::Observers(const Settings& settings, const devices::Profile& device,
                     report::World& world)
    : settings_(settings), world_(world) {
  if (settings.check) {
    checker_ = checks::make_checker({.finds_nans = settings.check_nan,
                                     .suppresses = !settings.no_suppressions},
                                    world);
  }
  if (!settings.trace.empty()) {
    tracer_ = std::make_unique<trace::Tracer>(
        trace_options(settings), device.name, device.sm_order.size());
  }
  if (settings.profiles())
    profiler_ = std::make_unique<profile::Profiler>(device);
}

Observers::~Observers() = default;

std::vector<machine::Observer*> Observers::all() const {
  std::vector<machine::Observer*> all{checker_.get(), tracer_.get(),
                                      profiler_.get()};
  std::erase(all, nullptr);
  return all;
}

bool Observers::finish() {
  const bool found_fault = checker_ && checker_->finish();
  if (!settings_.check_json.empty())
    write_file(settings_.check_json, checker_->json());
  if (tracer_) {
    world_.print_error(tracer_->warning());
    write_file(settings_.trace, tracer_->json());
  }
  if (settings_.profile) {
    // Where both go to one file, the program's output comes first. A thread
    // that holds the stream in a crash must not be waited for.
    if (ftrylockfile(stdout) == 0) {
      std::fflush(stdout);
      funlockfile(stdout);
    }
    world_.print_error(profile::text_of(profiler_->record(), world_));
  }
  if (!settings_.profile_json.empty()) {
    write_file(settings_.profile_json,
               profile::json_of(profiler_->record(), world_));
  }
  return found_fault;
}

}  // namespace warpsim::on_linux
