// Memory that graphs allocate and free.
#include "graphs.cuh"

static cudaMemAllocNodeParams request(size_t size) {
  cudaMemAllocNodeParams p = {};
  p.poolProps.allocType = cudaMemAllocationTypePinned;
  p.poolProps.location = {cudaMemLocationTypeDevice, 0};
  p.bytesize = size;
  return p;
}

#define FOOTPRINT(when) show_footprint(when)
static void show_footprint(const char* when) {
  cudaDeviceSynchronize();
  std::printf("MiB used, high, reserved, high %s ->", when);
  for (int attribute = 0; attribute < 4; ++attribute) {
    size_t bytes = 1;
    cudaDeviceGetGraphMemAttribute(0, (cudaGraphMemAttributeType)attribute,
                                   &bytes);
    std::printf(" %g", bytes / 1048576.0);
  }
  std::printf("\n");
}

CASE(memory_accounts) {
  const auto scratch = [](size_t size, bool frees, void** address = nullptr) {
    cudaStream_t s = capturing();
    void* p;
    cudaMallocAsync(&p, size, s);
    if (frees) cudaFreeAsync(p, s);
    if (address) *address = p;
    return instantiated(ended(s));
  };
  cudaStream_t s = new_stream();
  cudaGraphExec_t small = scratch(100, true), large = scratch(64 << 20, true);
  FOOTPRINT("at first");
  cudaGraphLaunch(small, s);
  FOOTPRINT("after a small graph");
  cudaGraphLaunch(large, s);
  FOOTPRINT("after a large one");
  cudaGraphLaunch(scratch(64 << 20, true), s);
  FOOTPRINT("after another");
  SHOW(cudaDeviceGraphMemTrim(0));
  FOOTPRINT("after a trim");
  size_t bytes = 0;
  SHOW(cudaDeviceSetGraphMemAttribute(0, cudaGraphMemAttrUsedMemHigh, &bytes));
  SHOW(cudaDeviceSetGraphMemAttribute(0, cudaGraphMemAttrReservedMemHigh,
                                      &bytes));
  SHOW(cudaDeviceSetGraphMemAttribute(0, cudaGraphMemAttrUsedMemCurrent,
                                      &bytes));
  SHOW(cudaDeviceGraphMemTrim(99));
  void* kept;
  cudaGraphLaunch(scratch(64 << 20, false, &kept), s);
  cudaDeviceSynchronize();
  cudaDeviceGraphMemTrim(0);
  FOOTPRINT("with memory kept");
  cudaFree(kept);
  FOOTPRINT("after its free");
  cudaDeviceGraphMemTrim(0);
  FOOTPRINT("after a second trim");
}

CASE(memory_within_a_graph) {
  int *h = pinned<int>(1), *p = nullptr, *next = nullptr;
  cudaStream_t s = capturing();
  SHOW(cudaMallocAsync(&p, 256, s));
  SHOW(cudaMemsetAsync(p, 0, 256, s));
  add<<<1, 1, 0, s>>>(p, 6);
  SHOW(cudaMemcpyAsync(h, p, 4, inferred, s));
  SHOW(cudaFreeAsync(p, s));
  cudaMallocAsync(&next, 256, s);
  VALUE(next == p);
  cudaFreeAsync(next, s);
  cudaGraph_t g = ended(s), clone;
  SHAPE(g);
  const Nodes nodes = nodes_of(g);
  cudaMemAllocNodeParams got = {};
  SHOW(cudaGraphMemAllocNodeGetParams(nodes[0], &got));
  VALUE(got.dptr == p), VALUE(got.bytesize), VALUE(got.poolProps.location.type);
  SHOW(cudaGraphMemFreeNodeGetParams(nodes[4], &next));
  VALUE(next == p);
  cudaGraphExec_t x = instantiated(g), second;
  cudaGraphNode_t n;
  SHOW(cudaGraphInstantiate(&second, g));
  SHOW(cudaGraphClone(&clone, g));
  SHOW(cudaGraphAddChildGraphNode(&n, new_graph(), 0, 0, g));
  SHOW(cudaGraphDestroyNode(nodes[2]));
  SHOW(cudaGraphRemoveDependencies(g, &nodes[0], &nodes[1], nullptr, 1));
  for (int i = 0; i < 3; ++i) SHOW(cudaGraphLaunch(x, s));
  SHOW(cudaStreamSynchronize(s));
  VALUE(*h);
  SHOW(cudaFree(p));
  cudaGraphExecDestroy(x);
  SHOW(cudaGraphInstantiate(&second, g));
}

