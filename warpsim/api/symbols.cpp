// __device__, __constant__ and __managed__ variables, named by host code.
#include "api/transfers.h"

using namespace warpsim::api;

namespace {

void copy_symbol(const Call& call, const void* shadow, const void* other,
                 size_t size, size_t offset, cudaMemcpyKind kind, bool is_write,
                 Timing timing) {
  if (size == 0) return;
  const Direction direction = direction_of(kind);
  const Layout inside{within_symbol(call, address_of(shadow), offset, size,
                                    direction, is_write)};
  copy(call, is_write ? inside : at(other), is_write ? at(other) : inside,
       {size, 1, 1}, direction, timing);
}

}  // namespace

extern "C" {

cudaError_t cudaGetSymbolAddress(void** address, const void* symbol) {
  return enter(HERE, [&](const Call& call) {
    out(address) = pointer_to(symbol_at(call, address_of(symbol)).address);
  });
}

cudaError_t cudaGetSymbolSize(size_t* size, const void* symbol) {
  return enter(HERE, [&](const Call& call) {
    out(size) = symbol_at(call, address_of(symbol)).size;
  });
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from,
                               size_t size, size_t offset,
                               cudaMemcpyKind kind) {
  return enter(HERE, [&](const Call& call) {
    copy_symbol(call, symbol, from, size, offset, kind, true, blocking);
  });
}

cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from,
                                    size_t size, size_t offset,
                                    cudaMemcpyKind kind, cudaStream_t stream) {
  return enter(HERE, [&](const Call& call) {
    copy_symbol(call, symbol, from, size, offset, kind, true, async_in(stream));
  });
}

cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t size,
                                 size_t offset, cudaMemcpyKind kind) {
  return enter(HERE, [&](const Call& call) {
    copy_symbol(call, symbol, to, size, offset, kind, false, blocking);
  });
}

cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t size,
                                      size_t offset, cudaMemcpyKind kind,
                                      cudaStream_t stream) {
  return enter(HERE, [&](const Call& call) {
    copy_symbol(call, symbol, to, size, offset, kind, false, async_in(stream));
  });
}

}  // extern "C"
