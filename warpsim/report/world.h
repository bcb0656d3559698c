// What a report needs from outside the simulator: files, and the host's code.
// The defaults are those of a world that has neither.
#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "machine/host_events.h"

namespace warpsim::report {

// The host program's call stack at a runtime call, or at a load or a store.
struct HostStack {
  std::string_view call;  // "cudaMemcpy"; empty for a load or a store.
  std::vector<const void*> return_addresses;

  auto operator<=>(const HostStack&) const = default;
};

struct HostFrame {
  std::string function;  // Mangled.
  std::string file;      // Empty unless the host code was built with -g.
  std::uint32_t line = 0;
};

class World {
 public:
  virtual ~World() = default;

  // The program's stderr.
  virtual void print_error(std::string_view text) = 0;

  // Empty if it cannot be read, or is larger than `most_bytes`.
  virtual std::string read_file(const std::string& /*path*/,
                                std::uint64_t /*most_bytes*/) {
    return {};
  }
  virtual std::string display_path(const std::string& path) { return path; }
  // Whether a source file is one of the toolkit's or of the system's.
  virtual bool is_library_header(const std::string& /*path*/) { return false; }
  // The files that the program's PTX names, and the CUDA files in a file's
  // folder.
  virtual std::vector<std::string> source_files() { return {}; }
  virtual std::vector<std::string> files_beside(const std::string& /*path*/) {
    return {};
  }

  // Whether the program has memory of its own there.
  virtual bool is_host_address(std::uint64_t /*address*/) { return false; }
  // Must be called while the program is in `call`.
  virtual HostStack capture(const machine::HostCall& call) {
    return {call.name, {call.return_address}};
  }
  // Innermost first, inlined calls included. It may be slow.
  virtual std::vector<HostFrame> frames(const HostStack& /*stack*/) {
    return {};
  }
};

}  // namespace warpsim::report
