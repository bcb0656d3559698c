#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cstdint>
#include <vector>

#include "streams/busy.cuh"
#include "streams/exercises/fork_join.cuh"
#include "streams/exercises/two_trays.cuh"
#include "streams/pipeline.cuh"
#include "streams/scramble.cuh"
#include "support/compare.cuh"
#include "support/device_buffer.cuh"
#include "support/random.cuh"
#include "worked.cuh"

namespace {

// Scrambles the first `n` values, sharing no code with the kernel.
void scramble_on_host(std::vector<unsigned>& values, std::size_t n,
                      int rounds) {
  for (std::size_t i = 0; i < n; ++i) {
    for (int round = 0; round < rounds; ++round) {
      std::uint64_t mixed = values[i] ^ (values[i] / 32768);
      values[i] = (69069 * mixed + 1) % (std::uint64_t{1} << 32);
    }
  }
}

}  // namespace

TEST_CASE("busy kernels last their time and keep stream order", "[streams]") {
  constexpr std::uint64_t ns = 20'000;
  support::DeviceBuffer<streams::Span> spans(2);
  streams::busy<<<1, 1>>>(ns, spans.data());
  streams::busy<<<1, 1>>>(2 * ns, spans.data() + 1);
  CUDA_FINISH();
  std::vector<streams::Span> ran = spans.to_host();
  CHECK(ran[0].end >= ran[0].start + ns);
  CHECK(ran[1].end >= ran[1].start + 2 * ns);
  CHECK(ran[1].start >= ran[0].end);
}

TEST_CASE("scramble takes any length on any grid", "[streams]") {
  for (std::size_t n : {0, 1, 33, 1000}) {
    for (int rounds : {0, 1, 7}) {
      CAPTURE(n, rounds);
      auto expected = support::random_vector<unsigned>(n + 3, 0, ~0u, n);
      support::DeviceBuffer<unsigned> values(expected);
      streams::scramble<<<3, 65>>>(values.data(), n, rounds);
      CUDA_FINISH();
      scramble_on_host(expected, n, rounds);
      CHECK(support::matches("values", values.to_host(), expected));
    }
  }
}

TEST_CASE("a pipeline covers ragged chunks exactly once", "[streams]") {
  std::vector<cudaStream_t> queues(3);
  for (cudaStream_t& stream : queues) CUDA_CHECK(cudaStreamCreate(&stream));

  for (std::size_t n : {0, 1, 5, 1999}) {
    for (std::size_t chunks : {1, 4, 16}) {
      CAPTURE(n, chunks);
      auto expected = support::random_vector<unsigned>(n + 3, 0, ~0u, n);
      support::DeviceBuffer<unsigned> device(expected.size());
      unsigned* pinned = nullptr;
      CUDA_CHECK(cudaMallocHost(&pinned, device.bytes()));
      std::copy(expected.begin(), expected.end(), pinned);

      streams::scramble_in_chunks(pinned, device.data(), n, 5, chunks, queues);
      CUDA_FINISH();
      std::vector<unsigned> got(pinned, pinned + expected.size());
      CUDA_CHECK(cudaFreeHost(pinned));
      scramble_on_host(expected, n, 5);
      CHECK(support::matches("values", got, expected));
    }
  }
  for (cudaStream_t stream : queues) CUDA_CHECK(cudaStreamDestroy(stream));
}

TEST_CASE("scrambling gives values worked on paper", "[worked]") {
  CHECK(streams::scrambled(0, 2) == 69'070);
  // 32,769 * 69,069 + 1.
  CHECK(streams::scrambled(32'768, 1) == 2'263'322'062);
}

TEST_CASE("the exercises give values worked on paper", "[worked]") {
  cudaStream_t queues[] = {cudaStreamLegacy, cudaStreamLegacy};
  auto squares = after<int>({3, 5, 4, 12}, [&](int* a) {
    streams::fork_join::sum_of_squares(a, a + 2, 2, queues[0], queues[1]);
  });
  CHECK(std::vector{squares[0], squares[1]} == std::vector{25, 169});

  support::DeviceBuffer<int> tray(streams::two_trays::tray_size);
  int* trays[] = {tray.data(), tray.data()};
  std::vector values{3, -5};
  streams::two_trays::negate_all(values.data(), 2, trays, queues);
  CHECK(values == std::vector{-3, 5});
}
