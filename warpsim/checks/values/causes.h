// Where each undefined value came from. It becomes a fault only when used.
#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "checks/context.h"
#include "checks/values/undefined_bytes.h"

namespace warpsim::checks {

enum class Use : std::uint8_t { branch, address, host };

/// Where the nearest defined bytes lie, for a load that meets unwritten ones.
enum class Neighbours : std::uint8_t { none, before, within };

class Causes {
 public:
  explicit Causes(Context& context) : context_(context) {}

  /// A lane loads from memory that was never written.
  Cause of_load(const Access& access, unsigned lane, Neighbours neighbours);
  /// A lane shuffles from one that does not take part.
  Cause of_shuffle(const Site& site, unsigned lane, unsigned source,
                   LaneMask members);

  /// `site` and `lane` say where, unless it is a copy to the host.
  void use(Cause cause, Use use, const Site* site = nullptr, unsigned lane = 0);
  /// Reports the uses so far, but for those that another fault explains: a read
  /// that races with the first write is a race, and no more.
  void report();

 private:
  struct Excuses {
    bool is_padding = false;  ///< Or spare bits: they may reach the host.
    /// Of a load from shared memory, for the suppressions.
    const Kernel* kernel = nullptr;
    const Instruction* load = nullptr;
  };
  struct Entry {
    Finding finding;
    Excuses excuses;
    bool used = false;
  };
  using Key =
      std::tuple<const Instruction*, const SourcePlace*, std::uint64_t, bool>;

  template <typename Describe>
  Cause intern(const Key& key, Excuses excuses, const Describe& describe);

  Context& context_;
  std::vector<Entry> entries_{never_written + 1};
  std::map<Key, Cause> causes_;
  std::vector<Cause> unreported_;
};

}  // namespace warpsim::checks
