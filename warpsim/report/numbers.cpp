#include "report/numbers.h"

#include <cmath>

namespace warpsim::report {

std::string grouped(std::uint64_t number) {
  std::string text = std::to_string(number);
  for (std::size_t end = text.size(); end > 3;) text.insert(end -= 3, ",");
  return text;
}

std::string quantity(std::uint64_t count, std::string_view noun) {
  return grouped(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

std::string average(std::uint64_t total, std::uint64_t count) {
  if (total % count == 0) return grouped(total / count);
  const std::uint64_t tenths =
      std::llround(10 * static_cast<double>(total) / count);
  return grouped(tenths / 10) + "." + std::to_string(tenths % 10);
}

std::string percent(double part, double whole) {
  if (part == 0) return "0%";
  const std::uint64_t tenths = std::llround(1000 * part / whole);
  return tenths == 0 ? "<0.1%" : average(tenths, 10) + "%";
}

std::string listed(const std::vector<std::string>& items) {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) text += i + 1 < items.size() ? ", " : " and ";
    text += items[i];
  }
  return text;
}

}  // namespace warpsim::report
