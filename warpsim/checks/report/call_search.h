// Finds in source text what the binary does not say: the host's calls, if it
// has no line table, and a `return` that the compiler has merged away. It reads
// tokens, and knows nothing of macros or types.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "machine/lanes.h"

namespace warpsim::checks {

using machine::Dim3;

struct CallQuery {
  std::string callee;  ///< A runtime function, or a kernel's short name.
  std::string caller;  ///< The short name of the host function, if known.
  struct Shape {
    Dim3 grid, block;
  };
  std::optional<Shape> launch;  ///< Given for a <<<>>> launch.
};

struct CallMatch {
  std::uint32_t line = 0;
  bool in_caller = false;
  bool error_is_read = false;  ///< By the statement that follows.
};

/// The calls in `source`, without launches whose literal shape is another.
std::vector<CallMatch> search_calls(std::string_view source,
                                    const CallQuery& query);

/// Whether the statement on `line` is in a block that ends with an early
/// return.
bool early_return_follows(std::string_view source, std::uint32_t line);

}  // namespace warpsim::checks
