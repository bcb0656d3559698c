// Where in the CUDA source an instruction came from.
#pragma once

#include <cstdint>
#include <string_view>

namespace warpsim::machine {

struct SourcePlace {
  std::string_view file;  // As nvcc recorded it.
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  bool in_library = false;  // A header of the toolkit or of the system.
  const SourcePlace* inlined_at = nullptr;
};

}  // namespace warpsim::machine
