#include <algorithm>
#include <two_trays.cuh>

#include "streams/busy.cuh"
#include "support/device_buffer.cuh"
#include "support/random.cuh"
#include "support/trial.cuh"

constexpr std::size_t tray_size = 256;

bool passes(std::size_t n, int late_queue) {
  // A tray's worth of values beyond the end must come back untouched.
  auto expected = support::random_vector<int>(n + tray_size, 1, 9999, n);
  int* pinned = nullptr;
  CUDA_CHECK(cudaMallocHost(&pinned, expected.size() * sizeof(int)));
  std::copy(expected.begin(), expected.end(), pinned);
  support::DeviceBuffer<int> first(tray_size), second(tray_size);
  support::DeviceBuffer<streams::Span> span(1);
  int* trays[] = {first.data(), second.data()};
  cudaStream_t queues[2];
  for (cudaStream_t& stream : queues) CUDA_CHECK(cudaStreamCreate(&stream));

  streams::busy<<<1, 1, 0, queues[late_queue]>>>(200'000, span.data());
  streams::two_trays::negate_all(pinned, n, trays, queues);
  std::vector<int> got(pinned, pinned + expected.size());
  CUDA_FINISH();
  for (cudaStream_t stream : queues) CUDA_CHECK(cudaStreamDestroy(stream));
  CUDA_CHECK(cudaFreeHost(pinned));

  for (std::size_t i = 0; i < n; ++i) expected[i] = -expected[i];
  support::Trial trial("n = %zu and more values beyond, to be left alone", n);
  return trial.matches("pinned", got, expected);
}

int main() {
  return passes(256, 0) && passes(1, 0) && passes(1024, 1) && passes(1999, 0) &&
                 passes(700, 1)
             ? 0
             : 1;
}
