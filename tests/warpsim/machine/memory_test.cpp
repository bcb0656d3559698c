// Accesses, faults, and what the machine refuses.
#include <catch2/catch_test_macros.hpp>
#include <cstring>
#include <random>
#include <stdexcept>

#include "../ptx/mangle.h"
#include "bench.h"
#include "machine/simd.h"
#include "ptx/parser.h"
#include "runtime/broadcast.h"

using namespace warpsim;
using namespace warpsim::machine;

namespace {

// Picks the handlers for CPUs with AVX2, or those for any CPU, while it lives.
class HandlerChoice {
 public:
  explicit HandlerChoice(bool wide) { use_wide_handlers() = usual_ && wide; }
  ~HandlerChoice() { use_wide_handlers() = usual_; }

 private:
  bool usual_ = use_wide_handlers();
};

// The word that each lane reads: near, but often not quite, a pattern that has
// a handler of its own.
Words pattern(std::mt19937& random) {
  Words indices(32);
  const unsigned step = random() % 3;
  for (unsigned lane = 0; lane < 32; ++lane) {
    indices[lane] = lane % 8 == 0 ? random() % 48 : indices[lane - 1] + step;
  }
  if (random() % 2 == 0) indices[random() % 32] = random() % 64;
  return indices;
}

struct Forgiving : runtime::Broadcast {
  bool on_invalid_access(const Access& access, FaultKind /*kind*/) override {
    lanes |= access.site.lanes;
    return true;
  }
  LaneMask lanes = 0;
};

}  // namespace

TEST_CASE("every pattern of addresses and lanes reads the right words") {
  std::mt19937 random(1);
  for (unsigned round = 0; round < 300; ++round) {
    const HandlerChoice choice(round % 4 != 0);
    const LaneMask lanes = round % 3 == 0 ? random() : all_lanes;
    const Words indices = pattern(random);
    Bench bench(192);  // Indices, a table, and three results for each lane.
    std::ranges::copy(indices, bench.data.begin());
    for (unsigned i = 32; i < 96; ++i) bench.data[i] = random();
    Words expected = bench.data;
    for (const unsigned lane : EachLane(lanes)) {
      for (const unsigned at : {96, 128, 160}) {
        expected[at + lane] = expected[32 + indices[lane]];
      }
    }
    CAPTURE(round);
    REQUIRE(bench.run(kernel_with(R"(
      .shared .align 4 .b8 cells[256];
      mov.u32 r0, cells; mad.lo.u32 r1, t, 4, r0;
      ld.global.u32 r2, [mine+128]; st.shared.u32 [r1], r2;
      ld.global.u32 r2, [mine+256]; st.shared.u32 [r1+128], r2;
      ld.global.u32 r3, [mine];
      mov.u32 r4, %lanemask_eq; and.b32 r4, r4, )" +
                                  std::to_string(lanes) + R"(;
      setp.ne.u32 p0, r4, 0;
      mad.wide.u32 d0, r3, 4, base; @p0 ld.global.u32 r5, [d0+128];
      mad.lo.u32 r1, r3, 4, r0; @p0 ld.shared.u32 r6, [r1];
      cvt.u64.u32 d1, r1; cvta.shared.u64 d1, d1; @p0 ld.u32 r7, [d1];
      st.u32 [mine+384], r5; st.u32 [mine+512], r6; st.u32 [mine+640], r7;)")) ==
            expected);
  }
}

