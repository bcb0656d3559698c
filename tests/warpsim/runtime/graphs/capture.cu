// Capturing streams, and the calls that a capture forbids.
#include <thread>

#include "graphs.cuh"

constexpr auto global = cudaStreamCaptureModeGlobal;
constexpr auto local = cudaStreamCaptureModeThreadLocal;
constexpr auto relaxed = cudaStreamCaptureModeRelaxed;

static __device__ int symbol[4];

CASE(capture_of_each_kind) {
  int *d = zeroed_cells(), *h = pinned<int>(4), calls = 0;
  int pageable[2] = {5, 0};
  cudaStream_t s = capturing();
  SHOW(cudaMemsetAsync(d, 0, 16, s));
  SHOW(cudaMemcpyAsync(d, pageable, 4, inferred, s));
  LAUNCH(add<<<1, 2, 0, s>>>(d, 2));
  LAUNCH(add<<<1, 2000, 0, s>>>(d, 2));
  VALUE(status_of(s));
  cudaGraph_t graph = ended(s);
  SHAPE(graph);
  s = capturing();
  cudaMemsetAsync(d, 0, 16, s);
  cudaMemcpyAsync(d, pageable, 4, inferred, s);
  add<<<1, 2, 0, s>>>(d, 2);
  SHOW(cudaMemcpyToSymbolAsync(symbol, d, 8, 4, inferred, s));
  SHOW(cudaMemcpyFromSymbolAsync(h, symbol, 8, 4, inferred, s));
  SHOW(cudaMemcpyAsync(pageable + 1, d, 4, inferred, s));
  SHOW(cudaLaunchHostFunc(s, count_call, &calls));
  SHOW(cudaMemcpyAsync(d, h, 0, inferred, s));
  SHOW(cudaMemsetAsync(d, 0, 0, s));
  SHOW(cudaMemset2DAsync(d + 8, 16, 1, 4, 2, s));
  SHOW(cudaMemcpy2DAsync(d + 16, 8, d + 8, 16, 4, 2, inferred, s));
  SHOW(cudaStreamEndCapture(s, &graph));
  SHAPE(graph);
  VALUE(read(d));
  cudaGraphExec_t exec = instantiated(graph);
  SHOW(cudaGraphDestroy(graph));
  for (int value : {10, 20}) {
    pageable[0] = value;
    SHOW(cudaGraphLaunch(exec, s));
    SHOW(cudaStreamSynchronize(s));
    VALUE(h[0] * 100 + h[1]);
    VALUE(pageable[1]);
  }
  VALUE(calls);
  VALUE(read(d + 18));
}

CASE(capture_forks_and_joins) {
  int* d = zeroed_cells();
  cudaStream_t other = new_stream(), third = new_stream(), s = capturing();
  cudaEvent_t fork = new_event(), join = new_event();
  add<<<1, 2, 0, s>>>(d, 1);
  SHOW(cudaEventRecord(fork, s));
  SHOW(cudaStreamWaitEvent(other, fork));
  VALUE(status_of(other));
  multiply<<<1, 1, 0, other>>>(d + 1, 5);
  multiply<<<1, 1, 0, s>>>(d, 3);
  cudaEventRecord(join, other);
  SHOW(cudaStreamWaitEvent(s, join));
  SHOW(cudaStreamWaitEvent(s, join));
  SHOW(cudaStreamWaitEvent(third, fork));
  add<<<1, 2, 0, s>>>(d, 1);
  SHOW(cudaStreamWaitEvent(s, fork));
  add<<<1, 2, 0, s>>>(d, 1);
  cudaGraph_t graph = ended(s);
  SHAPE(graph);
  VALUE(status_of(other) + status_of(third));
  run_once(graph);
  VALUE(read(d) * 100 + read(d + 1));
  float time;
  SHOW(cudaEventQuery(fork));
  SHOW(cudaEventSynchronize(fork));
  SHOW(cudaEventElapsedTime(&time, fork, join));
  SHOW(cudaStreamWaitEvent(other, fork));
  VALUE(status_of(other));
  s = capturing();
  SHOW(cudaStreamWaitEvent(s, fork));
  SHOW(cudaStreamEndCapture(s, &graph));
  SHOW(cudaEventRecord(fork, s));
  SHOW(cudaEventSynchronize(fork));
}

