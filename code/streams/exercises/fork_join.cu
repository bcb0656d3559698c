#include <fork_join.cuh>

#include "streams/busy.cuh"
#include "support/device_buffer.cuh"
#include "support/random.cuh"
#include "support/trial.cuh"

bool passes(unsigned n, bool right_is_late) {
  auto expected = support::random_vector<int>(n, 2, 999, n);
  auto host_b = support::random_vector<int>(n, 2, 999, n + 1);
  support::DeviceBuffer<int> source_a(expected), source_b(host_b), a(n), b(n);
  support::DeviceBuffer<streams::Span> span(1);
  CUDA_FINISH();

  // Non-blocking, so that the default stream cannot stand in for an event.
  cudaStream_t left, right;
  CUDA_CHECK(cudaStreamCreateWithFlags(&left, cudaStreamNonBlocking));
  CUDA_CHECK(cudaStreamCreateWithFlags(&right, cudaStreamNonBlocking));
  streams::busy<<<1, 1, 0, right_is_late ? right : left>>>(200'000,
                                                           span.data());
  CUDA_CHECK(cudaMemcpyAsync(a.data(), source_a.data(), a.bytes(),
                             cudaMemcpyDeviceToDevice, left));
  CUDA_CHECK(cudaMemcpyAsync(b.data(), source_b.data(), b.bytes(),
                             cudaMemcpyDeviceToDevice, right));
  streams::fork_join::sum_of_squares(a.data(), b.data(), n, left, right);
  CUDA_CHECK(cudaStreamSynchronize(left));
  std::vector<int> got = a.to_host();
  CUDA_FINISH();
  CUDA_CHECK(cudaStreamDestroy(left));
  CUDA_CHECK(cudaStreamDestroy(right));

  for (unsigned i = 0; i < n; ++i) {
    expected[i] = expected[i] * expected[i] + host_b[i] * host_b[i];
  }
  support::Trial trial("n = %u and the stream %s running late", n,
                       right_is_late ? "right" : "left");
  return trial.matches("a", got, expected);
}

int main() {
  return passes(1, true) && passes(333, true) && passes(1000, false) ? 0 : 1;
}
