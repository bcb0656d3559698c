// Divergence, reconvergence and the schedules.
#include <catch2/catch_test_macros.hpp>
#include <numeric>
#include <random>
#include <set>

#include "bench.h"

using namespace warpsim;
using namespace warpsim::machine;

namespace {

MachineOptions scheduled(Schedule schedule, std::uint64_t seed = 0) {
  MachineOptions options;
  options.schedule = schedule;
  options.seed = seed;
  options.budget = 1'000'000;
  return options;
}

const std::string store_active_mask =
    "activemask.b32 r9; st.global.u32 [mine], r9;";

// The last warp of a reduction over data[0..63], with `sync` between each read
// and write.
std::uint32_t last_warp_sum(const MachineOptions& options,
                            const std::string& sync) {
  std::string body;
  for (int stride = 32; stride > 0; stride /= 2) {
    body += "ld.volatile.u32 r0, [mine]; ld.volatile.u32 r1, [mine+4*" +
            std::to_string(stride) + "]; add.u32 r0, r0, r1;";
    body += sync;
    body += "st.volatile.u32 [mine], r0;";
    body += sync;
  }
  Bench bench(64, options);
  std::iota(bench.data.begin(), bench.data.end(), 1);
  return bench.run(kernel_with(body))[0];
}

// A random graph of blocks, laid out in no order, and the same walk on the
// host.
class Maze {
 public:
  explicit Maze(unsigned seed) {
    std::mt19937 random(seed);
    for (Room& room : rooms_) {
      for (unsigned* field : {&room.from, &room.to}) *field = random() % 6;
      for (unsigned& exit : room.exits) exit = random() % rooms_.size();
    }
  }

  std::string ptx() const {
    std::string body = "mov.u32 r0, t; add.u32 r9, t, 20;";
    for (std::size_t i = 0; i < rooms_.size(); ++i) {
      const Room& room = rooms_[i];
      const std::string to = "r" + std::to_string(room.to);
      body += "room" + std::to_string(i) + ": mad.lo.u32 r8, r" +
              std::to_string(room.from) + ", 2654435761, r9;";
      body += "mov.u32 " + to + ", r8;";
      body += "sub.u32 r9, r9, 1; setp.eq.u32 p0, r9, 0; @p0 bra out;";
      body += "setp.lt.s32 p1, r8, 0; @p1 bra room" +
              std::to_string(room.exits[0]) + "; bra room" +
              std::to_string(room.exits[1]) + ";";
    }
    return kernel_with(body + R"(
      out: add.u32 r0, r0, r1; xor.b32 r0, r0, r2; add.u32 r0, r0, r3;
      xor.b32 r0, r0, r4; add.u32 r0, r0, r5; st.global.u32 [mine], r0;
      activemask.b32 r0; st.global.u32 [mine+128], r0;)");
  }

  std::uint32_t walk(std::uint32_t lane) const {
    std::array<std::uint32_t, 6> r{lane};
    unsigned at = 0;
    for (std::uint32_t fuel = lane + 20; fuel > 0; --fuel) {
      const Room& room = rooms_[at];
      r[room.to] = r[room.from] * 2654435761U + fuel;
      at = room.exits[r[room.to] >> 31 ^ 1];
    }
    return ((((r[0] + r[1]) ^ r[2]) + r[3]) ^ r[4]) + r[5];
  }

 private:
  struct Room {
    unsigned from, to;
    std::array<unsigned, 2> exits;
  };
  std::array<Room, 9> rooms_{};
};

}  // namespace

