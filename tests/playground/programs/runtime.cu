// The runtime's calls, through C++'s overloads where it has them.

#include <cuda.h>
#include <cuda_runtime.h>
#include <device_launch_parameters.h>

#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <vector>

#define CHECK(...)                                                   \
  if (const cudaError_t error = (__VA_ARGS__)) {                     \
    std::printf("line %d: %s\n", __LINE__, cudaGetErrorName(error)); \
    std::exit(EXIT_FAILURE);                                         \
  }

constexpr int count = 96;
constexpr size_t bytes = count * sizeof(int);

__constant__ int coefficients[2];
__device__ int launches = 100;
__managed__ int managed_total = 5;

__global__ void transform(int* values, int extra) {
  values[threadIdx.x] =
      values[threadIdx.x] * coefficients[0] + coefficients[1] + extra;
  if (threadIdx.x == 0) ++launches;
}

__global__ void add_up(const int* values) {
  atomicAdd(&managed_total, values[threadIdx.x]);
}

__global__ void number_cells(cudaPitchedPtr box) {
  char* const row = static_cast<char*>(box.ptr) +
                    (threadIdx.z * box.ysize + threadIdx.y) * box.pitch;
  reinterpret_cast<int*>(row)[threadIdx.x] +=
      threadIdx.z * 100 + threadIdx.y * 10 + threadIdx.x;
}

void print(const char* name, const int* values) {
  std::vector<int> copy(count);
  CHECK(cudaMemcpy(copy.data(), values, bytes, cudaMemcpyDefault));
  std::printf("%s: %d %d %d\n", name, copy[0], copy[count - 1],
              std::accumulate(copy.begin(), copy.end(), 0));
}

void device() {
  cudaDeviceProp properties;
  CHECK(cudaGetDeviceProperties(&properties, 0));
  int clock_rate, version, blocks, threads;
  CHECK(cudaDeviceGetAttribute(&clock_rate, cudaDevAttrClockRate, 0));
  CHECK(cudaRuntimeGetVersion(&version));
  std::printf("%s %d.%d %d %d %d %d\n", properties.name, properties.major,
              properties.minor, properties.multiProcessorCount,
              int(properties.sharedMemPerBlock), clock_rate, version);
  std::printf("versions %d %d %d\n", CUDART_VERSION, CUDA_VERSION,
              __CUDACC_VER_MAJOR__);
  CHECK(cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, transform));
  std::printf("best %d x %d\n", blocks, threads);
  CHECK(cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, transform, 20000,
                                           300));
  std::printf("best within limits %d x %d\n", blocks, threads);
  CHECK(cudaFuncSetAttribute(
      transform, cudaFuncAttributeMaxDynamicSharedMemorySize, 50000));
  CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, transform, 128,
                                                      50000));
  std::printf("resident %d\n", blocks);
}

void memory() {
  const int factors[] = {2, 1};
  CHECK(cudaMemcpyToSymbol(coefficients, factors, sizeof factors));
  int *managed, *pinned, *mapped;
  CHECK(cudaMallocManaged(&managed, bytes));
  std::iota(managed, managed + count, 0);
  CHECK(
      cudaMemPrefetchAsync(managed, bytes, {cudaMemLocationTypeDevice, 0}, 0));
  transform<<<1, count>>>(managed, 0);
  add_up<<<1, count>>>(managed);
  CHECK(cudaDeviceSynchronize());
  std::printf("managed: %d %d\n", managed[count - 1], managed_total);

  CHECK(cudaHostAlloc(&pinned, bytes, cudaHostAllocMapped));
  CHECK(cudaHostGetDevicePointer(&mapped, pinned, 0));
  std::iota(pinned, pinned + count, 7);
  transform<<<1, count>>>(mapped, 1);
  CHECK(cudaDeviceSynchronize());
  print("mapped", pinned);

  const cudaExtent extent = make_cudaExtent(8 * sizeof(int), 4, 3);
  cudaMemcpy3DParms copy = {};
  CHECK(cudaMalloc3D(&copy.srcPtr, extent));
  CHECK(cudaMemset3D(copy.srcPtr, 0, extent));
  number_cells<<<1, dim3(8, 4, 3)>>>(copy.srcPtr);
  copy.dstPtr = make_cudaPitchedPtr(pinned, extent.width, 8, 4);
  copy.extent = extent;
  copy.kind = cudaMemcpyDeviceToHost;
  CHECK(cudaMemcpy3D(&copy));
  print("pitched", pinned);
  CHECK(cudaFree(copy.srcPtr.ptr));
  CHECK(cudaFreeHost(pinned));
  CHECK(cudaFree(managed));
}

