// What NVIDIA's runtime calls each of its errors.
#pragma once

#include <driver_types.h>

namespace warpsim::api {

const char* error_name(cudaError_t code);
const char* error_string(cudaError_t code);

}  // namespace warpsim::api
