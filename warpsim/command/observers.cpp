#include "command/observers.h"

#include "checks/checker.h"
#include "limits/meter.h"
#include "limits/verdict.h"
#include "profile/output.h"
#include "profile/profiler.h"
#include "trace/tracer.h"

namespace warpsim::command {
namespace {

trace::TraceOptions trace_options(const Settings& settings) {
  trace::TraceOptions options;
  options.kernel = settings.trace_kernel;
  if (settings.trace_block >= 0) options.block = settings.trace_block;
  if (settings.trace_warp >= 0) options.warp = settings.trace_warp;
  options.counts_only = settings.trace_counts_only;
  return options;
}

}  // namespace

runtime::Options options_for(const Settings& settings) {
  using machine::Schedule;
  runtime::Options options;
  options.device_count = settings.device_count;
  if (settings.schedule == "lockstep") options.schedule = Schedule::lockstep;
  if (settings.schedule == "independent")
    options.schedule = Schedule::independent;
  options.seed = settings.seed;
  if (settings.budget != 0) options.budget = settings.budget;
  options.reports_lines = settings.notes_lines;
  options.shows_residency = !settings.trace.empty() || settings.profiles();
  options.faults_are_reported = settings.check;
  return options;
}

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
  if (settings.profiles() || settings.has_limits())
    profiler_ = std::make_unique<profile::Profiler>(device);
  if (settings.has_limits()) meter_ = std::make_unique<limits::Meter>();
}

Observers::~Observers() = default;

std::vector<machine::Observer*> Observers::all() const {
  std::vector<machine::Observer*> all{checker_.get(), tracer_.get(),
                                      profiler_.get(), meter_.get()};
  std::erase(all, nullptr);
  return all;
}

int Observers::finish(const WriteFile& write_file, int program_status) {
  const bool found_fault = checker_ && checker_->finish();
  if (!settings_.check_json.empty())
    write_file(settings_.check_json, checker_->json());
  if (tracer_) {
    world_.print_error(tracer_->warning());
    write_file(settings_.trace, tracer_->json());
  }
  if (settings_.profile) {
    world_.print_error(profile::text_of(profiler_->record(), world_));
  }
  if (!settings_.profile_json.empty()) {
    write_file(settings_.profile_json,
               profile::json_of(profiler_->record(), world_));
  }
  if (found_fault) return exit_fault;
  return meter_ && program_status == 0 && !meets_limits() ? exit_past_limit : 0;
}

bool Observers::meets_limits() {
  using limits::Bound;
  std::vector<limits::Limit> all;
  all.reserve(settings_.at_most.size() + settings_.at_least.size());
  for (const std::string& text : settings_.at_most)
    all.push_back(parse_limit(Bound::at_most, text));
  for (const std::string& text : settings_.at_least)
    all.push_back(parse_limit(Bound::at_least, text));
  const limits::Verdict verdict =
      judge(all, meter_->totals(), profiler_->record(), world_);
  world_.print_error(verdict.text);
  return verdict.passed;
}

}  // namespace warpsim::command
