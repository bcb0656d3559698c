// A machine with no runtime around it, for kernels written in PTX.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "machine/machine.h"

using Words = std::vector<std::uint32_t>;

// The text of a module whose kernel, `k`, has this body. These are set already:
//   base     the address of Bench::data
//   t, b, i  the thread's index in its block, the block's, and the global one
//   mine     the address of data[i]
// The registers r0 to r9, d0 to d3 and p0 to p3 are free. `outside` comes
// before the kernel.
std::string kernel_with(const std::string& body,
                        const std::string& outside = "");

class Bench : public warpsim::machine::Host {
 public:
  explicit Bench(std::size_t words,
                 warpsim::machine::MachineOptions options = {},
                 warpsim::machine::Observer* observer = nullptr);

  void start(const std::string& ptx, std::uint32_t threads,
             std::uint32_t blocks = 1);
  std::optional<warpsim::machine::Fault> finish();
  // Starts a kernel, which must finish with no fault.
  const Words& run(const std::string& ptx, std::uint32_t threads = 32,
                   std::uint32_t blocks = 1);
  // Starts a kernel, which must fault.
  warpsim::machine::Fault fault_of(const std::string& ptx,
                                   std::uint32_t threads = 32,
                                   std::uint32_t blocks = 1);

  warpsim::machine::Region allocate(
      const warpsim::machine::MemoryRequest& request) override;
  void print(const warpsim::machine::Site& site,
             const warpsim::machine::PrintfCall& call) override;
  unsigned worker_count() const override { return workers; }
  void run_workers(const std::function<void(unsigned)>& work) override;

  Words data;
  std::uint32_t blocks_per_sm = 2;
  unsigned workers = 1;
  unsigned batches = 0;  // Calls of run_workers().
  std::string printed;
  warpsim::machine::Machine machine;

 private:
  std::deque<std::vector<std::byte>> storage_;
  std::uint64_t launches_ = 0;
};
