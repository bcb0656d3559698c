// Keeps ptxas's answers between runs, as a driver keeps the code it compiles.
// The cache is only a saving: if it cannot be read or written, ptxas runs
// again.
#pragma once

#include <filesystem>
#include <optional>

#include "linux/binary/fatbin.h"
#include "linux/binary/resources.h"

namespace warpsim::on_linux {

class CachedResources {
 public:
  CachedResources(const Image& ptx, int architecture,
                  const std::string& kernel);

  std::optional<Resources> read() const;
  void write(const Resources& resources) const;

 private:
  std::filesystem::path file_;  // Empty if there is no cache.
};

}  // namespace warpsim::on_linux
