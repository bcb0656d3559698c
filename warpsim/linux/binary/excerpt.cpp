#include "linux/binary/excerpt.h"

#include <map>

#include "ptx/parser.h"

namespace warpsim::on_linux {

std::string ptx_excerpt(std::string_view ptx,
                        const std::set<std::string_view>& functions) {
  struct Cut {
    size_t size;
    std::string_view replacement;
  };
  std::map<size_t, Cut> cuts;  // By offset.
  for (const ptx::Function& function : ptx::parse_module(ptx).functions) {
    if (function.body.empty() || functions.contains(function.name)) continue;
    cuts[function.body.data() - ptx.data()] = {function.body.size(), "{trap;}"};
  }
  // Line information refers to the strings, so those stay.
  constexpr std::string_view section = ".section\t.debug_";
  for (size_t at = 0; (at = ptx.find(section, at)) != ptx.npos; ++at) {
    const size_t open = ptx.find('{', at), close = ptx.find('}', open);
    if (close != ptx.npos &&
        !ptx.substr(at + section.size()).starts_with("str")) {
      cuts[open] = {close + 1 - open, "{}"};
    }
  }

  std::string excerpt;
  size_t copied = 0;
  for (const auto& [offset, cut] : cuts) {
    if (offset < copied) continue;
    excerpt.append(ptx.substr(copied, offset - copied)).append(cut.replacement);
    copied = offset + cut.size;
  }
  return excerpt.append(ptx.substr(copied));
}

}  // namespace warpsim::on_linux
