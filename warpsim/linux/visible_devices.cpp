#include "linux/visible_devices.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <numeric>
#include <sstream>

#include "api/uuid.h"

namespace warpsim::on_linux {
namespace {

// As nvidia-smi writes it, but for the hyphens.
std::string uuid_text(int device) {
  std::string text = "GPU";
  for (const unsigned char byte : api::uuid_of(device)) {
    std::array<char, 3> digits{};
    std::snprintf(digits.data(), digits.size(), "%02x", byte);
    text += digits.data();
  }
  return text;
}

// By its number, or by enough of its UUID to tell it apart; else -1.
int device_named(std::string name, int count) {
  int found = -1;
  if (!name.starts_with("GPU-")) {
    return std::istringstream(name) >> found && found < count ? found : -1;
  }
  std::erase(name, '-');
  for (int device = 0; device < count; ++device) {
    if (!uuid_text(device).starts_with(name)) continue;
    if (found >= 0) return -1;
    found = device;
  }
  return found;
}

}  // namespace

// As in CUDA, the list ends at the first name that fits no device.
std::vector<int> devices_named(const char* list, int count) {
  std::vector<int> devices(list ? 0 : count);
  std::iota(devices.begin(), devices.end(), 0);
  std::istringstream names(list ? list : "");
  for (std::string name; std::getline(names, name, ',');) {
    const int device = device_named(name, count);
    if (device < 0) break;
    if (std::ranges::count(devices, device) != 0) return {};
    devices.push_back(device);
  }
  return devices;
}

}  // namespace warpsim::on_linux
