// cuda::std is libc++. Kernels may call whatever is constexpr there.
#pragma once

#include <cstddef>

namespace cuda::std {
using namespace ::std;
}
