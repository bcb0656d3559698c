#pragma once

#include <string>
#include <string_view>

namespace warpsim::api {

// For an entry point that has no definition here.
std::string why_unsupported(std::string_view entry_point);

}  // namespace warpsim::api
