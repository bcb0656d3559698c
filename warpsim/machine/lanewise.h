// Makes an instruction out of a function of one lane's values:
//
//   float fma_rn(float a, float b, float c) { return std::fma(a, b, c); }
//   void decode_fma(Decoder& decoder) { ... vectorised<fma_rn>(decoder); }
//
// The signature says what the operands are: the result is the destination and
// the parameters are the sources. bool is a predicate, and a half is its bits
// in a uint16_t. A last parameter of type Mode gets the value of set_mode().
#pragma once

#include <cstdint>
#include <type_traits>
#include <utility>

#include "machine/decoder.h"
#include "machine/simd.h"

namespace warpsim::machine {

struct Mode {
  std::uint32_t bits;
};

template <class T>
constexpr Type type_of() {
  if constexpr (std::is_same_v<T, bool>) {
    return Type::pred;
  } else if constexpr (std::is_floating_point_v<T>) {
    return sizeof(T) == 4 ? Type::f32 : Type::f64;
  } else {
    const Type bytes = std::is_signed_v<T> ? Type::s8 : Type::u8;
    return static_cast<Type>(static_cast<int>(bytes) +
                             std::countr_zero(sizeof(T)));
  }
}

// One source operand, indexed by lane.
template <class T>
struct Column {
  Column(const Registers& registers, const Instruction& instruction,
         std::size_t index)
      : lanes(registers.lanes<T>(instruction.operands[index])) {}
  T operator[](unsigned lane) const { return from_storage<T>(lanes[lane]); }
  const Storage<T>* lanes;
};

template <>
struct Column<bool> {
  Column(const Registers& registers, const Instruction& instruction,
         std::size_t index)
      : mask(registers.predicate(instruction.operands[index])) {}
  bool operator[](unsigned lane) const { return (mask & lane_bits[lane]) != 0; }
  LaneMask mask;
};

template <>
struct Column<Mode> {
  Column(const Registers& /*registers*/, const Instruction& instruction,
         std::size_t /*index*/)
      : mode{instruction.mode} {}
  Mode operator[](unsigned /*lane*/) const { return mode; }
  Mode mode;
};

// Sets out[lane] = value(lane) for the active lanes, without a branch a lane.
// It evaluates `value` for the other lanes too.
template <class Word, class Value>
[[gnu::always_inline]] inline void blend_lanes(Word* out, LaneMask active,
                                               Value value) {
  if (active == all_lanes) {
    WARPSIM_INDEPENDENT_LANES
    for (unsigned lane = 0; lane < warp_size; ++lane) out[lane] = value(lane);
    return;
  }
  WARPSIM_INDEPENDENT_LANES
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    const Word keep = (active & lane_bits[lane]) != 0 ? Word{0} : ~Word{0};
    out[lane] = (out[lane] & keep) | (value(lane) & ~keep);
  }
}

template <auto function, class = decltype(+function), class = void>
struct Lanewise;

template <auto function, class Result, class... Sources, bool no_throw>
struct Lanewise<function, Result (*)(Sources...) noexcept(no_throw)> {
  static void take_operands(Decoder& decoder) {
    decoder.destination(type_of<Result>());
    (take_source<Sources>(decoder), ...);
  }

  static void active_lanes(Registers& registers, const Instruction& instruction,
                           LaneMask active) {
    run<false>(registers, instruction, active,
               std::index_sequence_for<Sources...>{});
  }

  WARPSIM_WIDE static void whole_warp(Registers& registers,
                                      const Instruction& instruction,
                                      LaneMask active) {
    run<true>(registers, instruction, active,
              std::index_sequence_for<Sources...>{});
  }

 private:
  template <class T>
  static void take_source(Decoder& decoder) {
    if constexpr (!std::is_same_v<T, Mode>) decoder.source(type_of<T>());
  }

  template <bool whole, std::size_t... index>
  static void run(Registers& registers, const Instruction& instruction,
                  LaneMask active, std::index_sequence<index...> /*sources*/) {
    apply<whole>(registers, instruction.operands[0], active,
                 Column<Sources>(registers, instruction, index + 1)...);
  }

  template <bool whole>
  static void apply(Registers& registers, Operand destination, LaneMask active,
                    Column<Sources>... sources) {
    if constexpr (std::is_same_v<Result, bool>) {
      LaneMask result = 0;
      if constexpr (whole) {
        for (unsigned lane = 0; lane < warp_size; ++lane) {
          result |= lane_bits[lane] & -LaneMask{function(sources[lane]...)};
        }
      } else {
        for (const unsigned lane : EachLane(active)) {
          result |= LaneMask{function(sources[lane]...)} << lane;
        }
      }
      registers.set_predicate(destination, result, active);
    } else if constexpr (whole) {
      blend_lanes(registers.lanes<Result>(destination), active,
                  [=](unsigned lane) {
                    return to_storage(function(sources[lane]...));
                  });
    } else {
      Storage<Result>* out = registers.lanes<Result>(destination);
      for (const unsigned lane : EachLane(active)) {
        out[lane] = to_storage(function(sources[lane]...));
      }
    }
  }
};

// For rare or long functions: one small loop over the active lanes.
template <auto function>
void per_lane(Decoder& decoder) {
  Lanewise<function>::take_operands(decoder);
  decoder.set_handler(Lanewise<function>::active_lanes);
}

// For common, short functions. Inactive lanes are computed too and thrown away,
// so the function must be harmless on any bits.
template <auto function>
void vectorised(Decoder& decoder) {
  Lanewise<function>::take_operands(decoder);
  decoder.set_handler(use_wide_handlers() ? Lanewise<function>::whole_warp
                                          : Lanewise<function>::active_lanes);
}

}  // namespace warpsim::machine
