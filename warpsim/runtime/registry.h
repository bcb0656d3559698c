// What a program's start-up code tells the runtime: its device code, and which
// host addresses stand for its kernels and variables.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "devices/resources.h"
#include "machine/kernel.h"

namespace warpsim::runtime {

// One translation unit or, with -rdc, all that were linked together.
class Binary {
 public:
  virtual ~Binary() = default;

  // Of each unit that has any.
  virtual std::vector<std::string> ptx(int architecture) const = 0;
  // Empty if there is no native code to tell.
  virtual std::optional<devices::Resources> resources(
      const machine::Kernel& code, int architecture) const = 0;

  virtual std::string why_no_resources() const { return "there is no ptxas."; }
  // Where host code keeps a __managed__ variable, if it cannot be told where
  // the runtime does; otherwise 0.
  virtual std::uint64_t home_of(std::string_view /*variable*/) const {
    return 0;
  }

  bool is_unregistered = false;
};

struct Entity {
  const Binary* binary = nullptr;
  std::string name;  // As in the PTX.
};

struct Registry {
  using Entities = std::unordered_map<std::uint64_t, const Entity*>;

  std::vector<std::unique_ptr<Binary>> binaries;
  std::deque<Entity> storage;
  Entities kernels, variables;

  void add(Entities& entities, std::uint64_t host_address, const Binary& binary,
           const char* name);
  // Those that the line information names.
  std::vector<std::string> source_files(int architecture) const;
};

}  // namespace warpsim::runtime