CASE(memory_that_outlives_a_launch) {
  cudaGraph_t g = new_graph(), freeing = new_graph();
  cudaGraphNode_t allocation, n;
  cudaMemAllocNodeParams p = request(0);
  SHOW(cudaGraphAddMemAllocNode(&n, new_graph(), 0, 0, &p));
  p = request(4), p.poolProps.location.id = 99;
  SHOW(cudaGraphAddMemAllocNode(&n, new_graph(), 0, 0, &p));
  p = request(256);
  SHOW(cudaGraphAddMemAllocNode(&allocation, g, 0, 0, &p));
  int* d = (int*)p.dptr;
  const cudaMemsetParams fill = {d, 0, 9, 4, 1, 1};
  cudaGraphAddMemsetNode(&n, g, &allocation, 1, &fill);
  SHOW(cudaGraphAddMemFreeNode(&n, freeing, 0, 0, on_device(4)));
  SHOW(cudaGraphAddMemFreeNode(&n, freeing, 0, 0, nullptr));
  cudaStream_t s = new_stream();
  cudaGraphExec_t x = instantiated(g);
  SHOW(cudaGraphLaunch(x, s));
  VALUE(read(d));
  SHOW(cudaGraphLaunch(x, s));
  SHOW(cudaFreeAsync(d, s));
  SHOW(cudaGraphLaunch(x, s));
  VALUE(read(d));
  SHOW(cudaFree(d));
  SHOW(cudaGraphAddMemFreeNode(&n, freeing, 0, 0, d));
  SHOW(cudaGraphAddMemFreeNode(&n, freeing, 0, 0, d));
  cudaGraphExec_t frees = instantiated(freeing);
  for (int i = 0; i < 2; ++i) {
    SHOW(cudaGraphLaunch(x, s));
    SHOW(cudaGraphLaunch(frees, s));
  }
  SHOW(cudaGraphLaunch(frees, s));
  SHOW(cudaStreamSynchronize(s));
  cudaGraphExecDestroy(x);
  x = instantiated(g, cudaGraphInstantiateFlagAutoFreeOnLaunch);
  for (int i = 0; i < 2; ++i) SHOW(cudaGraphLaunch(x, s));
  cudaGraphExecDestroy(x), cudaGraphDestroy(g);
  VALUE(read(d));
  SHOW(cudaFree(d));
}

CASE(memory_in_an_update) {
  int* h = pinned<int>(1);
  const auto record = [&](int value) {
    cudaStream_t s = capturing();
    int* p;
    cudaMallocAsync(&p, 256, s);
    cudaMemsetAsync(p, value, 4, s);
    cudaMemcpyAsync(h, p, 4, inferred, s);
    cudaFreeAsync(p, s);
    return ended(s);
  };
  cudaGraphExec_t x = instantiated(record(1));
  cudaGraphExecUpdateResultInfo info = {};
  SHOW(cudaGraphExecUpdate(x, record(2), &info));
  VALUE(info.result);
  SHOW(cudaGraphLaunch(x, 0));
  VALUE(read(h));
  cudaGraph_t first = record(3);
  x = instantiated(first);
  SHOW(cudaGraphExecUpdate(x, first, &info));
  cudaGraphDestroy(first);
  SHOW(cudaGraphExecUpdate(x, record(4), &info));
  SHOW(cudaGraphLaunch(x, 0));
  VALUE(read(h));
}
