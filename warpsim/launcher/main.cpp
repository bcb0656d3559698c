// The warpsim command: starts a program with our library in place of NVIDIA's.
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "command/command_line.h"
#include "launcher/child.h"
#include "linux/binary/file.h"
#include "linux/binary/inspect.h"
#include "linux/journal.h"

namespace warpsim::launcher {
namespace {

using namespace on_linux;
namespace fs = std::filesystem;

// The dynamic loader's exit status when a symbol is missing.
constexpr int loader_failed = 127;

std::string find_program(const std::string& name) {
  if (name.find('/') != std::string::npos) return name;
  std::string found = find_on_path(name);
  if (!found.empty()) return found;
  if (fs::is_regular_file(name)) return "./" + name;
  throw std::runtime_error("cannot run " + name +
                           ": no such program here or on the PATH");
}

void prepend(const char* variable, const std::string& value) {
  const char* before = std::getenv(variable);
  setenv(variable, (before && *before ? value + ":" + before : value).c_str(),
         1);
}

fs::path library_folder() {
  return fs::canonical("/proc/self/exe").parent_path().parent_path() /
         WARPSIM_LIBRARY_DIR;
}

// The library's soname is NVIDIA's, so once it is loaded the real one is not
// looked for. Its file name is not, so the program's RPATH cannot lead the
// search astray. LD_PRELOAD splits at spaces, so it gets no folder.
void preload_library(const Settings& settings) {
  const fs::path folder = library_folder();
  if (!fs::exists(folder / WARPSIM_LIBRARY)) {
    throw std::runtime_error((folder / WARPSIM_LIBRARY).string() +
                             " is missing. Keep bin/ and lib/ together.");
  }
  if (folder.string().find_first_of(":;") != std::string::npos) {
    throw std::runtime_error("the dynamic loader cannot search " +
                             folder.string() +
                             ". Move warpsim to a path without : or ;");
  }
  prepend("LD_LIBRARY_PATH", folder);
  prepend("LD_PRELOAD", WARPSIM_LIBRARY);
  if (settings.check) prepend("LD_PRELOAD", WARPSIM_FILE_CALLS);
#ifdef WARPSIM_SANITIZER_PRELOADS
  // ASan must come first. The program's leaks and crashes are its own.
  prepend("LD_PRELOAD", WARPSIM_SANITIZER_PRELOADS);
  prepend("ASAN_OPTIONS", "detect_leaks=0:handle_segv=0");
#endif
}

// Fails before the run rather than after it, and leaves no stale file.
void prepare_output(std::string& path) {
  if (path.empty()) return;
  if (!std::ofstream(path)) {
    throw std::system_error(errno, std::generic_category(),
                            "cannot write " + path);
  }
  path = fs::absolute(path);
}

Ending simulate(CommandLine& line) {
  Settings& settings = line.settings;

  if (settings.device.ends_with(".json")) {
    settings.device = fs::absolute(settings.device);
  }
  const std::string program = find_program(line.program[0]);
  require_simulable(program);
  prepare_output(settings.check_json);
  prepare_output(settings.trace);
  prepare_output(settings.profile_json);
  put_in_environment(settings);
  preload_library(settings);
  const Ending ending = run_child(program, line.program);
  if (ending.status == loader_failed) {
    require_known_calls(program, library_folder() / WARPSIM_LIBRARY);
  }
  return ending;
}

int run(int argc, char** argv) {
  CommandLine line = parse_command_line(argc, argv);
  const std::string device = line.settings.load_profile().name;
  const MemoryFile journal_file;
  line.settings.journal = journal_file.path();
  if (!line.summary.empty()) Journal().write_summary(line.summary, device);

  const Ending ending = simulate(line);
  const Journal journal = Journal::read(journal_file.path());
  if (!line.summary.empty()) journal.write_summary(line.summary, device);
  if (!line.lines.empty()) journal.append_lines(line.lines);
  // A program that failed of its own accord keeps its status.
  const bool failed = ending.status != 0 || ending.signal != 0;
  const bool is_overruled = journal.status == command::exit_past_limit
                                ? !failed
                                : journal.status != 0;
  if (is_overruled && ending.signal != SIGINT) return journal.status;
  if (ending.signal != 0) die_by(ending.signal);
  return ending.status;
}

}  // namespace
}  // namespace warpsim::launcher

int main(int argc, char** argv) {
  try {
    return warpsim::launcher::run(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "warpsim: %s\n", error.what());
    return warpsim::command::exit_cannot_go_on;
  }
}
