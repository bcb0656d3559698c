// A reader's folder and namespace that only look like a library's.
#pragma once

#include "../../case.cuh"

namespace cuda {
__global__ void own_count(volatile int* total) {
  *total = *total + 1;  // fault: own_library
}
}  // namespace cuda
FAULT(own_library, "race") { cuda::own_count<<<mended ? 1 : 2, 1>>>(zeros(1)); }
