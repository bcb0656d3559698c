// Finds what a kernel can call, lays out its parameters and shared memory, and
// decodes it all.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string_view>

#include "machine/kernel.h"
#include "machine/module.h"

namespace warpsim::machine {

// Past these a kernel is refused when it is decoded.
inline constexpr std::uint32_t max_parameter_bytes = 1U << 16;
inline constexpr std::uint32_t max_static_shared_bytes = 1U << 24;
inline constexpr std::uint32_t max_local_bytes = 512U << 10;

// Puts a variable after `end`, which it moves on. Throws ptx::SyntaxError.
Symbol lay_out(const ptx::Variable& variable, std::uint32_t& end,
               std::uint32_t limit, const ptx::Function& owner);

class KernelBuilder {
 public:
  KernelBuilder(FunctionRef entry, Kernel& kernel);
  void build();

  Kernel& kernel() const { return kernel_; }
  std::uint64_t shared_address(const ptx::Variable& variable) const;

 private:
  struct Reached {
    FunctionRef function;
    ptx::Body body;
  };

  void reach(FunctionRef function);
  void scan(const Reached& reached);
  void scan_operand(Module& module, const ptx::Operand& operand);
  void reach_every_function();
  void lay_out_shared();

  FunctionRef entry_;
  Kernel& kernel_;
  std::deque<Reached> reached_;
  bool reaches_every_function_ = false;
  std::vector<const ptx::Variable*> shared_;
  std::map<const ptx::Variable*, std::uint64_t> shared_addresses_;
};

}  // namespace warpsim::machine
