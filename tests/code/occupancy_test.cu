#include <cuda_occupancy.h>

#include <catch2/catch_test_macros.hpp>
#include <cmath>

#include "occupancy/calculation.cuh"
#include "occupancy/chains.cuh"
#include "occupancy/exercises/big_block.cuh"
#include "occupancy/exercises/big_reverse.cuh"
#include "occupancy/scale.cuh"
#include "occupancy/stays.cuh"
#include "occupancy/stir_reference.cuh"
#include "occupancy/storage.cuh"
#include "support/compare.cuh"
#include "support/device_buffer.cuh"
#include "support/random.cuh"
#include "worked.cuh"

using namespace occupancy;
using support::DeviceBuffer;

namespace {

// The answer of the calculator that comes with the toolkit.
int toolkit_blocks(const Card& card, int minor, Block block) {
  cudaOccDeviceProp device;
  device.computeMajor = card.major;
  device.computeMinor = minor;
  device.maxThreadsPerBlock = card.block_threads;
  device.maxThreadsPerMultiprocessor = card.warps * 32;
  device.regsPerBlock = device.regsPerMultiprocessor = card.registers;
  device.warpSize = 32;
  device.sharedMemPerBlock = 49152;
  device.sharedMemPerMultiprocessor = card.shared_bytes;
  device.numSms = card.sms;
  device.sharedMemPerBlockOptin = card.block_shared_bytes;
  device.reservedSharedMemPerBlock = card.reserved_bytes;
  cudaOccFuncAttributes kernel;
  kernel.maxThreadsPerBlock = card.block_threads;
  kernel.numRegs = block.registers;
  kernel.shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN;
  kernel.maxDynamicSharedSizeBytes = card.block_shared_bytes;
  cudaOccDeviceState state;
  cudaOccResult result;
  auto status = cudaOccMaxActiveBlocksPerMultiprocessor(
      &result, &device, &kernel, &state, block.threads, block.shared_bytes);
  return status == CUDA_OCC_SUCCESS ? result.activeBlocksPerMultiprocessor : -1;
}

template <int Chains>
void check_chains(int threads, int lanes) {
  auto want = support::random_vector<float>(Chains * threads, -99, 99, threads);
  DeviceBuffer<float> data(want);
  DeviceBuffer<long long> cycles(std::vector<long long>{-1});
  run_chains<Chains><<<1, threads>>>(data.data(), 0.999f, lanes, cycles.data());
  CUDA_FINISH();
  for (int i = 0; i < Chains * threads; ++i) {
    if (i % threads % 32 >= lanes) continue;
    for (int step = 0; step < chain_length; ++step) {
      want[i] = std::fma(want[i], 0.999f, 1.0f);
    }
  }
  // At most 1,024 steps, each within one unit of rounding at 1,024, fused or
  // not.
  CHECK(support::matches("chains", data.to_host(), want, 0.125));
  CHECK(cycles.to_host()[0] >= 0);
  CHECK(cycles.to_host()[0] < 2'000'000'000);
}

}  // namespace

TEST_CASE("GT200 occupancy matches cases worked from the old guide") {
  const Card& card = *find_card("gtx280");
  CHECK(resident_blocks(card, {32, 8, 0}) == 8);
  CHECK(resident_blocks(card, {512, 16, 0}) == 2);
  CHECK(resident_blocks(card, {512, 17, 0}) == 1);
  CHECK(resident_blocks(card, {512, 33, 0}) == 0);
  CHECK(resident_blocks(card, {513, 8, 0}) == 0);
  // Three warps count as four, and 2,688 registers as 3,072.
  CHECK(resident_blocks(card, {96, 21, 0}) == 5);
  // 5,121 bytes count as 5,632.
  CHECK(resident_blocks(card, {64, 8, 5120}) == 3);
  CHECK(resident_blocks(card, {64, 8, 5121}) == 2);
  CHECK(resident_blocks(card, {64, 8, 16385}) == 0);
  CHECK(occupancy_of(card, {32, 8, 0}) == 0.25);
  CHECK(find_card("gtx") == nullptr);
}

TEST_CASE("occupancy of later cards matches the toolkit's calculator") {
  const std::pair<const char*, int> minors[] = {
      {"geforce-940m", 0},     {"t4", 5},      {"a100", 0},
      {"rtx3050ti-laptop", 6}, {"rtx4090", 9}, {"h100", 0}};
  constexpr int cases = 20000;
  auto threads = support::random_vector<int>(cases, 1, 1030, 1);
  auto registers = support::random_vector<int>(cases, 1, 255, 2);
  auto shifts = support::random_vector<int>(cases, 0, 19, 3);
  for (auto [name, minor] : minors) {
    const Card& card = *find_card(name);
    auto bytes = support::random_vector<int>(cases, 0, card.shared_bytes, 4);
    for (int i = 0; i < cases; ++i) {
      // The shifts make small blocks as common as large ones.
      Block block{1 + (threads[i] >> i % 5), 1 + ((registers[i] - 1) >> i % 3),
                  bytes[i] >> shifts[i]};
      int theirs = toolkit_blocks(card, minor, block);
      if (resident_blocks(card, block) == theirs) continue;
      CAPTURE(name, block.threads, block.registers, block.shared_bytes);
      REQUIRE(resident_blocks(card, block) == theirs);
    }
    CHECK(toolkit_blocks(card, minor, {32, 8, 0}) == card.blocks);
  }
}

TEST_CASE("occupancy matches the runtime's, up to the opt-in limit") {
  cudaDeviceProp device;
  CUDA_CHECK(cudaGetDeviceProperties(&device, 0));
  Card card = card_of(device);
  cudaFuncAttributes facts;
  CUDA_CHECK(cudaFuncGetAttributes(&facts, use_last_byte));
  CUDA_CHECK(cudaFuncSetAttribute(use_last_byte,
                                  cudaFuncAttributeMaxDynamicSharedMemorySize,
                                  card.block_shared_bytes));
  for (int threads : {1, 65, 256, 1000}) {
    for (int bytes = 0; bytes <= card.block_shared_bytes; bytes += 997) {
      int theirs = -1;
      CUDA_CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(
          &theirs, use_last_byte, threads, bytes));
      CAPTURE(threads, bytes);
      REQUIRE(resident_blocks(card, {threads, facts.numRegs, bytes}) == theirs);
    }
  }
}

