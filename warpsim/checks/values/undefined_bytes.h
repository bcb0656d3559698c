// Which bytes of an address space hold no defined value, and why.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "checks/page_table.h"

namespace warpsim::checks {

/// Any other value numbers the load or shuffle from which the value came.
using Cause = std::uint16_t;
constexpr Cause defined = 0;
constexpr Cause never_written = 1;

struct ByteState {
  Cause cause = defined;
  std::uint8_t defined_bits = 0;  ///< Those that are so in spite of `cause`.
};

class UndefinedBytes {
 public:
  /// Marks a range as never written, at no cost until it is touched.
  void allocate(std::uint64_t begin, std::uint64_t end);
  void release(std::uint64_t begin, std::uint64_t end);

  void fill(std::uint64_t begin, std::uint64_t end, Cause cause);
  bool is_defined(std::uint64_t begin, std::uint64_t end);
  bool is_all_defined() const {
    return undefined_count_ == 0 && allocated_.empty();
  }
  /// Whether the whole page of `address` is.
  bool page_is_defined(std::uint64_t address) {
    return page(address).undefined == 0;
  }
  ByteState at(std::uint64_t address);
  void set(std::uint64_t address, ByteState state);
  /// Whether any byte is defined in part.
  bool has_defined_bits() const { return has_defined_bits_; }

  /// Calls `visit(begin, end, cause)` for each run of bytes with one cause.
  template <typename Visit>
  void for_each_run(std::uint64_t begin, std::uint64_t end,
                    const Visit& visit) {
    for_each_page(begin, end, [&](std::uint64_t from, std::uint64_t to) {
      const Page& here = page(from);
      while (from < to) {
        const Cause cause = here.at(from);
        std::uint64_t stop = here.causes.empty() ? to : from + 1;
        while (stop < to && here.at(stop) == cause) ++stop;
        visit(from, stop, cause);
        from = stop;
      }
    });
  }

 private:
  /// It has a cause for each byte only while they differ.
  struct Page {
    std::vector<Cause> causes;
    Cause uniform = defined;
    std::uint16_t undefined = 0;
    std::vector<std::uint8_t> defined_bits = {};  // Empty if all are 0.

    Cause at(std::uint64_t address) const {
      return causes.empty() ? uniform : causes[address % page_size];
    }
    void fill(std::uint64_t begin, std::uint64_t end, Cause cause);
  };

  Page& page(std::uint64_t address) {
    Page* found = pages_.find(address);
    return found != nullptr ? *found : first_touch(address);
  }
  void fill(Page& page, std::uint64_t begin, std::uint64_t end, Cause cause) {
    undefined_count_ -= page.undefined;
    page.fill(begin, end, cause);
    undefined_count_ += page.undefined;
  }
  Page& first_touch(std::uint64_t address);

  PageTable<Page> pages_;
  std::uint64_t undefined_count_ = 0;  // In the pages that have been touched.
  bool has_defined_bits_ = false;
  std::map<std::uint64_t, std::uint64_t> allocated_;  // Begin, by end.
};

}  // namespace warpsim::checks
