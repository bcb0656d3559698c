// A profile's two forms. docs/profiles.rst describes both.
#pragma once

#include <string>

#include "profile/record.h"
#include "report/world.h"

namespace warpsim::profile {

inline constexpr int format_version = 1;

std::string text_of(const Record& record, report::World& world);
std::string json_of(const Record& record, report::World& world);

}  // namespace warpsim::profile
