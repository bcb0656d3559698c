// A result whose end no thread wrote, because the grid ended first.
#pragma once

#include <map>

#include "checks/context.h"

namespace warpsim::checks {

/// A buffer that is only partly filled is common, so the written part must end
/// just where the last thread of a grid wrote.
class TailNote {
 public:
  explicit TailNote(Context& context) : context_(context) {}

  void on_access(const Access& access) {
    if (access.kind == AccessKind::write && access.space == Space::global)
      on_store(access);
  }
  /// A copy to the host ends with bytes that were never written, from `begin`.
  void on_unwritten_tail(const Transfer& copy, std::uint64_t begin);
  void on_free(std::uint64_t address) { last_stores_.erase(address); }

 private:
  struct LastStore {
    std::uint64_t end = 0;
    OperationId launch = 0;
    std::string_view kernel;
    Dim3 grid, block;
  };

  void on_store(const Access& access);

  Context& context_;
  std::map<std::uint64_t, LastStore> last_stores_;  // By allocation.
  std::set<const HostStack*> noted_;
};

}  // namespace warpsim::checks
