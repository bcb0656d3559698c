// Two ways to fail. An ApiError is what NVIDIA's runtime would return to the
// program. Any other exception means that warpsim cannot go on.
#pragma once

#include <string_view>

namespace warpsim::runtime {

// A layer above may give it any other of CUDA's numbers.
enum class Error : int {
  Success = 0,
#define CUDA_ERROR(name, number) name = (number),
#include "runtime/errors.inc"
#undef CUDA_ERROR
};

// "cudaErrorInvalidValue"
constexpr std::string_view name_of(Error error) {
  switch (error) {
#define CUDA_ERROR(name, number) \
  case Error::name:              \
    return "cudaError" #name;
#include "runtime/errors.inc"
#undef CUDA_ERROR
    default:
      return "cudaSuccess";
  }
}

struct ApiError {
  Error code;
};

inline void require(bool condition, Error code = Error::InvalidValue) {
  if (!condition) throw ApiError{code};
}

}  // namespace warpsim::runtime
