// A call that allocates again and again, and whose memory is never freed.
#pragma once

#include <map>
#include <unordered_map>

#include "checks/context.h"

namespace warpsim::checks {

/// Memory that is left to the end of the program does no harm, so a call must
/// have leaked in several *rounds*, with a kernel launched between each two.
class LeakNote {
 public:
  explicit LeakNote(Context& context) : context_(context) {}

  void on_launch() { ++round_; }
  void on_allocate(const AllocationInfo& allocation);
  void on_heap_allocate(const Site& site, std::uint64_t address,
                        std::uint64_t size);
  void on_free(std::uint64_t address) { live_.erase(address); }
  void on_program_end();

 private:
  /// A call by the host, or else malloc at a place in a kernel.
  using Caller = std::pair<const HostStack*, const SourcePlace*>;
  struct Live {
    Caller caller;
    std::uint64_t round, size;
  };

  Context& context_;
  std::uint64_t round_ = 0;
  std::unordered_map<std::uint64_t, Live> live_;
  std::map<const HostStack*, std::uint64_t> call_counts_;
};

}  // namespace warpsim::checks
