#include "api/error_texts.h"

#include <algorithm>
#include <iterator>

#include "runtime/errors.h"

namespace warpsim::api {
namespace {

#define CUDA_ERROR(name, number) static_assert(cudaError##name == (number));
#include "runtime/errors.inc"
#undef CUDA_ERROR

struct ErrorText {
  int code;
  const char* name;
  const char* string;
};

// Written at build time by list_errors.cpp; the last row is for unknown codes.
constexpr ErrorText texts[] = {
#include "error_texts.inc"
};

const ErrorText& text_of(int code) {
  return *std::ranges::find(texts, std::end(texts) - 1, code, &ErrorText::code);
}

}  // namespace

const char* error_name(cudaError_t code) { return text_of(code).name; }
const char* error_string(cudaError_t code) { return text_of(code).string; }

}  // namespace warpsim::api
