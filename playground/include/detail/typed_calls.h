// C++'s overloads of the runtime's calls, which take typed pointers, variables
// and kernels where C's take void*.
#pragma once

#include <utility>

#include "../cuda_runtime_api.h"

__SEAMLESS cudaExtent make_cudaExtent(size_t width, size_t height,
                                      size_t depth) {
  return {width, height, depth};
}
__SEAMLESS cudaPos make_cudaPos(size_t x, size_t y, size_t z) {
  return {x, y, z};
}
__SEAMLESS cudaPitchedPtr make_cudaPitchedPtr(void* pointer, size_t pitch,
                                              size_t width, size_t height) {
  return {pointer, pitch, width, height};
}

template <class Element>
__SEAMLESS cudaError_t cudaMalloc(Element** result, size_t size) {
  return cudaMalloc((void**)result, size);
}
template <class Element>
__SEAMLESS cudaError_t cudaMallocManaged(Element** result, size_t size,
                                         unsigned flags = cudaMemAttachGlobal) {
  return cudaMallocManaged((void**)result, size, flags);
}
template <class Element>
__SEAMLESS cudaError_t cudaMallocPitch(Element** result, size_t* pitch,
                                       size_t width, size_t height) {
  return cudaMallocPitch((void**)result, pitch, width, height);
}
template <class Element>
__SEAMLESS cudaError_t cudaHostAlloc(Element** result, size_t size,
                                     unsigned flags) {
  return cudaHostAlloc((void**)result, size, flags);
}
template <class Element>
__SEAMLESS cudaError_t cudaMallocHost(Element** result, size_t size,
                                      unsigned flags = 0) {
  return cudaHostAlloc((void**)result, size, flags);
}
template <class Element>
__SEAMLESS cudaError_t cudaHostGetDevicePointer(Element** result, void* pointer,
                                                unsigned flags) {
  return cudaHostGetDevicePointer((void**)result, pointer, flags);
}
template <class Element>
__SEAMLESS cudaError_t cudaMallocAsync(Element** result, size_t size,
                                       cudaStream_t stream) {
  return cudaMallocAsync((void**)result, size, stream);
}
template <class Element>
__SEAMLESS cudaError_t cudaMallocAsync(Element** result, size_t size,
                                       cudaMemPool_t pool,
                                       cudaStream_t stream) {
  return cudaMallocFromPoolAsync((void**)result, size, pool, stream);
}
template <class Element>
__SEAMLESS cudaError_t cudaMallocFromPoolAsync(Element** result, size_t size,
                                               cudaMemPool_t pool,
                                               cudaStream_t stream) {
  return cudaMallocFromPoolAsync((void**)result, size, pool, stream);
}

// A variable stands for its symbol.
template <class Variable>
__SEAMLESS cudaError_t cudaMemcpyToSymbol(
    const Variable& symbol, const void* from, size_t size, size_t offset = 0,
    cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
  return cudaMemcpyToSymbol((const void*)&symbol, from, size, offset, kind);
}
template <class Variable>
__SEAMLESS cudaError_t cudaMemcpyToSymbolAsync(
    const Variable& symbol, const void* from, size_t size, size_t offset = 0,
    cudaMemcpyKind kind = cudaMemcpyHostToDevice,
    cudaStream_t stream = nullptr) {
  return cudaMemcpyToSymbolAsync((const void*)&symbol, from, size, offset, kind,
                                 stream);
}
template <class Variable>
__SEAMLESS cudaError_t cudaMemcpyFromSymbol(
    void* to, const Variable& symbol, size_t size, size_t offset = 0,
    cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
  return cudaMemcpyFromSymbol(to, (const void*)&symbol, size, offset, kind);
}
template <class Variable>
__SEAMLESS cudaError_t cudaMemcpyFromSymbolAsync(
    void* to, const Variable& symbol, size_t size, size_t offset = 0,
    cudaMemcpyKind kind = cudaMemcpyDeviceToHost,
    cudaStream_t stream = nullptr) {
  return cudaMemcpyFromSymbolAsync(to, (const void*)&symbol, size, offset, kind,
                                   stream);
}
template <class Variable>
__SEAMLESS cudaError_t cudaGetSymbolAddress(void** address,
                                            const Variable& symbol) {
  return cudaGetSymbolAddress(address, (const void*)&symbol);
}
template <class Variable>
__SEAMLESS cudaError_t cudaGetSymbolSize(size_t* size, const Variable& symbol) {
  return cudaGetSymbolSize(size, (const void*)&symbol);
}
template <class Variable>
__SEAMLESS cudaError_t cudaGraphAddMemcpyNodeToSymbol(
    cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
    size_t count, const Variable& symbol, const void* from, size_t size,
    size_t offset, cudaMemcpyKind kind) {
  return cudaGraphAddMemcpyNodeToSymbol(node, graph, after, count,
                                        (const void*)&symbol, from, size,
                                        offset, kind);
}
template <class Variable>
__SEAMLESS cudaError_t cudaGraphAddMemcpyNodeFromSymbol(
    cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
    size_t count, void* to, const Variable& symbol, size_t size, size_t offset,
    cudaMemcpyKind kind) {
  return cudaGraphAddMemcpyNodeFromSymbol(
      node, graph, after, count, to, (const void*)&symbol, size, offset, kind);
}
template <class Variable>
__SEAMLESS cudaError_t cudaGraphMemcpyNodeSetParamsToSymbol(
    cudaGraphNode_t node, const Variable& symbol, const void* from, size_t size,
    size_t offset, cudaMemcpyKind kind) {
  return cudaGraphMemcpyNodeSetParamsToSymbol(node, (const void*)&symbol, from,
                                              size, offset, kind);
}
template <class Variable>
__SEAMLESS cudaError_t cudaGraphMemcpyNodeSetParamsFromSymbol(
    cudaGraphNode_t node, void* to, const Variable& symbol, size_t size,
    size_t offset, cudaMemcpyKind kind) {
  return cudaGraphMemcpyNodeSetParamsFromSymbol(node, to, (const void*)&symbol,
                                                size, offset, kind);
}
template <class Variable>
__SEAMLESS cudaError_t cudaGraphExecMemcpyNodeSetParamsToSymbol(
    cudaGraphExec_t executable, cudaGraphNode_t node, const Variable& symbol,
    const void* from, size_t size, size_t offset, cudaMemcpyKind kind) {
  return cudaGraphExecMemcpyNodeSetParamsToSymbol(
      executable, node, (const void*)&symbol, from, size, offset, kind);
}
template <class Variable>
__SEAMLESS cudaError_t cudaGraphExecMemcpyNodeSetParamsFromSymbol(
    cudaGraphExec_t executable, cudaGraphNode_t node, void* to,
    const Variable& symbol, size_t size, size_t offset, cudaMemcpyKind kind) {
  return cudaGraphExecMemcpyNodeSetParamsFromSymbol(
      executable, node, to, (const void*)&symbol, size, offset, kind);
}

