// bfloat16: the upper half of a float.
#pragma once

#include "cuda_fp16.h"
#include "cuda_runtime.h"
#include "detail/narrow_floats.h"

#define __ONE __nv_bfloat16
#define __TWO __nv_bfloat162
#define __ONE_RAW __nv_bfloat16_raw
#define __TWO_RAW __nv_bfloat162_raw
#define __NAMED(before, after) before##bfloat16##after
#define __BROADCAST __bfloat162bfloat162
#define __FORMAT ".bf16"
#define __FRACTION 7
#include "detail/narrow_types.inc"

#include "detail/narrow_operations.inc"

using nv_bfloat16 = __nv_bfloat16;
using nv_bfloat162 = __nv_bfloat162;

#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7F80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7FFF)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(1)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7F7F)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3F80)
