// What nvcc gives a .cu file without being asked. The toolchain includes it
// before the first line of both halves.
#pragma once

#define __CUDACC__
#define __CUDACC_VER_MAJOR__ 13
#define __CUDACC_VER_MINOR__ 0
#define __CUDACC_EXTENDED_LAMBDA__
#define __CUDACC_RELAXED_CONSTEXPR__

// For clock() on the host.
#ifndef _WASI_EMULATED_PROCESS_CLOCKS
#define _WASI_EMULATED_PROCESS_CLOCKS
#endif

// These precede the standard headers, whose using-declarations then bring the
// device's overloads into std.
#include "detail/c_library.h"
#include "detail/maths.h"

// The standard headers that programs get from nvcc, and a few more.
#include <sys/types.h>

#include <cassert>
#include <climits>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <new>
#include <type_traits>
#include <utility>

#include "cuda_runtime_api.h"
#include "detail/atomics.h"
#include "detail/float_intrinsics.h"
#include "detail/integer_intrinsics.h"
#include "detail/memory_intrinsics.h"
#include "detail/min_max.h"
#include "detail/occupancy.h"
#include "detail/packed_intrinsics.h"
#include "detail/synchronisation.h"
#include "detail/typed_calls.h"
#include "detail/unavailable.h"
#include "detail/warp_intrinsics.h"
#include "device_launch_parameters.h"
