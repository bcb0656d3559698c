#include "hash.h"

#include <iomanip>
#include <sstream>

namespace conform {

Hash& Hash::add(std::string_view text) {
  constexpr std::uint64_t prime = 0x100000001b3;
  for (const unsigned char byte : text) state_ = (state_ ^ byte) * prime;
  state_ = (state_ ^ '\n') * prime;
  return *this;
}

std::string Hash::hex() const {
  std::ostringstream text;
  text << std::hex << std::setw(16) << std::setfill('0') << state_;
  return text.str();
}

}  // namespace conform
