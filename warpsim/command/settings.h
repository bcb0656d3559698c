// The command's flags, and its exit statuses.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "devices/profile.h"

namespace warpsim::command {

inline constexpr int exit_fault = 86;
inline constexpr int exit_cannot_go_on = 87;
inline constexpr int exit_past_limit = 88;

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
  std::vector<std::string> at_most, at_least;  // each COUNT=N
  bool notes_lines = false;
  std::string journal;

  bool profiles() const { return profile || !profile_json.empty(); }
  bool has_limits() const { return !at_most.empty() || !at_least.empty(); }

  // The device that they name. Throws std::runtime_error.
  devices::Profile load_profile() const;

  std::string json() const;
  static Settings from_json(std::string_view text);
};

}  // namespace warpsim::command
