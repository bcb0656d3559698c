// A program's life on the core alone: no CUDA header, thread, file or ptxas.
#include <catch2/catch_test_macros.hpp>
#include <cstring>
#include <numeric>
#include <stdexcept>

#include "checks/checker.h"
#include "runtime/allocation.h"
#include "runtime/launch.h"
#include "runtime/transfer.h"

using namespace warpsim;
using namespace warpsim::runtime;

namespace {

// Each thread reverses eight words, with instructions of nine operands.
constexpr const char* reverse_ptx = R"(
.version 9.0
.target sm_100
.address_size 64
.visible .entry reverse(.param .u64 words) {
  .reg .b32 %r<9>;
  .reg .b64 %p;
  ld.param.u64 %p, [words];
  mov.u32 %r8, %tid.x;
  mad.wide.u32 %p, %r8, 32, %p;
  ld.global.v8.b32 {%r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7}, [%p];
  st.global.v8.b32 [%p], {%r7, %r6, %r5, %r4, %r3, %r2, %r1, %r0};
  ret;
})";

struct Text : Binary {
  std::vector<std::string> ptx(int) const override { return {reverse_ptx}; }
  std::optional<Resources> resources(const Kernel&, int) const override {
    return {};
  }
};

// Its program has addresses of its own, which count from `host`.
struct Bare : System, report::World {
  static constexpr uint64_t host = 0x1000;

  World& world() override { return *this; }
  void print(std::string_view) override {}
  void print_error(std::string_view text) override { errors += text; }
  [[noreturn]] void stop(const std::string& why) override {
    throw std::runtime_error(why);
  }
  std::shared_ptr<std::byte> map(uint64_t&, uint64_t size) override {
    return {new std::byte[size]{}, std::default_delete<std::byte[]>()};
  }
  std::byte* host_bytes(uint64_t address) override {
    return reinterpret_cast<std::byte*>(words.data()) + (address - host);
  }

  std::array<int, 16> words{};
  std::string errors;
};

}  // namespace

TEST_CASE("the core allocates, copies, launches, refuses and checks") {
  constexpr uint64_t stub = 8;
  Bare system;
  const Text binary;
  Registry registry;
  registry.add(registry.kernels, stub, binary, "reverse");
  const auto checker = checks::make_checker({}, system);
  Session session({}, devices::built_in_profile("h100"), registry, system,
                  {checker.get()});
  ThreadState thread;
  const Call call{session, thread, {"a call"}};

  const uint64_t words = allocate(call, MemoryKind::device, 64);
  const auto reverse = [&](uint32_t threads) {
    std::vector<std::byte> arguments(sizeof words);
    std::memcpy(arguments.data(), &words, sizeof words);
    launch(call, {stub, {1}, {threads}, arguments}, legacy_stream);
  };
  std::iota(system.words.begin(), system.words.end(), 0);
  copy(call, {words}, {Bare::host}, {64}, Direction::any, blocking);
  reverse(2);
  copy(call, {Bare::host}, {words}, {64}, Direction::any, blocking);
  CHECK(system.words ==
        std::array{7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8});
  CHECK(system.errors.empty());

  CHECK_THROWS_AS(reverse(2000), ApiError);
  reverse(3);
  call.wait_for_device(0);
  CHECK(checker->finish());
  CHECK(system.errors.find("out-of-bounds read") != std::string::npos);
}
