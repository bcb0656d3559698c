// Programs that end badly, or whose output the command's tests look at.
#include <sys/wait.h>
#include <unistd.h>

#include <cassert>
#include <csignal>

#include "scenarios.cuh"

__global__ void spin(volatile int* flag) {
  printf("spinning\n");
  while (*flag == 0) {  // spins here
  }
}
__global__ void number_lines() {
  printf("%d\n", blockIdx.x * blockDim.x + threadIdx.x);
}
__global__ void say_sm() {
  unsigned sm = 0;
  asm volatile("mov.u32 %0, %%smid;" : "=r"(sm));
  printf("block %d on SM %u\n", blockIdx.x, sm);
}
__global__ void insist(int n) { assert(threadIdx.x != n); }
template <class T>
__global__ void racy(T* cell) {
  *cell += threadIdx.x;
}
__global__ void hungry(volatile float* data) {
  if (!data) return;
  float kept[100];
#pragma unroll
  for (int i = 0; i < 100; ++i) kept[i] = data[i];
#pragma unroll
  for (int i = 0; i < 100; ++i) data[i] = kept[99 - i];
}

SCENARIO(never_ends) {
  spin<<<1, 1>>>(pinned());
  std::fputs("started\n", stderr);
  cudaDeviceSynchronize();
}

SCENARIO(exits_from_a_signal_handler) {
  signal(SIGALRM, [](int) {
    cudaDeviceReset();
    std::exit(3);
  });
  spin<<<1, 1>>>(pinned());
  ualarm(50000, 0);
  cudaDeviceSynchronize();
}

SCENARIO(forgets_to_wait) { number_lines<<<1, 1>>>(); }

SCENARIO(leaves_work_queued) { racy<<<1, 64>>>(pinned()); }

SCENARIO(prints_too_much) {
  OK(cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 1 << 19));
  number_lines<<<10, 256>>>();
  OK(cudaDeviceSynchronize());
}

SCENARIO(shows_placement) {
  say_sm<<<4, 1>>>();
  OK(cudaDeviceSynchronize());
}

SCENARIO(fails_an_assertion) {
  insist<<<1, 4>>>(2);
  EXPECT(cudaDeviceSynchronize() == cudaErrorAssert);
}

SCENARIO(needs_registers) {
  hungry<<<1, 1024>>>(nullptr);
  std::puts(cudaGetErrorName(cudaGetLastError()));
}

SCENARIO(follows_device_pointer) { std::printf("%d\n", *on_device()); }

SCENARIO(uses_a_conditional_node) {
  number_lines<<<1, 1>>>();
  cudaGraph_t graph = nullptr;
  cudaGraphCreate(&graph, 0);
  cudaGraphConditionalHandle condition = 0;
  cudaGraphConditionalHandleCreate(&condition, graph);
}

SCENARIO(uses_a_texture) {
  cudaArray_t array = nullptr;
  const auto format = cudaCreateChannelDesc<float>();
  cudaMallocArray(&array, &format, 4, 4);
}

SCENARIO(forks_after_a_call) {
  int* cell = on_device();
  if (fork() == 0) std::exit(cudaFree(cell));
  int status = 0;
  wait(&status);
  EXPECT(WEXITSTATUS(status) == cudaErrorInitializationError);
}

SCENARIO(lists_devices) {
  int count = 0;
  const cudaError_t error = cudaGetDeviceCount(&count);
  if (error != cudaSuccess) std::puts(cudaGetErrorName(error));
  for (int device = 0; device < count; ++device) {
    cudaDeviceProp properties{};
    OK(cudaGetDeviceProperties(&properties, device));
    std::printf("%.16s\n", properties.uuid.bytes);
  }
}

SCENARIO(names_the_device) {
  cudaDeviceProp properties{};
  OK(cudaGetDeviceProperties(&properties, 0));
  std::printf("%s: %d SMs\n", properties.name, properties.multiProcessorCount);
}

SCENARIO(makes_no_call) {}

int main(int argc, char** argv) {
  EXPECT(argc == 2);
  scenarios().at(argv[1])();
}