TEST_CASE("hold_sm reports a long enough stay for every block") {
  constexpr std::uint64_t hold_ns = 200'000;
  DeviceBuffer<Stay> stays(7);
  stays.fill_bytes(0xFF);
  hold_sm<<<7, 65>>>(stays.data(), hold_ns);
  CUDA_FINISH();
  for (const Stay& stay : stays.to_host()) {
    CHECK(stay.sm < 1024);
    CHECK(stay.end_ns > stay.start_ns);
    CHECK(stay.end_ns - stay.start_ns >= hold_ns);
  }
}

TEST_CASE("stays are summarised into SMs, spans and waves") {
  std::vector<Stay> stays = {
      {4, 22, 32}, {4, 12, 22}, {2, 11, 23}, {2, 24, 34}, {9, 33, 43}};
  CHECK(wave_sizes(stays) == std::vector{2, 2, 1});
  CHECK(wave_sizes({}).empty());
  CHECK(sms_used(stays).size() == 3);
  CHECK(first_start(stays) == 11);
  CHECK(last_end(stays) == 43);
}

TEST_CASE("stirring gives the same result with and without spills") {
  for (auto kernel : {stir_freely, stir_bounded}) {
    for (int n : {1, 33, 200}) {
      // One element more, which must be left alone.
      auto want = support::random_vector<unsigned>(n + 1, 0, 1 << 30, n);
      DeviceBuffer<unsigned> data(want);
      kernel<<<n / 65 + 1, 65>>>(data.data(), n, 3);
      CUDA_FINISH();
      for (int i = 0; i < n; ++i) want[i] = stir_reference(want[i], 3);
      CHECK(support::matches("stirred", data.to_host(), want));
    }
  }
}

TEST_CASE("run_chains advances the chosen lanes and no others") {
  check_chains<1>(32, 32);
  check_chains<1>(65, 16);
  check_chains<4>(96, 1);
}

TEST_CASE("the last bytes of shared memory and of the arguments are usable") {
  DeviceBuffer<int> out(1);
  for (int bytes : {1, 49152}) {
    use_last_byte<<<1, 33, bytes>>>(out.data(), bytes % 251, bytes);
    CUDA_FINISH();
    CHECK(out.to_host()[0] == bytes % 251);
  }
  static Table table;
  for (int i = 0; i < TABLE_BYTES; ++i) table.bytes[i] = i % 251;
  read_last_entry<<<1, 1>>>(out.data(), table);
  CUDA_FINISH();
  CHECK(out.to_host()[0] == (TABLE_BYTES - 1) % 251);
}

TEST_CASE("scale multiplies one element for each thread") {
  auto want = support::random_vector<float>(66, -1, 1, 1);
  DeviceBuffer<float> data(want);
  scale<<<1, 65>>>(data.data(), 3);
  CUDA_FINISH();
  for (int i = 0; i < 65; ++i) want[i] *= 3;
  CHECK(support::matches("scaled", data.to_host(), want));
}

TEST_CASE("the reference gives values worked on paper", "[worked]") {
  // Unstirred, the ring holds 0 to 95, in another order if the seed is 1.
  CHECK(stir_reference(1, 0) == 4560);
  CHECK(stir_reference(128, 0) == 4560 + 96 * 128);
  // A round turns i into 4i + 1, but the last into 3 * 95 + 1.
  CHECK(stir_reference(0, 1) == 4 * 4465 + 95 + 286);
}

TEST_CASE("kernels and exercises give values worked on paper", "[worked]") {
  auto triple = [](float* data) { scale<<<1, 2>>>(data, 3); };
  CHECK(after<float>({2, -5}, triple) == std::vector<float>{6, -15});
  // Halving and adding one leads any number to 2.
  DeviceBuffer<long long> cycles(std::vector<long long>{-1});
  auto chain = [&](float* data) {
    run_chains<1><<<1, 2>>>(data, 0.5f, 1, cycles.data());
  };
  CHECK(after<float>({10, 10}, chain) == std::vector<float>{2, 10});
  // Unstirred rings add up to 4,560, 16,848 and 4,560.
  auto pair = [](unsigned* data) {
    big_block::stir_and_pair<<<1, 1024>>>(data, 3, 0);
  };
  CHECK(after<unsigned>({0, 128, 1}, pair) ==
        std::vector<unsigned>{21'408, 21'408, 9120});
  auto reverse = [](int* data) { big_reverse::launch(data, 3); };
  CHECK(after<int>({1, 2, 3}, reverse) == std::vector{3, 2, 1});
}
