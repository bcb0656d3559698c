// Streams, host threads and several devices. Each scenario checks itself.
#include <sys/resource.h>
#include <unistd.h>

#include <atomic>
#include <thread>
#include <vector>

#include "scenarios.cuh"

// The twins that --default-stream per-thread would call.
extern "C" cudaError_t cudaMemsetAsync_ptsz(void*, int, size_t, cudaStream_t);
extern "C" cudaError_t cudaStreamQuery_ptsz(cudaStream_t);

__managed__ int everywhere = 40;
__device__ int each = 7;

__global__ void set(volatile int* to, int value) { *to = value; }
__global__ void append(int* number, int digit) {
  *number = *number * 10 + digit;
}
__global__ void relay(volatile int* from, volatile int* to) {
  while (*from == 0) {
  }
  *to = *from + 1;
}
__global__ void count_up(int* out) {
  ++everywhere;
  *out = ++each;
}

SCENARIO(work_is_deferred) {
  int *host = pinned(2), *device = on_device();
  set<<<1, 1>>>(host, 1);
  set<<<1, 1>>>(device, 2);
  OK(cudaMemcpyAsync(host + 1, device, 4, cudaMemcpyDefault));
  EXPECT(host[0] == 0 && host[1] == 0);
  OK(cudaStreamSynchronize(0));
  EXPECT(host[0] == 1 && host[1] == 2);
}

SCENARIO(only_pageable_sources_are_staged) {
  int pageable = 1, *locked = pinned(), *device = on_device(2);
  *locked = 1;
  OK(cudaMemcpyAsync(device, &pageable, 4, cudaMemcpyDefault));
  OK(cudaMemcpyAsync(device + 1, locked, 4, cudaMemcpyDefault));
  pageable = *locked = 2;
  EXPECT(fetched(device) == 1 && fetched(device + 1) == 2);
}

SCENARIO(default_stream_orders_blocking_streams) {
  int* number = pinned();
  append<<<1, 1, 0, new_stream(cudaStreamDefault)>>>(number, 1);
  append<<<1, 1>>>(number, 2);
  cudaStream_t last = new_stream(cudaStreamDefault);
  append<<<1, 1, 0, last>>>(number, 3);
  OK(cudaStreamSynchronize(last));
  EXPECT(*number == 123);
}

SCENARIO(streams_progress_together) {
  int* cells = on_device(3);
  int* one = pinned();
  *one = 1;
  OK(cudaMemset(cells, 0, 12));
  OK(cudaDeviceSynchronize());
  relay<<<1, 1, 0, new_stream()>>>(cells + 1, cells + 2);
  relay<<<1, 1, 0, new_stream()>>>(cells, cells + 1);
  OK(cudaMemcpyAsync(cells, one, 4, cudaMemcpyDefault, new_stream()));
  OK(cudaDeviceSynchronize());
  EXPECT(fetched(cells + 2) == 3);
}

SCENARIO(priority_goes_first) {
  int* number = pinned();
  cudaStream_t urgent = nullptr;
  OK(cudaStreamCreateWithPriority(&urgent, cudaStreamNonBlocking, -1));
  append<<<1, 1, 0, new_stream()>>>(number, 2);
  append<<<1, 1, 0, urgent>>>(number, 1);
  OK(cudaDeviceSynchronize());
  EXPECT(*number == 12);
}

SCENARIO(polling_finishes) {
  int* number = pinned();
  cudaEvent_t start = nullptr, stop = nullptr;
  OK(cudaEventCreate(&start));
  OK(cudaEventCreate(&stop));
  OK(cudaEventRecord(start));
  for (int digit : {1, 2, 3}) append<<<1, 1>>>(number, digit);
  OK(cudaEventRecord(stop));
  int polls = 0;
  while (cudaEventQuery(stop) == cudaErrorNotReady) ++polls;
  float time = 0;
  OK(cudaEventElapsedTime(&time, start, stop));
  EXPECT(polls > 0 && *number == 123 && time > 0);
}

