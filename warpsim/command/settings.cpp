#include "command/settings.h"

#include <fstream>
#include <nlohmann/json.hpp>

namespace warpsim::command {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Settings, device, device_count, budget,
                                   check, check_json, check_nan,
                                   no_suppressions, schedule, seed, trace,
                                   trace_kernel, trace_block, trace_warp,
                                   trace_counts_only, profile, profile_json,
                                   at_most, at_least, notes_lines, journal)

devices::Profile Settings::load_profile() const {
  if (!device.ends_with(".json")) return devices::built_in_profile(device);
  std::ifstream file(device);
  std::string text(devices::max_profile_bytes + 1, '\0');
  file.read(text.data(), static_cast<std::streamsize>(text.size()));
  if (!file.is_open() || file.bad()) {
    throw std::runtime_error("cannot read " + device);
  }
  text.resize(file.gcount());
  return devices::parse_profile(text, device);
}

std::string Settings::json() const { return nlohmann::json(*this).dump(); }

Settings Settings::from_json(std::string_view text) {
  return nlohmann::json::parse(text).get<Settings>();
}

}  // namespace warpsim::command
