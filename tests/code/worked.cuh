// For the cases tagged [worked], whose answers were worked out on paper. They
// catch a mistake that a kernel shares with its reference. An exercise's grader
// must accept the solution, so pinning the solution pins the grader too.
#pragma once

#include <vector>

#include "support/check.cuh"
#include "support/device_buffer.cuh"

// What `launch` makes of a copy of `values` on the device.
template <typename T, typename Launch>
std::vector<T> after(const std::vector<T>& values, Launch launch) {
  support::DeviceBuffer<T> buffer(values);
  launch(buffer.data());
  CUDA_FINISH();
  return buffer.to_host();
}

// What `launch` writes to `count` zeros, given `values` to read.
template <typename Out, typename In, typename Launch>
std::vector<Out> result_of(const std::vector<In>& values, int count,
                           Launch launch) {
  support::DeviceBuffer<In> in(values);
  return after(std::vector<Out>(count),
               [&](Out* out) { launch(in.data(), out); });
}
