// Picks, at decoding time, a handler compiled for the CPU that we run on.
#pragma once

#include "machine/instruction.h"

#if defined(__x86_64__)
#define WARPSIM_WIDE [[gnu::target("avx2,fma,bmi,bmi2,popcnt"), gnu::flatten]]
#else
#define WARPSIM_WIDE [[gnu::flatten]]
#endif

// Lanes never depend on each other, though a destination may be a source.
// Under clang's assume_safety, prmt comes out wrong.
#if defined(__clang__)
#define WARPSIM_INDEPENDENT_LANES
#else
#define WARPSIM_INDEPENDENT_LANES _Pragma("GCC ivdep") _Pragma("GCC unroll 4")
#endif

namespace warpsim::machine {

// Whether functions marked WARPSIM_WIDE may run. Tests clear it to reach the
// handlers that older CPUs get.
bool& use_wide_handlers();

template <Handler handler>
WARPSIM_WIDE void wide(Registers& registers, const Instruction& instruction,
                       LaneMask active) {
  handler(registers, instruction, active);
}

template <Handler handler>
Handler widest() {
  return use_wide_handlers() ? wide<handler> : handler;
}

}  // namespace warpsim::machine
