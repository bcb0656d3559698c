// What passes between the warpsim command and the processes that it starts.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "command/settings.h"

namespace warpsim::on_linux {

using namespace command;

// The command's flags reach the library through the environment, so that child
// processes inherit them; paths are therefore absolute.
void put_in_environment(const Settings& settings);
// Empty in a process that warpsim did not start.
std::optional<Settings> settings_from_environment();

// The way back: every process appends to one file, which the command reads
// at the end. So a fault counts even if a script or a crash hides the status.
struct Journal {
  std::vector<std::string> kernels;  // each once, in order of first launch
  int status = 0;                    // exit_fault, exit_cannot_go_on or 0
  std::map<std::string, std::set<uint32_t>> lines;  // that ran, by file

  static void note_kernel(const std::string& path, const std::string& name);
  static void note_line(const std::string& path, std::string_view file,
                        uint32_t line);
  static void note_status(const std::string& path, int status);
  static Journal read(const std::string& path);

  void write_summary(const std::string& path, const std::string& device) const;
  void append_lines(const std::string& path) const;
};

}  // namespace warpsim::on_linux
