// What the page calls, and what the program's start-up code does, besides CUDA.
#include <csignal>
#include <nlohmann/json.hpp>

#include "api/entry.h"
#include "command/command_line.h"
#include "runtime/messages.h"
#include "web/imports.h"
#include "web/page.h"
#include "web/registration.h"

#define EXPORT(name) extern "C" [[clang::export_name(#name)]]

namespace warpsim::web {
namespace {

constexpr std::uint64_t null_reach = 4096;

void guarded(const std::function<void()>& work) {
  try {
    work();
  } catch (const std::exception& error) {
    Page::get().stop(error.what());
  }
}

[[noreturn]] void crash(int signal, const std::string& why) {
  Page& page = Page::get();
  page.print("");
  say(page.world(), why);
  page.end(128 + signal, true);
}

void refuse_address(std::uint64_t address) {
  const std::vector frames =
      Page::get().world().frames(Page::get().world().capture({}));
  const std::string code = frames.empty()
                               ? "host code"
                               : "host code at " + frames[0].file + ":" +
                                     std::to_string(frames[0].line);
  if (!Memory::is_device_address(address))
    crash(SIGSEGV,
          code + " followed a null or wild pointer, or overflowed its stack.");
  crash(SIGSEGV,
        code +
            " touched device memory, which crashes beside a real GPU too.\n"
            "Copy the data with cudaMemcpy, or allocate it with "
            "cudaMallocManaged.");
}

}  // namespace

// {"flags": [...], "files": {PATH: TEXT}, "ptx": [...], "links": BOOLEAN}
EXPORT(warpsim_start) void start(const char* request) {
  const auto json = nlohmann::json::parse(request);
  std::vector<std::string> words{"warpsim"};
  words.insert(words.end(), json["flags"].begin(), json["flags"].end());
  words.emplace_back("program");
  std::vector<char*> argv;
  for (std::string& word : words) argv.push_back(word.data());
  try {
    const command::CommandLine line =
        command::parse_command_line(static_cast<int>(argv.size()), argv.data());
    if (!line.summary.empty() || !line.lines.empty())
      throw std::runtime_error("the page has neither --summary nor --lines");
    if (line.program.size() > 1)
      throw std::runtime_error("'" + line.program[0] +
                               "' is not one of warpsim's flags");
    Page::start(line.settings, json["files"].get<Files>());
  } catch (const std::exception& error) {
    PageWorld world({});
    say(world, error.what());
    page_end(command::exit_cannot_go_on);
  }
  set_device_code(json["ptx"].get<std::vector<std::string>>(),
                  json["links"].get<bool>());
}

EXPORT(warpsim_before_main)
void before_main(void (*flush)(), HostWatch::Bounds* bounds) {
  Page::get().flush_program_output = flush;
  Page::get().watch().share(*bounds);
  api::enter({}, initialise_managed_variables);
}

// For an address within the bounds, or one that the host cannot have.
EXPORT(warpsim_touch)
void touch(std::uintptr_t address, std::size_t size, bool writes) {
  if (address < null_reach || address > INT32_MAX) refuse_address(address);
  if (Page::get().watch().on_access({address, std::uint64_t{address} + size},
                                    writes))
    guarded([] { Page::get().run_neglected_work(1 << 8); });
}

EXPORT(warpsim_idle) void idle() {
  guarded([] { Page::get().run_neglected_work(1 << 14); });
}

EXPORT(warpsim_exit) void exit_with(int status) {
  guarded([=] { Page::get().end(status & 0xFF, false); });
}

EXPORT(warpsim_crash) void crash_with(int signal, const char* why) {
  crash(signal, why);
}

}  // namespace warpsim::web
