// Large numbers, ratios and lists as a report spells them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace warpsim::report {

/// "4,096"
std::string grouped(std::uint64_t number);
/// "1 byte", "4,096 bytes"
std::string quantity(std::uint64_t count, std::string_view noun);
/// "4", "4.5", "5.0": a whole number only if it is exactly that.
std::string average(std::uint64_t total, std::uint64_t count);
/// "50%", "12.5%", "<0.1%"; "0%" of nothing.
std::string percent(double part, double whole);
/// "a", "a and b", "a, b and c"
std::string listed(const std::vector<std::string>& items);

}  // namespace warpsim::report
