#pragma once

#include <string_view>

namespace warpsim::on_linux {

[[noreturn]] void stop_unsupported(std::string_view entry_point);

}  // namespace warpsim::on_linux
