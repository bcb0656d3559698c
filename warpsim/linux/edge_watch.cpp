#include "linux/edge_watch.h"

#include <algorithm>
#include <utility>

#include "api/addresses.h"
#include "linux/page_watch.h"

namespace warpsim::on_linux {

void EdgeWatch::watch(std::span<const checks::Range> ranges) {
  copies_.clear();
  const auto copy = [this](std::uint64_t begin, std::uint64_t end) {
    if (begin < end)
      copies_.emplace_back(
          begin, std::string(api::pointer_to<char>(begin), end - begin));
  };
  for (const checks::Range range : ranges) {
    const checks::Range pages = PageWatch::whole_pages(range);
    copy(range.begin, std::min(pages.begin, range.end));
    copy(std::max(pages.begin, pages.end), range.end);
  }
}

std::vector<checks::HostAccess> EdgeWatch::take_accesses() {
  std::vector<checks::HostAccess> stores;
  for (const auto& [begin, bytes] : std::exchange(copies_, {})) {
    for (std::uint64_t at = begin; const char byte : bytes) {
      if (*api::pointer_to<char>(at) != byte)
        stores.push_back({{at, at + 1}, true});
      ++at;
    }
  }
  return stores;
}

}  // namespace warpsim::on_linux
