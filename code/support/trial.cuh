#pragma once

#include <cmath>
#include <cstdarg>
#include <cstddef>
#include <cstdio>
#include <type_traits>
#include <vector>

namespace support {

/// One input that a grader tries. Every complaint begins by describing it.
class Trial {
 public:
  /// Describes the input as `printf` would: `Trial("%d values", n)`.
  [[gnu::format(printf, 2, 3)]] explicit Trial(const char* format, ...) {
    std::va_list values;
    va_start(values, format);
    std::vsnprintf(input_, sizeof input_, format, values);
    va_end(values);
  }

  /// Prints a complaint as `printf` would, and returns false.
  [[gnu::format(printf, 2, 3)]] bool fail(const char* format, ...) const {
    std::va_list values;
    va_start(values, format);
    std::printf("With %s: ", input_);
    std::vprintf(format, values);
    std::printf("\n");
    va_end(values);
    return false;
  }

  /// Whether the number called `what` is as wanted. If not, prints both.
  bool equals(const char* what, long long got, long long want) const {
    return got == want || fail("%s is %lld, expected %lld", what, got, want);
  }

  /// Whether every element of `got` is within `tolerance` of the one in `want`.
  /// If not, prints the first wrong one's index and both values.
  template <typename Got, typename Want>
  bool matches(const char* what, const std::vector<Got>& got,
               const std::vector<Want>& want, double tolerance = 0) const {
    std::size_t i = first_wrong(got, want, tolerance);
    return i == want.size() ||
           fail("%s[%zu] is %.*g, expected %.*g", what, i, digits<Got>,
                double(got.at(i)), digits<Got>, double(want[i]));
  }

  /// The same for matrices with `columns` columns, stored row after row.
  template <typename Got, typename Want>
  bool matches_rows(const char* what, const std::vector<Got>& got,
                    const std::vector<Want>& want, std::size_t columns) const {
    std::size_t i = first_wrong(got, want, 0);
    return i == want.size() ||
           fail("row %zu, column %zu of %s is %.*g, expected %.*g", i / columns,
                i % columns, what, digits<Got>, double(got.at(i)), digits<Got>,
                double(want[i]));
  }

 private:
  template <typename T>
  static constexpr int digits = std::is_same_v<T, float> ? 9 : 17;

  template <typename Got, typename Want>
  static std::size_t first_wrong(const std::vector<Got>& got,
                                 const std::vector<Want>& want,
                                 double tolerance) {
    std::size_t i = 0;
    // A NaN fails both comparisons.
    while (i < want.size() &&
           (got.at(i) == want[i] ||
            (tolerance > 0 && std::fabs(got[i] - want[i]) <= tolerance))) {
      ++i;
    }
    return i;
  }

  char input_[128];
};

}  // namespace support
