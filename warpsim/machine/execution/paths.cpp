#include "machine/execution/paths.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace warpsim::machine {
namespace {

bool runs_before(const Path& a, const Path& b) {
  if (a.can_run() != b.can_run()) return a.can_run();
  return std::tie(a.turn, b.depth, a.rank) < std::tie(b.turn, a.depth, b.rank);
}

}  // namespace

bool Paths::others_can_run() const {
  return std::ranges::any_of(all().subspan(1), &Path::can_run);
}

bool Paths::all_are_spinning() const {
  return std::ranges::all_of(all(), [](const Path& path) {
    return path.is_spinning || !path.can_run();
  });
}

bool Paths::choose_among_many() {
  drop_empty_paths();
  Path& best = *std::ranges::min_element(all(), runs_before);
  if (!best.can_run()) return false;
  if (&best != &current()) std::swap(current(), best);
  join_current();
  return true;
}

bool Paths::choose_at_random(Random& random) {
  drop_empty_paths();
  if (!current().can_run() || random.one_in(2)) {
    const auto candidates = std::ranges::count_if(all(), &Path::can_run);
    if (candidates == 0) return false;
    std::uint64_t skipped = random.below(candidates);
    std::swap(current(), *std::ranges::find_if(all(), [&](const Path& path) {
                return path.can_run() && skipped-- == 0;
              }));
  }
  if (random.one_in(2)) join_current();
  // Parting gets rarer as the paths multiply, since each costs a whole warp.
  if (random.one_in(1 + count_ * count_)) {
    const LaneMask part =
        current().lanes & static_cast<LaneMask>(random.next());
    if (part != 0) split(part);
  }
  return true;
}

void Paths::drop_empty_paths() {
  for (std::size_t i = count_; i-- > 0 && count_ > 1;) {
    if (paths_[i].lanes == 0) paths_[i] = paths_[--count_];
  }
}

void Paths::join_current() {
  Path& joined = current();
  for (std::size_t i = count_ - 1; i > 0; --i) {
    const Path& other = paths_[i];
    if (other.next == joined.next && other.frame == joined.frame &&
        other.can_run()) {
      joined.lanes |= other.lanes;
      paths_[i] = paths_[--count_];
    }
  }
}

}  // namespace warpsim::machine
