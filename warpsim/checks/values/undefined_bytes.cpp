#include "checks/values/undefined_bytes.h"

#include <algorithm>

namespace warpsim::checks {
namespace {

unsigned count_undefined(const Cause* causes, std::size_t size) {
  constexpr std::size_t group = 16;  // A loop of fixed length vectorises.
  std::uint16_t count = 0;
  for (; size >= group; size -= group, causes += group) {
    for (std::size_t i = 0; i < group; ++i)
      count += causes[i] != defined ? 1 : 0;
  }
  for (std::size_t i = 0; i < size; ++i) count += causes[i] != defined ? 1 : 0;
  return count;
}

}  // namespace

void UndefinedBytes::Page::fill(std::uint64_t begin, std::uint64_t end,
                                Cause cause) {
  const std::size_t size = end - begin;
  if (size == page_size) {
    *this = {
        {}, cause, static_cast<std::uint16_t>(cause == defined ? 0 : size)};
    return;
  }
  if (!defined_bits.empty())
    std::fill_n(&defined_bits[begin % page_size], size, 0);
  if (causes.empty()) {
    if (cause == uniform) return;
    causes.assign(page_size, uniform);
  }
  Cause* first = &causes[begin % page_size];
  undefined += (cause == defined ? 0 : size) - count_undefined(first, size);
  // With a constant, the compiler calls memset.
  if (cause == defined) {
    std::fill_n(first, size, defined);
  } else {
    std::fill_n(first, size, cause);
  }
  if (undefined != 0) return;
  *this = {};
}

UndefinedBytes::Page& UndefinedBytes::first_touch(std::uint64_t address) {
  const std::uint64_t begin = address / page_size * page_size;
  const std::uint64_t end = begin + page_size;
  Page& page = pages_.at(address);
  for (auto range = allocated_.upper_bound(begin);
       range != allocated_.end() && range->second < end; ++range) {
    fill(page, std::max(begin, range->second), std::min(end, range->first),
         never_written);
  }
  return page;
}

void UndefinedBytes::allocate(std::uint64_t begin, std::uint64_t end) {
  if (begin == end) return;
  allocated_[end] = begin;
  for_each_page(begin, end, [&](std::uint64_t from, std::uint64_t to) {
    if (Page* page = pages_.find(from)) fill(*page, from, to, never_written);
  });
}

void UndefinedBytes::release(std::uint64_t begin, std::uint64_t end) {
  allocated_.erase(end);
  for_each_page(begin, end, [&](std::uint64_t from, std::uint64_t to) {
    Page* page = pages_.find(from);
    if (page == nullptr) return;
    fill(*page, from, to, defined);
    if (to - from == page_size) pages_.erase(from);
  });
}

void UndefinedBytes::fill(std::uint64_t begin, std::uint64_t end, Cause cause) {
  for_each_page(begin, end, [&](std::uint64_t from, std::uint64_t to) {
    fill(page(from), from, to, cause);
  });
}

ByteState UndefinedBytes::at(std::uint64_t address) {
  const Page& here = page(address);
  return {here.at(address), here.defined_bits.empty()
                                ? std::uint8_t{0}
                                : here.defined_bits[address % page_size]};
}

void UndefinedBytes::set(std::uint64_t address, ByteState state) {
  Page& here = page(address);
  fill(here, address, address + 1, state.cause);
  if (state.cause == defined || state.defined_bits == 0) return;
  has_defined_bits_ = true;
  here.defined_bits.resize(page_size);
  here.defined_bits[address % page_size] = state.defined_bits;
}

bool UndefinedBytes::is_defined(std::uint64_t begin, std::uint64_t end) {
  unsigned undefined = 0;
  for_each_page(begin, end, [&](std::uint64_t from, std::uint64_t to) {
    const Page& here = page(from);
    undefined |=
        here.causes.empty()
            ? here.undefined
            : count_undefined(&here.causes[from % page_size], to - from);
  });
  return undefined == 0;
}

}  // namespace warpsim::checks
