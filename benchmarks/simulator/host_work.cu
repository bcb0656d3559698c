// Many small launches. The arguments are one of:
//   streams N    N streams, each for one launch, awaited only at the end
//   waits N      the same, but each is awaited
//   threads N T  T threads share N launches, and await each
#include <cstdlib>
#include <string>
#include <thread>
#include <vector>

__global__ void add_one(int* cell) { *cell += 1; }

namespace {

void use_stream(int* cell, int launches, bool waits) {
  cudaStream_t stream = nullptr;
  cudaStreamCreate(&stream);
  for (int i = 0; i < launches; ++i) {
    add_one<<<1, 1, 0, stream>>>(cell);
    if (waits) cudaStreamSynchronize(stream);
  }
  cudaStreamDestroy(stream);
}

}  // namespace

int main(int argc, char** argv) {
  const std::string mode = argv[1];
  const int launches = std::atoi(argv[2]);
  const int streams = argc > 3 ? std::atoi(argv[3]) : launches;
  int* cells = nullptr;
  cudaMalloc(&cells, streams * sizeof(int));
  cudaMemset(cells, 0, streams * sizeof(int));

  std::vector<std::thread> threads;
  for (int i = 0; i < streams; ++i) {
    if (mode == "threads") {
      threads.emplace_back(use_stream, cells + i, launches / streams, true);
    } else {
      use_stream(cells + i, 1, mode == "waits");
    }
  }
  for (std::thread& thread : threads) thread.join();

  std::vector<int> counts(streams);
  cudaMemcpy(counts.data(), cells, streams * sizeof(int),
             cudaMemcpyDeviceToHost);
  return counts == std::vector<int>(streams, launches / streams) ? 0 : 1;
}
