// Names and numbers as a report spells them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "machine/lanes.h"

namespace warpsim::report {

using machine::Dim3;

/// The name as it stands in the source: no scope, template or parameter list.
std::string short_name(std::string_view mangled);

/// Whether the function is in a namespace of CUB, Thrust or libcu++.
bool is_library_function(std::string_view mangled);

/// "1 byte", "2 bytes"
std::string counted(std::uint64_t count, std::string_view noun);
/// "1st", "2nd", "11th"
std::string ordinal(unsigned number);
std::string hexadecimal(std::uint64_t number);
/// "5" if only x is used, else "(5, 2)" or "(5, 0, 1)".
std::string index_text(Dim3 index);
/// "40 x 40"
std::string extent_text(Dim3 extent);

}  // namespace warpsim::report
