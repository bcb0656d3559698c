#pragma once

#include <set>
#include <string>
#include <string_view>

namespace warpsim::on_linux {

// The PTX with the bodies of all other functions, and the debugger's tables,
// emptied. ptxas takes seconds to read the whole of a module that uses CUB.
std::string ptx_excerpt(std::string_view ptx,
                        const std::set<std::string_view>& functions);

}  // namespace warpsim::on_linux
