#include "command/command_line.h"

#include <CLI/CLI.hpp>
#include <cstdlib>

#include "devices/profile.h"
#include "limits/limit.h"

namespace warpsim::command {
namespace {

void add_machine_flags(CLI::App& app, Settings& settings) {
  app.add_option("--device", settings.device,
                 devices::built_in_profile_names() + " or FILE.json")
      ->capture_default_str();
  app.add_option("--device-count", settings.device_count,
                 "How many such devices there are")
      ->check(CLI::Range(1, devices::max_devices));
  app.add_option("--budget", settings.budget,
                 "Stop a kernel after this many warp instructions")
      ->check(CLI::Range(int64_t{1}, INT64_MAX).description(""));
  app.add_option("--schedule", settings.schedule,
                 "How the lanes of a warp take turns")
      ->check(CLI::IsMember({"lockstep", "independent"}));
  app.add_option("--seed", settings.seed, "Pick one of the allowed orders")
      ->check(CLI::Range(int64_t{0}, INT64_MAX).description(""));
}

void add_observer_flags(CLI::App& app, Settings& settings) {
  app.add_flag("--check", settings.check,
               "Report races, bad accesses and other faults");
  app.add_option("--check-json", settings.check_json,
                 "Check, and also write the reports as JSON")
      ->type_name("FILE");
  app.add_flag("--check-nan", settings.check_nan,
               "Check, and also name the lines that make a NaN or an infinity");
  app.add_flag("--no-suppressions", settings.no_suppressions,
               "Check, and also report what NVIDIA's libraries do on purpose");
  auto* trace =
      app.add_option("--trace", settings.trace, "Write what every warp did")
          ->type_name("FILE");
  app.add_option("--trace-kernel", settings.trace_kernel,
                 "Trace only this kernel")
      ->needs(trace);
  app.add_option("--trace-block", settings.trace_block, "Trace only this block")
      ->check(CLI::Range(int64_t{0}, INT64_MAX).description(""))
      ->needs(trace);
  app.add_option("--trace-warp", settings.trace_warp,
                 "Trace only this warp of a block")
      ->check(CLI::Range(0, 31))
      ->needs(trace);
  app.add_flag("--trace-counts-only", settings.trace_counts_only,
               "Trace the totals but no single access")
      ->needs(trace);
  app.add_flag("--profile", settings.profile,
               "Print each kernel's occupancy and its most wasteful lines");
  app.add_option("--profile-json", settings.profile_json,
                 "Write the profile, with every line, as JSON")
      ->type_name("FILE");
}

std::string fault_in_limit(const std::string& text) {
  try {
    limits::parse_limit(limits::Bound::at_most, text);
    return "";
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
}

void add_limit_flags(CLI::App& app, Settings& settings) {
  for (CLI::Option* flag :
       {app.add_option("--at-most", settings.at_most,
                       "Fail if a count, over the whole run, exceeds N"),
        app.add_option("--at-least", settings.at_least,
                       "Fail if a count falls short of N")}) {
    flag->type_name("COUNT=N")->allow_extra_args(false)->check(fault_in_limit);
  }
}

}  // namespace

CommandLine parse_command_line(int argc, char** argv) {
  CommandLine line;
  CLI::App app("Runs a program built by `nvcc -cudart shared` on the CPU.",
               "warpsim");
  app.set_version_flag("--version", "warpsim " WARPSIM_VERSION);
  app.footer(
      "Exits with the program's status, with 86 if a check found a fault, "
      "with 87 if warpsim could not go on, or with 88 if a limit was missed.");
  add_machine_flags(app, line.settings);
  add_observer_flags(app, line.settings);
  add_limit_flags(app, line.settings);
  app.add_option("--summary", line.summary,
                 "Write the names of the kernels launched as JSON")
      ->type_name("FILE");
  app.add_option("--lines", line.lines,
                 "Append the source lines that kernels ran, as a line of JSON")
      ->type_name("FILE");
  app.usage("Usage: warpsim [OPTIONS] PROGRAM [ARGS]");
  app.prefix_command();
  try {
    app.parse(argc, argv);
    line.program = app.remaining();
    if (!line.program.empty() && line.program[0] == "--") {
      line.program.erase(line.program.begin());
    } else if (!line.program.empty() && line.program[0].starts_with('-')) {
      throw CLI::ExtrasError({line.program[0]});
    }
    if (line.program.empty()) throw CLI::RequiredError("PROGRAM");
  } catch (const CLI::ParseError& error) {
    std::exit(app.exit(error) == 0 ? 0 : exit_cannot_go_on);
  }
  line.settings.check |= !line.settings.check_json.empty() ||
                         line.settings.check_nan ||
                         line.settings.no_suppressions;
  line.settings.notes_lines = !line.lines.empty();
  return line;
}

}  // namespace warpsim::command
