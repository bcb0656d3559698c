#include "checks/races/shadow.h"

namespace warpsim::checks::races {

void Plane::split(unsigned log2) {
  std::vector<Stamp> finer(page_size >> log2);
  if (newest != 0) {
    for (std::size_t i = 0; i < finer.size(); ++i) {
      finer[i] = stamps[i >> (granule_log2 - log2)];
    }
  }
  stamps = std::move(finer);
  granule_log2 = log2;
}

}  // namespace warpsim::checks::races
