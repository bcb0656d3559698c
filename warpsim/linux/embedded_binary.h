// Device code as nvcc embeds it in a program.
#pragma once

#include "linux/binary/resources.h"
#include "runtime/registry.h"

namespace warpsim::on_linux {

class EmbeddedBinary final : public runtime::Binary {
 public:
  explicit EmbeddedBinary(const void* wrapper);

  std::vector<std::string> ptx(int architecture) const override;
  // From an embedded cubin that the device could run, or else from ptxas, or
  // else from any cubin.
  std::optional<Resources> resources(const machine::Kernel& code,
                                     int architecture) const override;
  std::string why_no_resources() const override {
    return "the program holds no native code, and ptxas is missing, or failed, "
           "as one from an earlier CUDA may. Put the program's own ptxas on "
           "the PATH, or build with -arch=sm_90.";
  }

 private:
  const void* linked_ = nullptr;    // The fat binary that a GPU would load.
  std::vector<const void*> units_;  // The fat binaries that hold the PTX.
};

}  // namespace warpsim::on_linux
