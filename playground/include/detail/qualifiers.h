// CUDA's keywords, as clang's attributes. Plain C++ ignores them.
#pragma once

#if defined(__CUDA__)
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __grid_constant__ __attribute__((grid_constant))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
// Clang's own attribute is for HIP alone; the runtime looks for the section.
#define __managed__ __attribute__((device, section("managed")))
#else
#define __host__
#define __device__
#endif

// In CUDA, __noinline__ is one of clang's keywords.
#define __forceinline__ __inline__ __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)

// For the functions of these headers. They leave no frame and no line of their
// own, so a report names the line that called them.
#define __SEAMLESS __inline__ __attribute__((always_inline, nodebug))
#define __ON_DEVICE __device__ __SEAMLESS
#define __ON_BOTH __host__ __device__ __SEAMLESS
