#include "limits/blame.h"

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

#include "profile/causes.h"
#include "report/numbers.h"
#include "report/sources.h"

namespace warpsim::limits {
namespace {

using profile::Cause;
using profile::Finding;

constexpr std::size_t lines_named = 2;

// The worst first, each with only the causes of this count.
std::vector<Finding> suspects(const Count& count,
                              const profile::Record& record) {
  std::vector<Finding> all;
  for (const profile::KernelRecord& kernel : record.kernels) {
    for (Finding& line : profile::findings_in(kernel)) {
      if (line.place->file.empty() || line.counts.*count.by_line == 0) continue;
      std::erase_if(line.causes, [&](const Cause& cause) {
        return cause.count != count.cause;
      });
      line.waste = 0;
      for (const Cause& cause : line.causes) line.waste += cause.waste;
      all.push_back(std::move(line));
    }
  }
  std::ranges::stable_sort(all, std::greater(), [&](const Finding& line) {
    return std::pair(line.waste, line.counts.*count.by_line);
  });
  // Where nothing is wasted, the kernel just does too much of it.
  if (!all.empty() && all.front().waste > 0)
    std::erase_if(all, [](const Finding& line) { return line.waste == 0; });
  return all;
}

std::string share_of(const Finding& line, const Count& count) {
  std::string name(std::ranges::find(profile::named_counts, count.by_line,
                                     &profile::NamedCount::second)
                       ->first);
  std::ranges::replace(name, '_', ' ');
  return "Its " + name + ": " + report::grouped(line.counts.*count.by_line) +
         ".";
}

}  // namespace

std::string lines_to_blame(const Count& count, const profile::Record& record,
                           report::World& world) {
  if (count.by_line == nullptr) return "";
  report::Sources sources(world);
  std::set<profile::Place> named;  // A template's instances share their lines.
  std::string text;
  for (const Finding& line : suspects(count, record)) {
    const profile::Place& place = *line.place;
    if (named.size() == lines_named) break;
    if (!named.insert(place).second) continue;
    text += "  " + world.display_path(place.file) + ":" +
            std::to_string(place.line) + ": " +
            sources.line(place.file, place.line) + "\n";
    for (const Cause& cause : line.causes)
      text += "    " + cause.sentence + "\n";
    if (line.causes.empty()) text += "    " + share_of(line, count) + "\n";
  }
  return text;
}

}  // namespace warpsim::limits
