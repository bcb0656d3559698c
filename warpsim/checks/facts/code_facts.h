// What the checks work out about each instruction, once, from what the decoder
// says that it reads, writes and means.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "machine/events.h"

namespace warpsim::checks {

using namespace machine;

/// What an address derives from, if that is certain: a shared or a local array,
/// or else a parameter of its function.
struct AddressOrigin {
  const Symbol* array = nullptr;
  int parameter = -1;
};

struct InstructionFacts {
  bool result_is_used = false;
  /// A load whose value a compare-and-swap will verify.
  bool seeds_compare_and_swap = false;
  /// An access, or a call, that a loop repeats until its result changes.
  bool awaits = false;
  /// A load of one of several pieces of an object, which is only stored again.
  bool copies_a_piece = false;
  /// A load of a word that is put back with some of its bits set.
  bool updates_a_field = false;
  /// A load of the address of a function that is then called.
  bool feeds_a_call = false;
  /// A shuffle, or a call of one, whose mask comes from __activemask(), which
  /// has no other use.
  bool trusts_active_mask = false;
  AddressOrigin origin;                  ///< Of its address.
  std::vector<AddressOrigin> arguments;  ///< Of a call.
  /// Free for the race checker: its number for this instruction, or 0.
  std::uint32_t race_site = 0;
};

struct FunctionFacts {
  std::vector<InstructionFacts> instructions;
  std::deque<Symbol> local_arrays;
};

class CodeFacts {
 public:
  InstructionFacts& of(const Site& site) {
    if (!holds(recent_code_, site.instruction)) load(site);
    return recent_facts_[site.instruction - recent_code_.data()];
  }
  /// Whether the access awaits, itself or through the calls that led to it.
  bool awaits(const Site& site);
  /// The array that the access means, through any calls; its address is whole.
  std::optional<Symbol> array_of(const Site& site);

 private:
  static bool holds(std::span<const Instruction> code,
                    const Instruction* instruction) {
    return std::less_equal()(code.data(), instruction) &&
           std::less()(instruction, code.data() + code.size());
  }
  void load(const Site& site);

  std::unordered_map<const Function*, FunctionFacts> facts_;
  std::span<const Instruction> recent_code_;
  InstructionFacts* recent_facts_ = nullptr;
};

}  // namespace warpsim::checks
