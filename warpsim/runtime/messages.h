// warpsim's own words, on stderr.
#pragma once

#include <string>

#include "runtime/system.h"

namespace warpsim::runtime {

// Starts each line with "warpsim: ", to tell it from the program's.
void say(report::World& world, const std::string& text);

// What went wrong, where the threads stand and, if there is one, the way out.
std::string describe(report::World& world, const Fault& fault);

}  // namespace warpsim::runtime