void CUDART_CB announce(void* text) {
  std::puts(static_cast<const char*>(text));
}

void streams() {
  cudaStream_t first, second;
  cudaEvent_t start, ready;
  CHECK(cudaStreamCreate(&first));
  CHECK(cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking));
  CHECK(cudaEventCreate(&start));
  CHECK(cudaEventCreate(&ready, cudaEventBlockingSync));
  int *values, *pinned, extra = 3;
  CHECK(cudaMallocHost(&pinned, bytes));
  CHECK(cudaEventRecord(start, first));
  CHECK(cudaMallocAsync(&values, bytes, first));
  CHECK(cudaMemsetAsync(values, 0, bytes, first));
  void* arguments[] = {&values, &extra};
  CHECK(cudaLaunchKernel(transform, 1, count, arguments, 0, first));
  CHECK(cudaEventRecord(ready, first));
  CHECK(cudaStreamWaitEvent(second, ready));
  const cudaLaunchConfig_t config{1, count, 0, second, nullptr, 0};
  CHECK(cudaLaunchKernelEx(&config, transform, values, short{5}));
  CHECK(cudaMemcpyAsync(pinned, values, bytes, cudaMemcpyDeviceToHost, second));
  CHECK(
      cudaLaunchHostFunc(second, announce, const_cast<char*>("host function")));
  CHECK(cudaStreamAddCallback(
      second,
      [](cudaStream_t, cudaError_t status, void* data) {
        std::printf("callback: %d %d\n", status, *static_cast<int*>(data));
      },
      pinned, 0));
  CHECK(cudaFreeAsync(values, second));
  CHECK(cudaStreamSynchronize(second));
  float milliseconds;
  CHECK(cudaEventElapsedTime(&milliseconds, start, ready));
  std::printf("time passed: %d\n", milliseconds > 0);
  CHECK(cudaFreeHost(pinned));
  for (cudaEvent_t event : {start, ready}) CHECK(cudaEventDestroy(event));
  for (cudaStream_t stream : {first, second}) CHECK(cudaStreamDestroy(stream));
}

void graphs() {
  int *values, extra = 9;
  CHECK(cudaMalloc(&values, bytes));
  cudaGraph_t graph;
  CHECK(
      cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeGlobal));
  CHECK(cudaMemsetAsync(values, 0, bytes, cudaStreamPerThread));
  CHECK(cudaStreamEndCapture(cudaStreamPerThread, &graph));
  cudaGraphNode_t clear, launch, tell;
  size_t nodes = 1;
  CHECK(cudaGraphGetNodes(graph, &clear, &nodes));
  void* arguments[] = {&values, &extra};
  const cudaKernelNodeParams kernel{(void*)transform, 1,      count, 0,
                                    arguments,        nullptr};
  CHECK(cudaGraphAddKernelNode(&launch, graph, &clear, 1, &kernel));
  const cudaHostNodeParams host{announce, const_cast<char*>("host node")};
  CHECK(cudaGraphAddHostNode(&tell, graph, &launch, 1, &host));
  cudaGraphExec_t executable;
  CHECK(cudaGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
  for (; extra < 11; ++extra) {
    CHECK(cudaGraphExecKernelNodeSetParams(executable, launch, &kernel));
    CHECK(cudaGraphLaunch(executable, nullptr));
    print("graph", values);
  }
  CHECK(cudaGraphExecDestroy(executable));
  CHECK(cudaGraphDestroy(graph));
  CHECK(cudaFree(values));
}

int main() {
  device();
  memory();
  streams();
  graphs();
  int launched;
  size_t size;
  CHECK(cudaMemcpyFromSymbol(&launched, launches, sizeof launched));
  CHECK(cudaGetSymbolSize(&size, coefficients));
  std::printf("symbols: %d %d\n", launched, int(size));
  const cudaError_t error = cudaSetDevice(99);
  std::printf("%s %d\n", cudaGetErrorName(error), cudaGetLastError());
}