CASE(capture_begins_and_ends) {
  int* d = zeroed_cells();
  cudaStream_t s = new_stream(), other = new_stream();
  cudaEvent_t event = new_event();
  cudaGraph_t graph = new_graph();
  SHOW(cudaStreamBeginCapture(0, global));
  SHOW(cudaStreamBeginCapture(s, (cudaStreamCaptureMode)7));
  SHOW(cudaStreamEndCapture(s, &graph));
  VALUE(graph == nullptr);
  SHOW(cudaStreamBeginCapture(cudaStreamPerThread, global));
  SHOW(cudaStreamEndCapture(cudaStreamPerThread, &graph));
  SHAPE(graph);
  cudaStreamBeginCapture(s, global);
  SHOW(cudaStreamBeginCapture(s, global));
  VALUE(status_of(s));
  SHOW(cudaStreamEndCapture(s, nullptr));
  VALUE(status_of(s));
  ended(s), cudaGetLastError();

  const auto fork = [&] {
    cudaStreamBeginCapture(s, global);
    cudaEventRecord(event, s);
    cudaStreamWaitEvent(other, event);
    add<<<1, 1, 0, other>>>(d, 1);
  };
  fork();
  SHOW(cudaStreamEndCapture(s, &graph));
  VALUE(graph == nullptr);
  VALUE(status_of(s) * 10 + status_of(other));
  fork();
  SHOW(cudaStreamEndCapture(other, &graph));
  VALUE(status_of(s) * 10 + status_of(other));
  SHOW(cudaStreamEndCapture(s, &graph));
  for (auto mode : {relaxed, local, global}) {
    s = capturing(mode);
    std::thread([&] { SHOW(cudaStreamEndCapture(s, &graph)); }).join();
    VALUE(status_of(s));
    SHOW(cudaStreamEndCapture(s, &graph));
  }
}

CASE(capture_once_invalidated) {
  int *d = zeroed_cells(), calls = 0;
  cudaEvent_t event = new_event(), before = new_event();
  cudaStream_t other = new_stream(), s = capturing();
  cudaGraph_t graph = new_graph();
  cudaEventRecord(before, s);
  SHOW(cudaStreamSynchronize(s));
  LAUNCH(add<<<1, 1, 0, s>>>(d, 1));
  SHOW(cudaMemsetAsync(d, 0, 4, s));
  SHOW(cudaMemcpyAsync(d, d + 1, 4, inferred, s));
  SHOW(cudaLaunchHostFunc(s, count_call, &calls));
  SHOW(cudaEventRecord(event, s));
  SHOW(cudaStreamWaitEvent(other, before));
  VALUE(status_of(other));
  SHOW(cudaStreamSynchronize(s));
  SHOW(cudaDeviceSynchronize());
  SHOW(cudaMalloc(&d, 4));
  SHOW(cudaStreamBeginCapture(s, global));
  SHOW(cudaStreamEndCapture(s, &graph));
  VALUE(graph == nullptr);
  SHOW(cudaStreamSynchronize(s));
}

// Makes a call beside a capture of `s` in each mode, and says what that left.
#define BESIDE(...) beside(#__VA_ARGS__, [&] { return __VA_ARGS__; }, s)
template <class Call>
void beside(const char* text, Call call, cudaStream_t& s) {
  std::printf("%s ->", text);
  for (int way = 0; way < 3; ++way) {
    s = capturing(way == 2 ? relaxed : global,
                  way == 0 ? cudaStreamDefault : cudaStreamNonBlocking);
    const int result = call();
    std::printf(" %d/%d", result, status_of(s));
    ended(s);
    cudaStreamDestroy(s);
    cudaDeviceSynchronize();
    cudaGetLastError();
  }
  std::printf("\n");
}

static void ignore(cudaStream_t, cudaError_t, void*) {}

