// What passes between the warpsim command and the processes that it starts.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "devices/profile.h"

namespace warpsim::on_linux {

inline constexpr int exit_fault = 86;
inline constexpr int exit_cannot_go_on = 87;

// The command's flags. They reach the library through the environment, so
// that child processes inherit them; paths are therefore absolute.
struct Settings {
  std::string device = "h100";
  int device_count = 1;
  uint64_t budget = 0;  // 0: the machine's default
  bool check = false;
  std::string check_json;
  bool check_nan = false;
  bool no_suppressions = false;
  std::string schedule;  // empty: lanes keep together where they can
  uint64_t seed = 0;
  std::string trace;
  std::string trace_kernel;
  int64_t trace_block = -1;
  int64_t trace_warp = -1;
  bool trace_counts_only = false;
  bool profile = false;
  std::string profile_json;
  bool notes_lines = false;
  std::string journal;

  bool profiles() const { return profile || !profile_json.empty(); }

  // The device that they name. Throws std::runtime_error.
  devices::Profile load_profile() const;

  void put_in_environment() const;
  // Empty in a process that warpsim did not start.
  static std::optional<Settings> from_environment();
};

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
