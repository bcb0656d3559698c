// Run by the build: asks NVIDIA's runtime, which needs no GPU for this, what
// each error is called, and writes the table that error_texts.cpp includes.
#include <cuda_runtime_api.h>

#include <fstream>
#include <iomanip>
#include <string_view>

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  constexpr auto unknown =
      static_cast<cudaError_t>(cudaErrorApiFailureBase + 1);
  const std::string_view no_name = cudaGetErrorName(unknown);
  std::ofstream table(argv[1]);
  for (int code = 0; code <= unknown; ++code) {
    const auto error = static_cast<cudaError_t>(code);
    if (error != unknown && cudaGetErrorName(error) == no_name) continue;
    table << '{' << code << ", " << std::quoted(cudaGetErrorName(error)) << ", "
          << std::quoted(cudaGetErrorString(error)) << "},\n";
  }
  return table.flush() ? 0 : 1;
}
