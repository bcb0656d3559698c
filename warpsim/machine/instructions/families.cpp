#include "machine/instructions/families.h"

#include <array>

namespace warpsim::machine {

std::span<const Family> machine_families() {
  static const std::array families{
      async_copy_family(), atomic_family(),     barrier_family(),
      call_family(),       collective_family(), control_family(),
      load_store_family(), mbarrier_family(),   move_family()};
  return families;
}

}  // namespace warpsim::machine