CASE(capture_forbids) {
  int *d = zeroed_cells(), *h = pinned<int>(4), *m = managed<int>(4), *p;
  static int plain[1024];
  size_t size;
  float time;
  int number;
  cudaLaunchAttributeValue value;
  cudaGraphExecUpdateResultInfo info;
  unsigned flags;
  unsigned long long id;
  cudaStreamCaptureStatus status;
  cudaStream_t s, idle = new_stream(), made;
  cudaEvent_t done = new_event(), event = new_event(), fresh = new_event();
  cudaEventRecord(done, idle);
  add<<<1, 1>>>(d, 1);
  cudaGraph_t graph = new_graph();
  add_step(graph, {add, d, 1});
  cudaGraphExec_t exec = instantiated(graph), second;
  std::vector<int*> spare, spare_host, pooled;
  for (int i = 0; i < 9; ++i) {
    spare.push_back(on_device<int>(1));
    spare_host.push_back(pinned<int>(1));
    cudaMallocAsync(&pooled.emplace_back(), 4, idle);
  }
  const auto take = [](std::vector<int*>& list) {
    int* last = list.back();
    list.pop_back();
    return last;
  };
  cudaDeviceSynchronize();
  BESIDE(cudaMalloc(&p, 4));
  BESIDE(cudaMallocPitch(&p, &size, 4, 4));
  BESIDE(cudaMallocHost(&p, 4));
  BESIDE(cudaMallocManaged(&p, 4));
  BESIDE(cudaHostRegister(plain, 4096, 0));
  BESIDE(cudaFree(take(spare)));
  BESIDE(cudaFree(nullptr));
  BESIDE(cudaFreeHost(take(spare_host)));
  BESIDE(cudaMallocAsync(&p, 4, idle));
  BESIDE(cudaFreeAsync(take(pooled), idle));
  BESIDE(cudaFreeAsync(take(pooled), s));
  BESIDE(cudaDeviceSynchronize());
  BESIDE(cudaStreamSynchronize(s));
  BESIDE(cudaStreamQuery(s));
  BESIDE(cudaStreamSynchronize(idle));
  BESIDE(cudaStreamQuery(idle));
  BESIDE(cudaStreamSynchronize(0));
  BESIDE(cudaStreamQuery(0));
  BESIDE(cudaEventSynchronize(done));
  BESIDE(cudaEventQuery(done));
  BESIDE(cudaEventQuery(fresh));
  BESIDE(cudaEventElapsedTime(&time, done, done));
  BESIDE(cudaEventRecord(event, s), cudaEventQuery(event));
  BESIDE(cudaEventRecord(event, s), cudaEventSynchronize(event));
  BESIDE(cudaEventRecord(event, s), cudaEventElapsedTime(&time, done, event));
  BESIDE(cudaEventRecord(event, s), cudaStreamWaitEvent(0, event));
  BESIDE(cudaEventRecord(event, 0));
  BESIDE(cudaStreamWaitEvent(s, done));
  BESIDE(cudaStreamWaitEvent(s, fresh));
  BESIDE(cudaStreamWaitEvent(s, done, cudaEventWaitExternal));
  BESIDE(cudaStreamWaitEvent(idle, done, cudaEventWaitExternal));
  BESIDE(cudaEventRecordWithFlags(event, idle, cudaEventRecordExternal));
  BESIDE(cudaMemcpy(h, d, 4, inferred));
  BESIDE(cudaMemcpy(d, plain, 4, inferred));
  BESIDE(cudaMemcpyAsync(h, d, 4, inferred, idle));
  BESIDE(cudaMemcpyAsync(&flags, d, 4, inferred, idle));
  BESIDE(cudaMemcpyToSymbol(symbol, h, 4));
  BESIDE(cudaMemset(d, 0, 4));
  BESIDE(cudaMemcpyAsync(d, h, 4096000, inferred, s));
  BESIDE(cudaMemcpyAsync(h, h + 1, 4, inferred, s));
  BESIDE(add<<<1, 1>>>(d, 1), cudaGetLastError());
  BESIDE(add<<<1, 1, 0, idle>>>(d, 1), cudaGetLastError());
  BESIDE(add<<<0, 1, 0, s>>>(d, 1), cudaGetLastError());
  BESIDE(cudaStreamIsCapturing(0, &status));
  BESIDE(cudaStreamAddCallback(s, ignore, nullptr, 0));
  BESIDE(cudaStreamAttachMemAsync(s, m));
  BESIDE(cudaMemPrefetchAsync(m, 4, {cudaMemLocationTypeDevice, 0}, 0, s));
  BESIDE(cudaStreamCreate(&made));
  BESIDE(cudaStreamGetFlags(s, &flags));
  BESIDE(cudaStreamGetId(s, &id));
  BESIDE(cudaStreamGetPriority(s, &number));
  BESIDE(cudaStreamGetDevice(s, &number));
  BESIDE(cudaStreamGetAttribute(s, cudaLaunchAttributePriority, &value));
  BESIDE(cudaGraphExecUpdate(exec, graph, &info));
  BESIDE(cudaGraphUpload(exec, idle));
  BESIDE(cudaDeviceGraphMemTrim(0));
  BESIDE(cudaEventRecord(event, s),
         cudaStreamWaitEvent(s, event, cudaEventWaitExternal));
  BESIDE(cudaStreamWaitEvent(s, nullptr));
  BESIDE(cudaMemGetInfo(&size, &size));
  BESIDE(cudaDeviceSetLimit(cudaLimitStackSize, 2048));
  BESIDE(cudaGraphInstantiate(&second, graph));
  BESIDE(cudaGraphLaunch(exec, idle));
  BESIDE(cudaGraphLaunch(exec, 0));
  BESIDE(cudaGraphLaunch(exec, s));
  BESIDE(cudaGraphUpload(exec, s));
}

