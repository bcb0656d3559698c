// Placement, logical time, progress between blocks, and the budget.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <numeric>
#include <set>

#include "bench.h"
#include "runtime/broadcast.h"

using namespace warpsim;
using namespace warpsim::machine;

namespace {

constexpr Time millisecond = 1'000'000;

MachineOptions three_sms() {
  MachineOptions options;
  options.sm_order = {4, 0, 2};
  options.budget = 1'000'000;
  return options;
}

std::string spin_for(Time duration) {
  return "mov.u64 d0, %globaltimer; add.u64 d0, d0, " +
         std::to_string(duration) +
         "; again: mov.u64 d1, %globaltimer; setp.lt.u64 p0, d1, d0;"
         "@p0 bra again;";
}

const std::string wait_for_flag =
    "spin: ld.volatile.u32 r0, [base]; setp.eq.u32 p0, r0, 0; @p0 bra spin;";

// Some hundreds of instructions, so that a grid is worth several cores.
const std::string work =
    "busy: add.u32 r9, r9, 1; setp.lt.u32 p3, r9, 100; @p3 bra busy;";

struct SlotCounter : runtime::Broadcast {
  void on_block_start(const BlockInfo& block, Time /*time*/) override {
    slots.insert(block.slot);
  }
  std::set<std::uint32_t> slots;
};

}  // namespace

TEST_CASE("blocks go to SMs in the device's order") {
  CHECK(Bench(5, three_sms())
            .run(kernel_with("mov.u32 r0, %smid; st.u32 [mine], r0;"), 1, 5) ==
        Words{4, 0, 2, 4, 0});
}

TEST_CASE("blocks come in waves") {
  const auto milliseconds = [](std::uint32_t blocks) {
    Bench bench(1, three_sms());
    bench.run(kernel_with(spin_for(10 * millisecond)), 64, blocks);
    return bench.machine.now() / millisecond;
  };
  CHECK(milliseconds(6) == 10);
  CHECK(milliseconds(7) == 20);
  CHECK(milliseconds(12) == 20);
}

TEST_CASE("a spin on the clock takes few instructions and barely overshoots") {
  Bench bench(1);
  bench.run(kernel_with(spin_for(2000 * millisecond)));
  CHECK(bench.machine.instructions_executed() < 5000);
  CHECK(bench.machine.now() >= 2000 * millisecond);
  CHECK(bench.machine.now() < 2020 * millisecond);
}

TEST_CASE("a block can wait for a later one only if both are resident") {
  const auto ptx = [](int signaller) {
    return kernel_with("setp.eq.u32 p1, b, " + std::to_string(signaller) +
                       "; @p1 st.volatile.u32 [base], 1;" + wait_for_flag);
  };
  CHECK(Bench(1, three_sms()).run(ptx(5), 64, 9) == Words{1});
  const Fault fault = Bench(1, three_sms()).fault_of(ptx(6), 64, 9);
  CHECK(fault.kind == FaultKind::out_of_budget);
  std::uint64_t standing = 0;
  for (const ThreadGroup& group : fault.threads) standing += group.count;
  CHECK(standing == 6 * 64);
}

TEST_CASE("a wait that counts its rounds in memory still lets others run") {
  CHECK(Bench(2).run(kernel_with(R"(
    setp.eq.u32 p1, i, 3; @p1 bra signal;
    spin: atom.add.u32 r0, [base], 2; and.b32 r0, r0, 1;
    setp.eq.u32 p0, r0, 0; @p0 bra spin; ret;
    signal: red.or.b32 [base], 1; st.u32 [base+4], 1;)"),
                     2, 2)[1] == 1);
}

TEST_CASE("concurrent grids make progress") {
  Bench bench(1);
  bench.start(kernel_with(wait_for_flag), 32);
  CHECK(bench.run(kernel_with("st.volatile.u32 [base], 1;")) == Words{1});
}

TEST_CASE("a waiting kernel stops at the time that the host asks for") {
  Bench bench(1);
  bench.start(kernel_with(wait_for_flag), 32);
  CHECK(bench.machine.run(millisecond).finished.empty());
  CHECK(bench.machine.now() == millisecond);
  bench.data[0] = 1;
  CHECK_FALSE(bench.finish());
}

TEST_CASE("the budget stops an endless kernel but not a long grid") {
  MachineOptions options;
  options.budget = 10'000;
  Bench bench(1, options);
  const Fault fault = bench.fault_of(kernel_with("forever: bra forever;"));
  CHECK(fault.kind == FaultKind::out_of_budget);
  CHECK(fault.threads.at(0).instruction == "bra forever");

  bench.run(kernel_with(work), 32, 1000);
  CHECK(bench.machine.instructions_executed() > 30 * options.budget);
}

TEST_CASE("a grid that never waits keeps one block in memory") {
  SlotCounter observer;
  Bench(1, three_sms(), &observer).run(kernel_with("bar.sync 0;"), 64, 1000);
  CHECK(observer.slots.size() == 1);
}

TEST_CASE("a seed chooses the order of blocks") {
  const auto order = [](std::uint64_t seed) {
    MachineOptions options = three_sms();
    options.seed = seed;
    return Bench(7, options)
        .run(kernel_with("atom.add.u32 r0, [base+24], 1; st.u32 [mine], r0;"),
             1, 6);
  };
  CHECK(order(0) == Words{0, 1, 2, 3, 4, 5, 6});
  CHECK(order(1) == order(1));
  CHECK(order(1) != order(2));
}

TEST_CASE("several cores give the result of one, races and faults included") {
  for (const std::string body : {
           "ld.u32 r0, [mine]; mul.lo.u32 r0, r0, 3; st.u32 [mine], r0;",
           "st.u32 [base], i;",
           "ld.u32 r0, [base]; mad.lo.u32 r0, r0, 3, b; st.u32 [base], r0;",
           "ld.u32 r0, [mine]; add.u32 r0, r0, 1; st.u32 [mine+256], r0;",
           "st.u8 [mine], 1; ld.u32 r0, [mine]; st.u32 [mine], r0;",
           "atom.exch.b32 r0, [base], i; st.u32 [mine+4], r0;",
           "mov.u32 r0, %clock; st.u32 [mine], r0;",
           "st.u32 [mine+4096], i;",
       }) {
    const auto outcome = [&](unsigned workers) {
      Bench bench(64 * 301, three_sms());
      bench.workers = workers;
      std::iota(bench.data.begin(), bench.data.end(), 1000);
      bench.start(kernel_with(work + body), 64, 300);
      const std::string fault = bench.finish().value_or(Fault{}).message;
      CHECK((bench.batches > 0) == (workers > 1));
      return std::tuple(bench.data, fault, bench.machine.now());
    };
    CAPTURE(body);
    CHECK((outcome(1) == outcome(3)));
  }
}
