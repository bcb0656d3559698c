#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace conform {

// 64-bit FNV-1a over a sequence of texts. It guards against accidents only.
class Hash {
 public:
  Hash& add(std::string_view text);
  std::uint64_t value() const { return state_; }
  std::string hex() const;

 private:
  std::uint64_t state_ = 0xcbf29ce484222325;
};

}  // namespace conform
