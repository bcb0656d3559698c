// The names with which programs begin to use what warpsim does not simulate,
// declared so that the compiler can say why they are missing.
#pragma once

#include "errors.h"

#define __WITHOUT(feature)                                        \
  __attribute__((unavailable("warpsim does not simulate " feature \
                             "; run this program on a GPU")))

struct __WITHOUT("textures") cudaResourceDesc {};
struct __WITHOUT("textures") cudaTextureDesc {};
struct __WITHOUT("textures") cudaTextureObject_t {};
struct __WITHOUT("surfaces") cudaSurfaceObject_t {};
struct __WITHOUT("sharing between processes") cudaIpcMemHandle_t {};
struct __WITHOUT("sharing between processes") cudaIpcEventHandle_t {};
struct __WITHOUT("graphics interoperation") cudaGraphicsResource_t {};
__WITHOUT("textures and their arrays") cudaError_t cudaMallocArray(...);
__WITHOUT("textures and their arrays") cudaError_t cudaMalloc3DArray(...);

#undef __WITHOUT
