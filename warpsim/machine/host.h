// What the machine needs from the world, since it makes no system calls itself.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "machine/address_space.h"
#include "machine/kernel.h"

namespace warpsim::machine {

struct Site;

struct MemoryRequest {
  enum class Purpose : std::uint8_t {
    variable,  // `symbol` has its name and space, and says if it is managed.
    heap,      // For malloc in kernels; the machine divides it up.
    grid_workspace,  // For grid-wide barriers.
  };
  Purpose purpose = Purpose::variable;
  std::uint64_t size = 0;
  std::uint64_t alignment = 256;
  Symbol symbol;
};

struct PrintfCall {
  std::string text;  // Already formatted.
  std::string format;
  unsigned argument_count = 0;
  std::size_t argument_bytes = 0;  // With padding, without strings' contents.
  std::size_t string_bytes = 0;    // Of %s arguments, terminators included.
};

class Host {
 public:
  virtual ~Host() = default;

  // Zeroed memory that the host has also mapped into the machine's address
  // space. It must last as long as the machine.
  virtual Region allocate(const MemoryRequest& request) = 0;

  // One thread's printf.
  virtual void print(const Site& site, const PrintfCall& call) = 0;

  // Whether a source file is one of the toolkit's or of the system's.
  virtual bool is_library_header(const std::string&) { return false; }

  // A warp has come to code from this place, perhaps not for the first time.
  virtual void reached(const SourcePlace&) {}

  // Calls work(0) to work(worker_count() - 1), at once if it can, and returns
  // when all have. `work` does not throw. No result depends on the count.
  virtual unsigned worker_count() const { return 1; }
  virtual void run_workers(const std::function<void(unsigned)>& work) {
    work(0);
  }
};

}  // namespace warpsim::machine