TEST_CASE("of stores to one address, the one that an H200 keeps stays") {
  CHECK(Bench(4).run(kernel_with(R"(
    setp.ge.u32 p0, t, 8; @p0 st.u32 [base], t;
    cvt.u64.u32 d0, t; st.u64 [base+8], d0;)")) == Words{8, 0, 16, 0});
}

TEST_CASE("bad addresses are faults of the hardware's kinds") {
  const std::vector<std::pair<std::string, FaultKind>> cases{
      {"ld.global.u32 r0, [0];", FaultKind::illegal_address},
      {"ld.global.u32 r0, [mine+4];", FaultKind::illegal_address},
      {"st.u32 [mine-4], 0;", FaultKind::illegal_address},
      {"ld.u32 r0, [base+0x100000000];", FaultKind::illegal_address},
      {"ld.u32 r0, [mine+2];", FaultKind::misaligned_address},
      {"ld.v2.u32 {r0, r1}, [base+4];", FaultKind::misaligned_address},
      {"st.shared.u32 [0xfffffffc], 0;", FaultKind::illegal_address},
      {"ld.local.u32 r0, [4096];", FaultKind::illegal_address},
      {"ld.param.u32 r0, [data+8];", FaultKind::illegal_address},
      {".local .u32 a; cvta.local.u64 d0, a; atom.add.u32 r0, [d0], 1;",
       FaultKind::invalid_address_space},
      {"call base, (), shape;", FaultKind::invalid_pc},
      {"bar.sync 16;", FaultKind::illegal_instruction},
      {"trap;", FaultKind::trap}};
  for (const bool wide : {false, true}) {
    const HandlerChoice choice(wide);
    Bench bench(32);
    for (const auto& [body, kind] : cases) {
      CAPTURE(body, wide);
      CHECK(bench.fault_of(kernel_with(body)).kind == kind);
    }
  }
}

TEST_CASE("a fault names the access and the thread") {
  const Fault fault =
      Bench(70).fault_of(kernel_with("st.global.u32 [mine], 1;"), 64, 2);
  CHECK(fault.message == "4-byte write to global address 0x100000118");
  CHECK(fault.threads[0].first_block.x == 1);
  CHECK(fault.threads[0].first_thread.x == 6);
}

TEST_CASE("an observer can let a run go on past a bad address") {
  Forgiving observer;
  Bench bench(32, {}, &observer);
  std::ranges::fill(bench.data, 7);
  bench.run(kernel_with("ld.u32 r0, [mine+8]; st.u32 [mine], r0;"));
  CHECK(observer.lanes == 0xc0000000);
  CHECK(bench.data[29] == 7);
  CHECK(bench.data[30] == 0);
}

TEST_CASE("cp.async copies only when its group is waited for") {
  Bench bench(4);
  bench.data[0] = 5;
  bench.data[1] = 6;
  CHECK(bench.run(kernel_with(R"(
    .shared .align 8 .b8 cells[8];
    cp.async.ca.shared.global [cells], [base], 4; cp.async.commit_group;
    cp.async.ca.shared.global [cells+4], [base+4], 4; cp.async.commit_group;
    cp.async.wait_group 1; ld.shared.u64 d0, [cells];
    cp.async.wait_group 0; ld.shared.u64 d1, [cells];
    st.global.v2.u64 [base], {d0, d1};)"),
                  1) == Words{5, 0, 5, 6});
}

TEST_CASE("malloc gives null when the heap is full, and reuses what is freed") {
  Bench bench(4);
  bench.machine.set_heap_size(1000);
  bench.run(kernel_with(R"(
    .param .b64 size, first, second;
    st.param.b64 [size], 600;
    call (first), malloc, (size); call (second), malloc, (size);
    ld.param.b64 d0, [second]; st.u64 [base], d0;
    call free, (first); call (second), malloc, (size);
    ld.param.b64 d0, [second]; st.u64 [base+8], d0;)"),
            1);
  CHECK(bench.data[1] == 0);
  CHECK(bench.data[3] != 0);
}

TEST_CASE("an aligned allocation is aligned") {
  Bench bench(64);
  bench.run(kernel_with(R"(
    .param .b64 size, alignment, address;
    st.param.b64 [size], 20; st.param.b64 [alignment], 256;
    call (address), __cuda_syscall_aligned_malloc, (size, alignment);
    ld.param.u32 r0, [address]; st.u32 [mine], r0;)"));
  for (unsigned lane = 0; lane < 32; ++lane)
    CHECK(bench.data[lane] == 256 * lane);
}

TEST_CASE("a variadic function gets all its arguments") {
  CHECK(Bench(2).run(kernel_with(R"(
    .param .b32 result;
    .param .align 8 .b8 list[400];
    st.param.b32 [list+396], t; call (result), last, (list);
    ld.param.b32 r0, [result]; st.u32 [mine], r0;)",
                                 R"(
    .func (.param .b32 result) last(.param .align 8 .b8 rest[]) {
      .local .b32 own;
      .reg .b64 at;
      .reg .b32 value;
      st.local.b32 [own], 9; mov.u64 at, rest; ld.local.b32 value, [at+396];
      add.u32 value, value, 5; st.param.b32 [result], value;
    })"),
                     2) == Words{5, 6});
}

TEST_CASE("printf follows CUDA's conversions") {
  const std::string format = "%-4d|%*lld|%.2f|%hx|%zu|%%|%s";
  std::string bytes;
  for (const char c : format) bytes += std::to_string(c) + ", ";
  Bench bench(1);
  bench.run(kernel_with(R"(
    .local .align 8 .b8 list[40];
    .param .b64 first, second;
    st.local.v2.b32 [list], {-7, 14}; st.local.b64 [list+8], 1 << 40;
    st.local.f64 [list+16], 0.126; st.local.b32 [list+24], 0x12345;
    st.local.b64 [list+32], 0;
    st.param.b64 [first], text; cvta.local.u64 d0, list;
    st.param.b64 [second], d0; call vprintf, (first, second);)",
                        ".global .b8 text[] = {" + bytes + "0};"),
            1);
  CHECK(bench.printed == "-7  | 1099511627776|0.13|2345|%zu|%|(null)");
}

TEST_CASE("what is not supported is named, but only if it runs") {
  const auto refusal = [](const std::string& body) {
    const Fault fault = Bench(32).fault_of(kernel_with(body));
    CHECK(fault.kind == FaultKind::unsupported);
    return fault.message;
  };
  CHECK(refusal("tex.1d.v4.s32.s32 \t{r0, r1, r2, r3}, [d0, {t}];") ==
        "the instruction 'tex.1d.v4.s32.s32 {r0, r1, r2, r3}, [d0, {t}]' is "
        "not supported");
  CHECK(refusal("ld.global.eventually.u32 r0, [base];")
            .ends_with("the modifier .eventually is not supported here"));
  CHECK(refusal("mov.u32 r0, %pm0;").ends_with("'%pm0' is not defined"));
  CHECK(refusal("add.u64 r0, r1, r2;").ends_with("'r0' cannot hold a .u64"));
  CHECK(refusal("call _Z5childv;").ends_with("has no PTX for child()"));
  CHECK(Bench(1).run(kernel_with("st.u32 [base], 1; ret; wmma.load r0;")) ==
        Words{1});
}

TEST_CASE("mangled PTX that parses runs or faults, and never crashes") {
  std::string sample(sample_ptx);
  sample.replace(sample.find("kernel("), 6, "k");
  MachineOptions options;
  options.budget = 20'000;
  // Odd lanes add twice their neighbour's index.
  CHECK(Bench(2, options).run(sample, 40) == Words{0, 760});

  unsigned faults = 0;
  for (unsigned seed = 0; seed < 5000; ++seed) {
    CAPTURE(seed);
    Bench bench(64, options);
    try {
      bench.start(mangled(sample, seed), 40);
    } catch (const ptx::SyntaxError&) {
      continue;
    } catch (const std::out_of_range&) {
      continue;  // The bench itself refused.
    }
    faults += bench.finish() ? 1 : 0;
  }
  CHECK(faults > 100);
}