SCENARIO(host_spins_on_mapped_memory) {
  volatile int* cells = pinned(3);
  set<<<1, 1>>>(cells, 1);
  relay<<<1, 1>>>(cells + 1, cells + 2);
  while (cells[0] == 0) {
  }
  cells[1] = 5;
  while (cells[2] == 0) usleep(1000);
  EXPECT(cells[2] == 6);
}

SCENARIO(host_function_waits_for_the_host) {
  static std::atomic<bool> go = false;
  static int* number = pinned();
  append<<<1, 1>>>(number, 1);
  OK(cudaLaunchHostFunc(
      0,
      [](void*) {
        while (!go) usleep(1000);
        *number = *number * 10 + 2;
      },
      nullptr));
  append<<<1, 1>>>(number, 3);
  for (int i = 0; i < 8; ++i) EXPECT(cudaStreamQuery(0) == cudaErrorNotReady);
  go = true;
  OK(cudaDeviceSynchronize());
  EXPECT(*number == 123);
}

SCENARIO(one_thread_unblocks_another) {
  int* cells = pinned(2);
  cudaStream_t waiting = new_stream();
  relay<<<1, 1, 0, waiting>>>(cells, cells + 1);
  std::thread helper([&] {
    usleep(20000);
    set<<<1, 1, 0, new_stream()>>>(cells, 8);
  });
  OK(cudaStreamSynchronize(waiting));
  helper.join();
  EXPECT(cells[1] == 9);
}

SCENARIO(many_threads_and_a_deep_queue) {
  std::vector<std::thread> threads;
  for (int t = 0; t < 4; ++t) {
    threads.emplace_back([t] {
      int* last = pinned();
      for (int i = 0; i <= 700; ++i) {
        set<<<1, 1, 0, cudaStreamPerThread>>>(last, t * 1000 + i);
      }
      OK(cudaStreamSynchronize(cudaStreamPerThread));
      EXPECT(*last == t * 1000 + 700);
    });
  }
  for (std::thread& thread : threads) thread.join();
}

SCENARIO(per_thread_twins) {
  OK(cudaMemsetAsync_ptsz(on_device(1 << 20), 0, 4 << 20, 0));
  std::thread([] { OK(cudaStreamQuery_ptsz(0)); }).join();
  EXPECT(cudaStreamQuery(cudaStreamPerThread) == cudaErrorNotReady);
}

SCENARIO(two_devices) {
  int *first = on_device(), *out = pinned(2), can = 0;
  cudaStream_t on_first = new_stream();
  set<<<1, 1>>>(first, 5);
  count_up<<<1, 1>>>(out);
  OK(cudaSetDevice(1));
  int* second = on_device(2);
  OK(cudaMemcpyPeer(second, 1, first, 0, 4));
  EXPECT(fetched(second) == 5);
  count_up<<<1, 1>>>(out + 1);
  OK(cudaDeviceSynchronize());
  EXPECT(out[0] == 8 && out[1] == 8 && everywhere == 42);

  set<<<1, 1, 0, on_first>>>(second, 0);
  EXPECT(cudaGetLastError() == cudaErrorInvalidResourceHandle);
  OK(cudaDeviceCanAccessPeer(&can, 1, 0));
  EXPECT(can == 1);
  OK(cudaDeviceEnablePeerAccess(0, 0));
  EXPECT(cudaDeviceEnablePeerAccess(0, 0) == cudaErrorPeerAccessAlreadyEnabled);
  relay<<<1, 1>>>(first, second + 1);
  EXPECT(fetched(second + 1) == 6);
  OK(cudaDeviceDisablePeerAccess(0));
  set<<<1, 1>>>(first, 0);
  EXPECT(cudaDeviceSynchronize() == cudaErrorIllegalAddress);
  OK(cudaSetDevice(0));
  EXPECT(fetched(first) == 5);
}

SCENARIO(untouched_memory_is_free) {
  constexpr size_t count = size_t{15} << 30;
  int* huge = on_device(count);
  set<<<1, 1>>>(huge + count - 1, 3);
  EXPECT(fetched(huge + count - 1) == 3);
  size_t free = 0, total = 0;
  OK(cudaMemGetInfo(&free, &total));
  EXPECT(total - free == 4 * count);
  EXPECT(cudaMalloc(&huge, 4 * count) == cudaErrorMemoryAllocation);
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  EXPECT(usage.ru_maxrss < 500 << 10);
}