CASE(capture_modes_and_threads) {
  int* p;
  for (auto mode : {global, local, relaxed}) {
    for (auto own : {global, local, relaxed}) {
      const auto allocate = [&] {
        auto exchanged = own;
        cudaThreadExchangeStreamCaptureMode(&exchanged);
        std::printf(" %d", cudaMalloc(&p, 4));
        cudaThreadExchangeStreamCaptureMode(&exchanged);
        std::printf("/%d", exchanged);
      };
      std::printf("capture in mode %d, thread in mode %d ->", mode, own);
      for (bool is_same_thread : {true, false}) {
        cudaStream_t s = capturing(mode);
        is_same_thread ? allocate() : std::thread(allocate).join();
        std::printf("/%d", status_of(s));
        ended(s);
      }
      std::printf("\n");
    }
  }
  cudaGetLastError();
}

CASE(capture_of_two_at_once) {
  cudaEvent_t event = new_event();
  cudaStream_t s = capturing(), other = capturing();
  cudaEventRecord(event, s);
  SHOW(cudaStreamWaitEvent(other, event));
  VALUE(status_of(s) * 10 + status_of(other));
  ended(s), ended(other);
}

CASE(capture_of_a_destroyed_stream) {
  cudaStream_t s = capturing();
  SHOW(cudaStreamDestroy(s));
  SHOW(cudaDeviceSynchronize());
}

CASE(capture_mixed_with_building) {
  int* d = zeroed_cells();
  cudaStream_t s = capturing();
  add<<<1, 1, 0, s>>>(d, 1);
  cudaStreamCaptureStatus status;
  unsigned long long id = 0, next_id = 0;
  cudaGraph_t graph = nullptr, clone;
  const cudaGraphNode_t* last = nullptr;
  size_t count = 0;
  SHOW(cudaStreamGetCaptureInfo(s, &status, &id, &graph, &last, 0, &count));
  VALUE(status * 10 + count);
  cudaGraphNode_t node = add_step(graph, {multiply, d, 7}, {last[0]});
  SHOW(cudaStreamUpdateCaptureDependencies(s, &node, nullptr, 1, 9));
  SHOW(cudaStreamUpdateCaptureDependencies(s, &node, nullptr, 1, 1));
  add<<<1, 1, 0, s>>>(d, 1);
  node = add_empty(graph);
  SHOW(cudaStreamUpdateCaptureDependencies(s, &node, nullptr, 1, 0));
  add<<<1, 1, 0, s>>>(d, 1);
  SHOW(cudaGraphClone(&clone, graph));
  VALUE(ended(s) == graph);
  SHAPE(graph);
  SHOW(cudaStreamUpdateCaptureDependencies(s, &node, nullptr, 1, 0));
  if (nodes_of(graph).empty()) return;
  node = nodes_of(graph).back();
  SHOW(cudaStreamBeginCaptureToGraph(s, graph, &node, nullptr, 1, global));
  cudaStreamGetCaptureInfo(s, &status, &next_id);
  VALUE(next_id != id);
  multiply<<<1, 1, 0, s>>>(d, 2);
  VALUE(ended(s) == graph);
  SHAPE(graph);
  run_once(graph);
  VALUE(read(d));

  add_empty(graph);
  cudaStreamBeginCaptureToGraph(s, graph, nullptr, nullptr, 0, global);
  add<<<1, 1, 0, s>>>(d, 1);
  SHOW(cudaStreamEndCapture(s, &graph));
  s = capturing();
  add<<<1, 1, 0, s>>>(d, 1);
  cudaStreamUpdateCaptureDependencies(s, nullptr, nullptr, 0, 1);
  SHOW(cudaStreamEndCapture(s, &graph));
  s = capturing();
  cudaStreamGetCaptureInfo(s, &status, &id, &graph);
  add_empty(graph);
  add<<<1, 1, 0, s>>>(d, 1);
  SHOW(cudaStreamEndCapture(s, &graph));
  s = capturing();
  cudaStreamGetCaptureInfo(s, &status, &id, &graph);
  SHOW(cudaGraphDestroy(graph));
  SHOW(cudaStreamEndCapture(s, &graph));
}

CASE(capture_of_external_events) {
  int* d = zeroed_cells();
  cudaEvent_t start = new_event(), stop = new_event(), gate = new_event();
  cudaStream_t s = capturing();
  SHOW(cudaStreamWaitEvent(s, gate, cudaEventWaitExternal));
  SHOW(cudaEventRecordWithFlags(start, s, cudaEventRecordExternal));
  add<<<1, 1, 0, s>>>(d, 1);
  cudaEventRecordWithFlags(stop, s, cudaEventRecordExternal);
  cudaGraph_t graph = ended(s);
  SHAPE(graph);
  float time = 0;
  SHOW(cudaEventElapsedTime(&time, start, stop));
  SHOW(cudaGraphLaunch(instantiated(graph), s));
  SHOW(cudaEventSynchronize(stop));
  SHOW(cudaEventElapsedTime(&time, start, stop));
  VALUE(time > 0);
}
