#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <unordered_map>

namespace warpsim::checks {

constexpr unsigned page_log2 = 12;
constexpr std::uint64_t page_size = std::uint64_t{1} << page_log2;

/// Calls `visit(begin, end)` for each part of a range that lies in one page.
template <typename Visit>
void for_each_page(std::uint64_t begin, std::uint64_t end, const Visit& visit) {
  while (begin < end) {
    const std::uint64_t stop = std::min(end, (begin | (page_size - 1)) + 1);
    visit(begin, stop);
    begin = stop;
  }
}

/// A checker's notes on an address space, made page by page on first touch.
template <typename Page>
class PageTable {
 public:
  PageTable() = default;
  PageTable(const PageTable&) = delete;  // The cache points into the map.
  PageTable& operator=(const PageTable&) = delete;

  /// The page that holds `address`.
  Page& at(std::uint64_t address) {
    const std::uint64_t number = address >> page_log2;
    Cached& cached = cache_[slot_of(number)];
    if (cached.page == nullptr || cached.number != number) {
      cached = {number, &pages_[number]};
    }
    return *cached.page;
  }

  /// The same, or null if it has not been touched.
  Page* find(std::uint64_t address) {
    const std::uint64_t number = address >> page_log2;
    Cached& cached = cache_[slot_of(number)];
    if (cached.page != nullptr && cached.number == number) return cached.page;
    const auto found = pages_.find(number);
    if (found == pages_.end()) return nullptr;
    cached = {number, &found->second};
    return cached.page;
  }

  /// Forgets the page that holds `address`.
  void erase(std::uint64_t address) {
    cache_[slot_of(address >> page_log2)] = {};
    pages_.erase(address >> page_log2);
  }

  template <typename Visit>
  void for_each(const Visit& visit) {
    for (auto& [number, page] : pages_) visit(page);
  }

 private:
  struct Cached {
    std::uint64_t number = 0;
    Page* page = nullptr;
  };

  // Hashed, since arrays walked in step tend to be a power of two apart.
  static std::size_t slot_of(std::uint64_t number) {
    return number * 0x9E3779B97F4A7C15U >> 58;
  }

  std::unordered_map<std::uint64_t, Page> pages_;
  std::array<Cached, 64> cache_{};
};

}  // namespace warpsim::checks
