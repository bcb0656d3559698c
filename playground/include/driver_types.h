// The types of CUDA's C interface.
#pragma once

#include "detail/device_types.h"
#include "detail/errors.h"
#include "detail/graph_types.h"
#include "detail/launch_types.h"
#include "detail/memory_types.h"
