#include "limits/limit.h"

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "report/numbers.h"

namespace warpsim::limits {
namespace {

// Not strtod, which follows whatever locale the program has set.
std::optional<double> decimal(std::string_view text) {
  constexpr std::size_t longest = 18;
  double digits = 0, divisor = 1;
  bool is_fraction = false;
  if (text.empty() || text == "." || text.size() > longest) return {};
  for (const char c : text) {
    if (c == '.' && !is_fraction) {
      is_fraction = true;
      continue;
    }
    if (c < '0' || c > '9') return {};
    digits = 10 * digits + (c - '0');
    if (is_fraction) divisor *= 10;
  }
  return digits / divisor;
}

std::string known_counts() {
  std::vector<std::string> names;
  for (const Count& count : all_counts()) names.emplace_back(count.name);
  return report::listed(names);
}

}  // namespace

Limit parse_limit(Bound bound, std::string_view text) {
  const std::size_t equals = text.find('=');
  const std::optional<double> amount =
      equals == text.npos ? std::nullopt : decimal(text.substr(equals + 1));
  if (!amount) {
    throw std::invalid_argument("'" + std::string(text) +
                                "' is not a count and a number from 0 up, as "
                                "in sectors_per_request=4.5");
  }
  const std::string_view name = text.substr(0, equals);
  const auto count = std::ranges::find(all_counts(), name, &Count::name);
  if (count == all_counts().end()) {
    throw std::invalid_argument("unknown count '" + std::string(name) +
                                "'; there are " + known_counts());
  }
  return {&*count, bound, *amount};
}

}  // namespace warpsim::limits
