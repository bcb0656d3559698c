// Races between the nodes of a graph, and other mistakes with graphs.
#pragma once

#include "case.cuh"

__global__ void sow(int* cells) {
  cells[threadIdx.x] = 1;  // fault: no_edge no_join two_graphs in_child
}
__global__ void reap(const int* cells, int* out) {
  const int i = threadIdx.x;
  out[i] = cells[i];  // fault: no_edge no_join two_graphs in_child fill_node
}
__global__ void tend(int* cells) {
  cells[threadIdx.x] += 1;  // fault: node_overrun copy_node
}
__global__ void glean(const int* cells, int* out) {
  *out = *cells;  // fault: freed_by_graph
}

inline cudaGraph_t new_graph() {
  cudaGraph_t graph = nullptr;
  cudaGraphCreate(&graph, 0);
  return graph;
}

template <typename... Arguments>
cudaGraphNode_t kernel_node(cudaGraph_t graph, void* kernel,
                            Arguments... arguments) {
  void* list[] = {&arguments...};
  const cudaKernelNodeParams parameters{kernel, 1, 32, 0, list, nullptr};
  cudaGraphNode_t node = nullptr;
  cudaGraphAddKernelNode(&node, graph, nullptr, 0, &parameters);
  return node;
}

inline void add_edge(cudaGraph_t graph, cudaGraphNode_t from,
                     cudaGraphNode_t to) {
  cudaGraphAddDependencies(graph, &from, &to, nullptr, 1);
}

inline cudaGraphExec_t launched(cudaGraph_t graph,
                                cudaStream_t stream = nullptr) {
  cudaGraphExec_t exec = nullptr;
  cudaGraphInstantiate(&exec, graph);
  expect(cudaGraphLaunch(exec, stream) == cudaSuccess);
  return exec;
}

inline cudaStream_t capturing() {
  cudaStream_t stream = new_stream();
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  return stream;
}

inline cudaGraph_t captured(cudaStream_t stream) {
  cudaGraph_t graph = nullptr;
  cudaStreamEndCapture(stream, &graph);
  return graph;
}

inline void follow(cudaStream_t stream, cudaStream_t leader) {
  cudaEvent_t event = nullptr;
  cudaEventCreate(&event);
  cudaEventRecord(event, leader);
  cudaStreamWaitEvent(stream, event);
}

FAULT(no_edge, "between nodes of a graph|missing an edge") {
  int *cells = zeros(32), *out = fresh(32);
  cudaGraph_t graph = new_graph();
  cudaGraphNode_t first = kernel_node(graph, (void*)sow, cells);
  cudaGraphNode_t second = kernel_node(graph, (void*)reap, cells, out);
  if (mended) add_edge(graph, first, second);
  launched(graph);
}

FAULT(no_join, "between nodes of a graph|missing an edge") {
  int *cells = zeros(32), *out = fresh(32);
  cudaStream_t side = new_stream(), stream = capturing();
  follow(side, stream);
  sow<<<1, 32, 0, side>>>(cells);
  if (mended) follow(stream, side);
  reap<<<1, 32, 0, stream>>>(cells, out);
  follow(stream, side);
  launched(captured(stream));
}

FAULT(in_child, "between nodes of a graph") {
  int *cells = zeros(32), *out = fresh(32);
  cudaGraph_t graph = new_graph(), child = new_graph();
  kernel_node(child, (void*)sow, fresh(32));
  kernel_node(child, (void*)sow, cells);
  cudaGraphNode_t first = nullptr;
  cudaGraphAddChildGraphNode(&first, graph, nullptr, 0, child);
  cudaGraphNode_t second = kernel_node(graph, (void*)reap, cells, out);
  if (mended) add_edge(graph, first, second);
  launched(graph);
}

void fill_node(bool mended) {
  int *cells = zeros(32), *out = fresh(32);
  cudaGraph_t g = new_graph();
  cudaGraphNode_t fill = nullptr;
  const cudaMemsetParams p{cells, 0, 7, 4, 32, 1};
  cudaGraphAddMemsetNode(&fill, g, nullptr, 0, &p);  // fault: fill_node
  cudaGraphNode_t reader = kernel_node(g, (void*)reap, cells, out);
  if (mended) add_edge(g, fill, reader);
  launched(g);
}
FAULT(fill_node, "between nodes of a graph") { fill_node(mended); }

void copy_node(bool mended) {
  int *cells = zeros(32), *out = fresh(32);
  cudaStream_t side = new_stream(), stream = capturing();
  follow(side, stream);
  tend<<<1, 32, 0, stream>>>(cells);
  if (mended) follow(side, stream);
  const auto kind = cudaMemcpyDefault;
  cudaMemcpyAsync(out, cells, 128, kind, side);  // fault: copy_node
  follow(stream, side);
  launched(captured(stream));
}
FAULT(copy_node, "between nodes of a graph") { copy_node(mended); }

FAULT(two_graphs, "between streams") {
  int *cells = zeros(32), *out = fresh(32);
  cudaGraph_t writer = new_graph(), reader = new_graph();
  kernel_node(writer, (void*)sow, cells);
  kernel_node(reader, (void*)reap, cells, out);
  cudaStream_t stream = new_stream();
  launched(writer, stream);
  launched(reader, mended ? stream : new_stream());
}

FAULT(node_overrun, "out-of-bounds") {
  int* cells = zeros(32);
  cudaStream_t stream = capturing();
  tend<<<1, mended ? 32 : 33, 0, stream>>>(cells);
  launched(captured(stream));
}

FAULT(freed_by_graph, "free") {
  int *cells = nullptr, *out = fresh(1);
  cudaStream_t stream = capturing();
  cudaMallocAsync(&cells, 4, stream);
  cudaMemsetAsync(cells, 0, 4, stream);
  if (!mended) cudaFreeAsync(cells, stream);
  glean<<<1, 1, 0, stream>>>(cells, out);
  launched(captured(stream));
}

void stale_node(bool mended) {
  int* cells = fresh(32);
  cudaStream_t stream = capturing();
  cudaMemsetAsync(cells, 0, 128, stream);
  cudaGraphExec_t exec = launched(captured(stream));
  if (!mended) cudaFree(cells);
  cudaGraphLaunch(exec, stream);  // fault: stale_node
}
FAULT(stale_node, "cudaGraphLaunch") { stale_node(mended); }

void wait_in_capture(bool mended) {
  cudaStream_t stream = capturing();
  if (!mended) cudaStreamSynchronize(stream);  // fault: wait_in_capture
  expect((captured(stream) != nullptr) == mended);
}
FAULT(wait_in_capture, "refused cudaStreamSynchronize") {
  wait_in_capture(mended);
}

CLEAN(replays_follow_each_other) {
  int *cells = zeros(64), *scratch = nullptr;
  cudaStream_t side = new_stream(), stream = capturing();
  cudaMallocAsync(&scratch, 128, stream);
  follow(side, stream);
  tend<<<1, 32, 0, stream>>>(cells);
  sow<<<1, 32, 0, side>>>(scratch);
  reap<<<1, 32, 0, side>>>(scratch, cells + 32);
  follow(stream, side);
  cudaFreeAsync(scratch, stream);
  cudaGraphExec_t exec = launched(captured(stream));
  cudaDeviceSynchronize();
  for (int i = 1; i < 300; ++i) cudaGraphLaunch(exec, i % 3 ? stream : side);
  cudaDeviceSynchronize();
  expect(fetch(cells, 64)[31] == 300 && fetch(cells, 64)[63] == 1);
}
