#include "bench.h"

#include <catch2/catch_test_macros.hpp>
#include <cstring>
#include <stdexcept>
#include <thread>

using namespace warpsim;
using namespace warpsim::machine;

namespace {

constexpr std::uint64_t spacing = std::uint64_t{1} << 32;

}  // namespace

std::string kernel_with(const std::string& body, const std::string& outside) {
  return ".version 9.0\n.target sm_80\n.address_size 64\n" + outside + R"(
    .entry k(.param .u64 data) {
      .reg .b32 t, b, i, r<10>;
      .reg .b64 base, mine, d<4>;
      .reg .pred p<4>;
      ld.param.u64 base, [data];
      mov.u32 t, %tid.x;
      mov.u32 b, %ctaid.x;
      mov.u32 i, %ntid.x;
      mad.lo.u32 i, b, i, t;
      mad.wide.u32 mine, i, 4, base;
    )" + body +
         "\n}";
}

Bench::Bench(std::size_t words, MachineOptions options, Observer* observer)
    : data(words), machine(std::move(options), *this, observer) {
  machine.memory().map({spacing, words * sizeof(std::uint32_t),
                        reinterpret_cast<std::byte*>(data.data())});
}

void Bench::start(const std::string& ptx, std::uint32_t threads,
                  std::uint32_t blocks) {
  Launch launch;
  launch.kernel = machine.load(ptx).kernel("k");
  if (launch.kernel == nullptr) throw std::out_of_range("no kernel named k");
  launch.grid.x = blocks;
  launch.block.x = threads;
  launch.blocks_per_sm = blocks_per_sm;
  launch.id = ++launches_;
  launch.parameters.resize(sizeof spacing);
  std::memcpy(launch.parameters.data(), &spacing, sizeof spacing);
  machine.start(std::move(launch));
}

std::optional<Fault> Bench::finish() {
  while (machine.busy()) {
    Progress progress = machine.run();
    if (progress.fault) return progress.fault;
  }
  return std::nullopt;
}

const Words& Bench::run(const std::string& ptx, std::uint32_t threads,
                        std::uint32_t blocks) {
  start(ptx, threads, blocks);
  if (const std::optional<Fault> fault = finish()) FAIL(fault->message);
  return data;
}

Fault Bench::fault_of(const std::string& ptx, std::uint32_t threads,
                      std::uint32_t blocks) {
  start(ptx, threads, blocks);
  const std::optional<Fault> fault = finish();
  REQUIRE(fault.has_value());
  return fault.value_or(Fault{});
}

Region Bench::allocate(const MemoryRequest& request) {
  if (request.size > 1 << 24) throw std::out_of_range("out of device memory");
  std::byte* bytes = storage_.emplace_back(request.size).data();
  const Region region{(1 + storage_.size()) * spacing, request.size, bytes,
                      request.symbol.space == Space::constant};
  machine.memory().map(region);
  return region;
}

void Bench::print(const Site& /*site*/, const PrintfCall& call) {
  printed += call.text;
}

void Bench::run_workers(const std::function<void(unsigned)>& work) {
  ++batches;
  std::vector<std::jthread> threads;
  for (unsigned i = 1; i < workers; ++i) threads.emplace_back(work, i);
  work(0);
}