SCENARIO(registered_memory_is_shared) {
  std::vector<int> cells(100);
  OK(cudaHostRegister(&cells[1], 40, cudaHostRegisterMapped));
  set<<<1, 1>>>(&cells[10], 4);
  OK(cudaHostUnregister(&cells[1]));
  EXPECT(cells[10] == 4);
}

SCENARIO(calls_work_in_exit_handlers) {
  static int* cell = on_device();
  std::atexit([] {
    set<<<1, 1>>>(cell, 9);
    _exit(fetched(cell) == 9 ? 0 : 1);
  });
  std::exit(1);
}

// Its peak is that of the work that is queued, not of all that has run.
SCENARIO(replays_of_a_graph_cost_no_memory) {
  int* cell = on_device();
  cudaStream_t stream = new_stream(), side = new_stream();
  cudaEvent_t event = nullptr;
  OK(cudaEventCreate(&event));
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  OK(cudaEventRecord(event, stream));
  OK(cudaStreamWaitEvent(side, event));
  set<<<1, 1, 0, stream>>>(cell, 3);
  int* scratch = nullptr;
  OK(cudaMallocAsync(&scratch, 4, side));
  OK(cudaMemsetAsync(scratch, 0, 4, side));
  OK(cudaFreeAsync(scratch, side));
  OK(cudaEventRecord(event, side));
  OK(cudaStreamWaitEvent(stream, event));
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t exec = nullptr;
  OK(cudaStreamEndCapture(stream, &graph));
  OK(cudaGraphInstantiate(&exec, graph));
  const auto peak_kib_after = [&](int replays) {
    for (int i = 0; i < replays; ++i) OK(cudaGraphLaunch(exec, stream));
    OK(cudaStreamSynchronize(stream));
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
  };
  const long at_first = peak_kib_after(1000);
  const long at_last = peak_kib_after(20000);
  EXPECT(fetched(cell) == 3);
  EXPECT(at_last - at_first < 512);
}

SCENARIO(a_graph_spans_devices) {
  int *near = on_device(), *host = pinned();
  cudaGraph_t graph = nullptr;
  cudaGraphNode_t first = nullptr, second = nullptr, third = nullptr;
  OK(cudaGraphCreate(&graph, 0));
  OK(cudaSetDevice(1));
  int *far = on_device(), value = 8;
  void* arguments[] = {&far, &value};
  const cudaKernelNodeParams p{(void*)set, 1, 1, 0, arguments, nullptr};
  OK(cudaGraphAddKernelNode(&first, graph, nullptr, 0, &p));
  OK(cudaSetDevice(0));
  OK(cudaGraphAddMemcpyNode1D(&second, graph, &first, 1, near, far, 4,
                              cudaMemcpyDefault));
  OK(cudaGraphAddMemcpyNode1D(&third, graph, &second, 1, host, near, 4,
                              cudaMemcpyDefault));
  cudaGraphExec_t exec = nullptr;
  OK(cudaGraphInstantiate(&exec, graph));
  OK(cudaGraphLaunch(exec, nullptr));
  EXPECT(*host == 0);
  OK(cudaStreamSynchronize(nullptr));
  EXPECT(*host == 8);
}

SCENARIO(a_long_graph_does_not_make_the_host_wait) {
  int* cell = pinned();
  cudaStream_t stream = new_stream();
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  for (int i = 1; i <= 3000; ++i) set<<<1, 1, 0, stream>>>(cell, i);
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t exec = nullptr;
  OK(cudaStreamEndCapture(stream, &graph));
  OK(cudaGraphInstantiate(&exec, graph));
  OK(cudaGraphLaunch(exec, stream));
  EXPECT(*cell == 0);
  OK(cudaStreamSynchronize(stream));
  EXPECT(*cell == 3000);
}
