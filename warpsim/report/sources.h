// The reader's source files, read when a report first needs them.
#pragma once

#include <map>
#include <string>

#include "report/world.h"

namespace warpsim::report {

class Sources {
 public:
  /// A larger file is treated as unreadable.
  static constexpr std::uint64_t max_bytes = 16 << 20;

  explicit Sources(World& world) : world_(world) {}

  /// Empty if it cannot be read.
  const std::string& text(const std::string& file);
  /// The line without its indentation; empty if it cannot be read.
  std::string line(const std::string& file, std::uint32_t line);

 private:
  World& world_;
  std::map<std::string, std::string> texts_;
};

}  // namespace warpsim::report