// A function stands for its kernel.
template <class Kernel>
__SEAMLESS cudaError_t cudaLaunchKernel(Kernel* kernel, dim3 grid, dim3 block,
                                        void** arguments,
                                        size_t shared_bytes = 0,
                                        cudaStream_t stream = nullptr) {
  return cudaLaunchKernel((const void*)kernel, grid, block, arguments,
                          shared_bytes, stream);
}
template <class Kernel>
__SEAMLESS cudaError_t cudaLaunchCooperativeKernel(
    Kernel* kernel, dim3 grid, dim3 block, void** arguments,
    size_t shared_bytes = 0, cudaStream_t stream = nullptr) {
  return cudaLaunchCooperativeKernel((const void*)kernel, grid, block,
                                     arguments, shared_bytes, stream);
}
template <class... Parameters, class... Arguments>
__SEAMLESS cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t* config,
                                          void (*kernel)(Parameters...),
                                          Arguments&&... arguments) {
  const auto launch = [&](Parameters... converted) {
    void* addresses[] = {(void*)&converted..., nullptr};
    return cudaLaunchKernelExC(config, (const void*)kernel, addresses);
  };
  return launch(std::forward<Arguments>(arguments)...);
}
template <class Kernel>
__SEAMLESS cudaError_t cudaGetKernel(cudaKernel_t* result, Kernel* kernel) {
  return cudaGetKernel(result, (const void*)kernel);
}
template <class Kernel>
__SEAMLESS cudaError_t cudaFuncGetName(const char** name, Kernel* kernel) {
  return cudaFuncGetName(name, (const void*)kernel);
}
template <class Kernel>
__SEAMLESS cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* result,
                                             Kernel* kernel) {
  return cudaFuncGetAttributes(result, (const void*)kernel);
}
template <class Kernel>
__SEAMLESS cudaError_t cudaFuncSetAttribute(Kernel* kernel,
                                            cudaFuncAttribute attribute,
                                            int value) {
  return cudaFuncSetAttribute((const void*)kernel, attribute, value);
}
template <class Kernel>
__SEAMLESS cudaError_t cudaFuncSetCacheConfig(Kernel* kernel,
                                              cudaFuncCache config) {
  return cudaFuncSetCacheConfig((const void*)kernel, config);
}
template <class Kernel>
__SEAMLESS cudaError_t cudaFuncSetSharedMemConfig(Kernel* kernel,
                                                  cudaSharedMemConfig config) {
  return cudaFuncSetSharedMemConfig((const void*)kernel, config);
}

__SEAMLESS cudaError_t cudaEventCreate(cudaEvent_t* event, unsigned flags) {
  return cudaEventCreateWithFlags(event, flags);
}

// The form from before CUDA 12, which reports nothing in its last three.
__SEAMLESS cudaError_t cudaGraphInstantiate(cudaGraphExec_t* executable,
                                            cudaGraph_t graph, cudaGraphNode_t*,
                                            char*, size_t) {
  return cudaGraphInstantiate(executable, graph, 0);
}

template <class Object>
__SEAMLESS cudaError_t cudaUserObjectCreate(cudaUserObject_t* result,
                                            Object* object, unsigned count,
                                            unsigned flags) {
  const cudaHostFn_t destroy = [](void* owned) {
    delete static_cast<Object*>(owned);
  };
  return cudaUserObjectCreate(result, object, destroy, count, flags);
}