TEST_CASE("lanes reconverge though a side lies after the join") {
  CHECK(Bench(32).run(kernel_with(R"(
    setp.lt.u32 p0, t, 5; @p0 bra cold;
    join:)" + store_active_mask + R"( ret;
    cold: add.u32 r0, t, 1; bra join;)")) == Words(32, all_lanes));
}

TEST_CASE("lanes that take a loop's early back edge wait for the others") {
  CHECK(Bench(32).run(kernel_with(R"(
    mov.u32 r9, -1;
    top: activemask.b32 r1; and.b32 r9, r9, r1;
    add.u32 r0, r0, 1; setp.eq.u32 p0, r0, 4; @p0 bra done;
    setp.lt.u32 p1, t, 7; @p1 bra top;
    add.u32 r2, r2, 1; bra top;
    done: st.global.u32 [mine], r9;)")) == Words(32, all_lanes));
}

TEST_CASE("any graph of branches gives each lane its own result") {
  for (unsigned seed = 0; seed < 100; ++seed) {
    CAPTURE(seed);
    const Maze maze(seed);
    Words expected(64, all_lanes);
    for (unsigned lane = 0; lane < 32; ++lane) expected[lane] = maze.walk(lane);
    REQUIRE(Bench(64).run(maze.ptx()) == expected);

    Bench bench(64, scheduled(Schedule::independent, seed));
    bench.run(maze.ptx());
    REQUIRE(std::equal(&expected[0], &expected[32], bench.data.begin()));
  }
}

TEST_CASE("a shuffle waits for lanes at another instruction") {
  Bench bench(32);
  bench.run(kernel_with(R"(
    setp.lt.u32 p0, t, 16; @p0 bra low;
    add.u32 r0, t, 100; shfl.sync.bfly.b32 r1, r0, 16, 31, -1;
    st.global.u32 [mine], r1; ret;
    low: shfl.sync.bfly.b32 r2, t, 16, 31, -1; st.global.u32 [mine], r2;)"));
  CHECK(bench.data[3] == 119);
  CHECK(bench.data[19] == 3);
}

TEST_CASE("votes and barriers do not wait for lanes that have exited") {
  Bench bench(64);
  bench.run(kernel_with(R"(
    setp.lt.u32 p0, t, 4; @!p0 bra out;
    vote.sync.ballot.b32 r0, p0, -1; bar.red.popc.u32 r1, 0, p0;
    st.global.v2.u32 [base], {r0, r1};
    out:)"),
            64);
  CHECK(bench.data[0] == 0xf);
  CHECK(bench.data[1] == 4);
}

TEST_CASE("threads that wait for each other are a deadlock") {
  Bench bench(32);  // The fault points into its module.
  const Fault fault = bench.fault_of(kernel_with(R"(
    setp.lt.u32 p0, t, 5; @p0 bra other;
    bar.sync 0; ret;
    other: bar.warp.sync -1;)"));
  CHECK(fault.kind == FaultKind::deadlock);
  REQUIRE(fault.threads.size() == 2);
  CHECK(fault.threads[0].state == ThreadGroup::State::at_warp_sync);
  CHECK(fault.threads[0].count == 5);
  CHECK(fault.threads[1].instruction == "bar.sync 0");
  CHECK(fault.threads[1].first_thread.x == 5);
}

TEST_CASE("a lock within a warp works today and hangs in lockstep") {
  const std::string ptx = kernel_with(R"(
    lock: atom.cas.b32 r0, [base], 0, 1; setp.ne.u32 p0, r0, 0; @p0 bra lock;
    ld.u32 r1, [base+4]; add.u32 r1, r1, 1; st.u32 [base+4], r1;
    atom.exch.b32 r0, [base], 0;)");
  CHECK(Bench(2).run(ptx, 96, 3)[1] == 288);
  CHECK(Bench(2, scheduled(Schedule::independent, 1)).run(ptx, 64)[1] == 64);
  CHECK(Bench(2, scheduled(Schedule::lockstep)).fault_of(ptx).kind ==
        FaultKind::out_of_budget);
}

TEST_CASE("lanes stay together while one waits briefly for another warp") {
  Bench bench(65);
  bench.run(kernel_with(R"(
    setp.eq.u32 p0, t, 32; @p0 st.volatile.u32 [base+256], 1;
    setp.ne.u32 p0, t, 0; @p0 bra join;
    spin: ld.volatile.u32 r0, [base+256]; setp.eq.u32 p1, r0, 0; @p1 bra spin;
    join:)" + store_active_mask),
            64);
  CHECK(bench.data[0] == all_lanes);
}

TEST_CASE("the volatile last warp is right only while lanes keep together") {
  constexpr std::uint32_t sum = 64 * 65 / 2;
  CHECK(last_warp_sum({}, "") == sum);
  std::set<std::uint32_t> sums;
  for (unsigned seed = 0; seed < 20; ++seed) {
    const MachineOptions independent = scheduled(Schedule::independent, seed);
    sums.insert(last_warp_sum(independent, ""));
    CHECK(last_warp_sum(independent, "") == last_warp_sum(independent, ""));
    CHECK(last_warp_sum(independent, "bar.warp.sync -1;") == sum);
    CHECK(last_warp_sum(scheduled(Schedule::lockstep, seed), "") == sum);
  }
  CHECK(sums.size() > 5);
}

TEST_CASE("endless recursion overflows the stack") {
  const Fault fault =
      Bench(1).fault_of(kernel_with("call f;", ".func f() { call f; ret; }"));
  CHECK(fault.kind == FaultKind::stack_overflow);
  CHECK(fault.message == "a stack overflow");
}
