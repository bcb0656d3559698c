#include "checks/notes/nans.h"

#include <algorithm>

namespace warpsim::checks {
namespace {

using Role = RegisterUse::Role;

enum class Class : std::uint8_t { finite, infinity, nan };

Class class_of(std::uint64_t bits, unsigned exponent_bits,
               unsigned fraction_bits) {
  const std::uint64_t all_ones = (std::uint64_t{1} << exponent_bits) - 1;
  if ((bits >> fraction_bits & all_ones) != all_ones) return Class::finite;
  return bits << (64 - fraction_bits) == 0 ? Class::infinity : Class::nan;
}

Class class_of(std::uint64_t bits, Type type) {
  switch (type) {
    case Type::f16:
      return class_of(bits, 5, 10);
    case Type::bf16:
      return class_of(bits, 8, 7);
    case Type::f16x2:
      return std::max(class_of(bits, Type::f16),
                      class_of(bits >> 16, Type::f16));
    case Type::bf16x2:
      return std::max(class_of(bits, Type::bf16),
                      class_of(bits >> 16, Type::bf16));
    case Type::f64:
      return class_of(bits, 11, 52);
    default:
      return class_of(bits, 8, 23);
  }
}

bool computes(const Meaning& meaning) {
  return meaning.flow != Dataflow::copies && meaning.flow != Dataflow::accesses;
}

/// With -G a maths function is called, and branches to the literal that it
/// gives.
bool is_literal_of_library(const Site& site) {
  const InstructionInfo& info = *site.instruction->info;
  return info.meaning.flow == Dataflow::copies &&
         site.frame->caller != nullptr && info.place == nullptr &&
         info.registers.size() == 2 &&
         info.registers[1].value == RegisterUse::literal;
}

bool is_same_line(const SourcePlace* a, const SourcePlace* b) {
  return a == nullptr || b == nullptr ||
         (a->line == b->line && a->file == b->file);
}

}  // namespace

void NanNote::on_block_start(const BlockInfo& block) {
  blocks_.start(block).assign(warps_in(block.grid->block), {});
}

void NanNote::follow(const Site& site, const RegisterUse& source,
                     WarpState& warp) {
  const auto held = warp.registers.find({site.frame->slot, source.number});
  if (held == warp.registers.end()) return;
  const Meaning& meaning = site.instruction->info->meaning;
  const bool is_store = meaning.flow == Dataflow::accesses;
  for (const unsigned lane : EachLane(site.lanes)) {
    const Made& made = held->second[lane];
    if (made.by == nullptr ||
        site.frame->registers.bits(source.operand, lane) != made.bits)
      continue;
    has_made_ |= lane_bit(lane);
    made_[lane] = made;
    if (is_store && meaning.space == Space::local) {
      warp.in_local.resize(warp_size);
      warp.in_local[lane] = made;
    } else if (is_store ||
               (computes(meaning) && meaning.flow != Dataflow::selects &&
                !is_same_line(site.user_place(), made.place))) {
      note(site, lane, made);
    }
  }
}

void NanNote::before_instruction(const Site& site) {
  const InstructionInfo& info = *site.instruction->info;
  has_finite_ = has_infinity_ = has_nan_ = has_made_ = 0;
  for (const RegisterUse& use : info.registers) {
    if (use.role != Role::source || use.operand.width == Width::predicate)
      continue;
    follow(site, use, blocks_[site][site.warp->index]);
    if (!computes(info.meaning) || !is_float(info.meaning.source_type))
      continue;
    for (const unsigned lane : EachLane(site.lanes)) {
      const Class kind = class_of(site.frame->registers.bits(use.operand, lane),
                                  info.meaning.source_type);
      if (kind == Class::finite) {
        has_finite_ |= lane_bit(lane);
      } else if (use.value != RegisterUse::literal) {
        (kind == Class::nan ? has_nan_ : has_infinity_) |= lane_bit(lane);
      }
    }
  }
}

void NanNote::after_instruction(const Site& site) {
  const Meaning& meaning = site.instruction->info->meaning;
  const RegisterUse* result = first_with(site, Role::destination);
  WarpState& warp = blocks_[site][site.warp->index];
  const bool selects =
      meaning.flow == Dataflow::selects || is_literal_of_library(site);
  const bool is_arithmetic =
      (computes(meaning) || selects) && is_float(meaning.type);
  if (result == nullptr || (!is_arithmetic && warp.registers.empty())) return;
  if (result->operand.width == Width::predicate) {
    if (is_arithmetic) warp.last_comparison = site.user_place();
    return;
  }
  // A literal that a float's value chooses is a result, as in logf(0). One that
  // an index chooses is a mask.
  const bool may_make =
      !selects || (warp.last_comparison != nullptr &&
                   is_same_line(warp.last_comparison, site.user_place()));
  const std::pair key(site.frame->slot, result->number);
  const bool has_held = warp.registers.contains(key);
  for (const unsigned lane : EachLane(site.lanes)) {
    const std::uint64_t bits =
        site.frame->registers.bits(result->operand, lane);
    const Class kind =
        is_arithmetic ? class_of(bits, meaning.type) : Class::finite;
    const LaneMask passed_on =
        kind == Class::nan && !selects ? has_nan_ : has_nan_ | has_infinity_;
    Made made;
    if (has_lane(has_made_, lane)) {
      if (kind != Class::finite || bits == made_[lane].bits) made = made_[lane];
      if (kind == Class::nan && is_same_line(made.place, site.user_place()))
        made.is_nan = true;
    } else if (meaning.space == Space::local && !warp.in_local.empty() &&
               warp.in_local[lane].bits == bits) {
      made = warp.in_local[lane];
    } else if (kind != Class::finite && may_make &&
               !has_lane(passed_on, lane) &&
               (has_lane(has_finite_, lane) || selects ||
                !is_float(meaning.source_type))) {
      made = {site.instruction, site.user_place(), bits, kind == Class::nan};
    }
    made.bits = bits;
    if (has_held || made.by != nullptr) warp.registers[key][lane] = made;
  }
}

void NanNote::note(const Site& site, unsigned lane, const Made& made) {
  if (!noted_.emplace(made.by, made.place).second) return;
  Witness witness = witness_of("made", site, lane);
  witness.place = place_of(made.place, made.by->info->ptx_line);
  const std::string what = made.is_nan ? "a NaN" : "an infinity";
  context_.note({"nan",
                 what + " made from finite values",
                 {witness},
                 "This line turned ordinary numbers into " + what +
                     ", and the value went on to be used or stored.",
                 "Look for a division by zero, a root or logarithm of a number "
                 "out of range, or a result too "
                 "large for its type, as from exp."});
}

}  // namespace warpsim::checks
