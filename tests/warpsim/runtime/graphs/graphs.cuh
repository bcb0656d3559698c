// What the cases on graphs share.
#pragma once

#include <algorithm>
#include <vector>

#include "../transcript/transcript.cuh"

static __global__ void add(int* cells, int amount) {
  cells[threadIdx.x] += amount;
}

static __global__ void multiply(int* cells, int factor) {
  cells[threadIdx.x] *= factor;
}

using Nodes = std::vector<cudaGraphNode_t>;

constexpr auto inferred = cudaMemcpyDefault;

inline int* zeroed_cells() {
  int* cells = on_device<int>(64);
  cudaMemset(cells, 0, 64 * sizeof(int));
  cudaDeviceSynchronize();
  return cells;
}

inline int read(const int* cell) {
  int value = -1;
  cudaDeviceSynchronize();
  cudaMemcpy(&value, cell, sizeof value, cudaMemcpyDefault);
  return value;
}

inline void count_call(void* counter) { ++*static_cast<int*>(counter); }

inline cudaGraph_t new_graph() {
  cudaGraph_t graph = nullptr;
  cudaGraphCreate(&graph, 0);
  return graph;
}

inline cudaGraphExec_t instantiated(cudaGraph_t graph, int flags = 0) {
  cudaGraphExec_t exec = nullptr;
  cudaGraphInstantiate(&exec, graph, flags);
  return exec;
}

inline void run_once(cudaGraph_t graph) {
  cudaGraphExec_t exec = instantiated(graph);
  cudaGraphLaunch(exec, 0);
  cudaDeviceSynchronize();
  cudaGraphExecDestroy(exec);
}

inline cudaStream_t capturing(
    cudaStreamCaptureMode mode = cudaStreamCaptureModeGlobal,
    unsigned flags = cudaStreamDefault) {
  cudaStream_t stream = new_stream(flags);
  cudaStreamBeginCapture(stream, mode);
  return stream;
}

inline cudaGraph_t ended(cudaStream_t stream) {
  cudaGraph_t graph = nullptr;
  cudaStreamEndCapture(stream, &graph);
  return graph;
}

inline int status_of(cudaStream_t stream) {
  cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
  cudaStreamIsCapturing(stream, &status);
  return status;
}

inline Nodes nodes_of(cudaGraph_t graph) {
  size_t count = 0;
  cudaGraphGetNodes(graph, nullptr, &count);
  Nodes nodes(count);
  if (count > 0) cudaGraphGetNodes(graph, nodes.data(), &count);
  return nodes;
}

// -1 for a node that is not in the graph.
inline int index_in(cudaGraph_t graph, cudaGraphNode_t node) {
  const Nodes nodes = nodes_of(graph);
  const auto found = std::find(nodes.begin(), nodes.end(), node);
  return found == nodes.end() ? -1 : found - nodes.begin();
}

// Prints each node's type, and then each edge.
#define SHAPE(...) show_shape(#__VA_ARGS__, (__VA_ARGS__))
inline void show_shape(const char* name, cudaGraph_t graph) {
  std::printf("shape of %s -> types", name);
  for (cudaGraphNode_t node : nodes_of(graph)) {
    cudaGraphNodeType type = cudaGraphNodeTypeCount;
    cudaGraphNodeGetType(node, &type);
    std::printf(" %d", type);
  }
  cudaGraphNode_t from[32], to[32];
  size_t count = 32;
  if (cudaGraphGetEdges(graph, from, to, nullptr, &count) != cudaSuccess)
    count = 0;
  std::printf("; edges");
  for (size_t i = 0; i < count; ++i)
    std::printf(" %d>%d", index_in(graph, from[i]), index_in(graph, to[i]));
  std::printf("; %s\n", cudaGetErrorName(cudaGetLastError()));
}

// The parameters of a node that runs add or multiply on one cell.
struct Step : cudaKernelNodeParams {
  Step(void (*kernel)(int*, int), int* cells, int number)
      : cudaKernelNodeParams{(void*)kernel, 1, 1, 0, arguments, nullptr},
        cells(cells),
        number(number) {}
  const cudaKernelNodeParams* get() const { return this; }

  int* cells;
  int number;
  void* arguments[2] = {&cells, &number};
};

inline cudaGraphNode_t add_step(cudaGraph_t graph, const Step& step,
                                const Nodes& after = {}) {
  cudaGraphNode_t node = nullptr;
  cudaGraphAddKernelNode(&node, graph, after.data(), after.size(), &step);
  return node;
}

inline cudaGraphNode_t add_empty(cudaGraph_t graph, const Nodes& after = {}) {
  cudaGraphNode_t node = nullptr;
  cudaGraphAddEmptyNode(&node, graph, after.data(), after.size());
  return node;
}
