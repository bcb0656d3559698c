// rand() as on Linux, so that a program gets the same numbers as it does there:
// each is the sum of those 3 and 31 before it, less its lowest bit.
#include <cstdint>

namespace {

class Generator {
 public:
  explicit Generator(unsigned seed) {
    auto value = static_cast<std::int32_t>(seed != 0 ? seed : 1);
    for (std::uint32_t& word : recent_) {
      word = value;
      value = static_cast<std::int32_t>(
          (value * std::int64_t{16807} % modulus + modulus) % modulus);
    }
    for (int i = 0; i < 10 * length; ++i) next();
  }

  int next() {
    const std::uint32_t sum = recent_[(at_ + 3) % length] += recent_[at_];
    at_ = (at_ + 1) % length;
    return static_cast<int>(sum >> 1);
  }

 private:
  static constexpr int length = 31, modulus = INT32_MAX;
  std::uint32_t recent_[length];
  int at_ = 0;
};

Generator& generator() {
  static Generator only(1);
  return only;
}

}  // namespace

// A program may define its own.
extern "C" {
[[gnu::weak]] int rand() { return generator().next(); }
[[gnu::weak]] long random() { return generator().next(); }
[[gnu::weak]] void srand(unsigned seed) { generator() = Generator(seed); }
[[gnu::weak]] void srandom(unsigned seed) { generator() = Generator(seed); }
}
