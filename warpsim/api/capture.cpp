// Capturing streams.
#include "runtime/graphs/capture.h"

#include <utility>

#include "api/graph_handles.h"

using namespace warpsim::api;

namespace {

static_assert(cudaStreamCaptureModeGlobal == 0 &&
              cudaStreamCaptureModeThreadLocal == 1 &&
              cudaStreamCaptureModeRelaxed == 2);

cudaStreamCaptureStatus status_of(const Capture* capture) {
  if (!capture) return cudaStreamCaptureStatusNone;
  return capture->is_active() ? cudaStreamCaptureStatusActive
                              : cudaStreamCaptureStatusInvalidated;
}

// The edges that a capture makes are all of the plain kind.
std::vector<Link> plain_links_to(const Call& call, const cudaGraphNode_t* nodes,
                                 const cudaGraphEdgeData* data, size_t count) {
  std::vector<Link> links = links_to(call, nodes, data, count);
  for (const Link& link : links) {
    if (link.data != 0) call.refuse("edge data in a capture");
  }
  return links;
}

}  // namespace

extern "C" {

cudaError_t cudaStreamBeginCapture(cudaStream_t stream,
                                   cudaStreamCaptureMode mode) {
  return enter(HERE, [&](const Call& call) {
    begin_capture(call, call.stream(stream), static_cast<CaptureMode>(mode),
                  nullptr, {});
  });
}

cudaError_t cudaStreamBeginCaptureToGraph(
    cudaStream_t stream, cudaGraph_t graph, const cudaGraphNode_t* after,
    const cudaGraphEdgeData* data, size_t count, cudaStreamCaptureMode mode) {
  return enter(HERE, [&](const Call& call) {
    begin_capture(call, call.stream(stream), static_cast<CaptureMode>(mode),
                  &graph_at(call, graph),
                  plain_links_to(call, after, data, count));
  });
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph) {
  return enter(HERE, [&](const Call& call) {
    if (graph) *graph = nullptr;
    const Handle made =
        end_capture(call, call.stream(stream), graph != nullptr);
    if (graph) *graph = pointer_to<CUgraph_st>(made.number);
  });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream,
                                  cudaStreamCaptureStatus* status) {
  return enter(HERE, [&](const Call& call) {
    out(status) = status_of(capture_of(call, call.stream(stream)));
  });
}

cudaError_t cudaStreamGetCaptureInfo(cudaStream_t handle,
                                     cudaStreamCaptureStatus* status,
                                     unsigned long long* id, cudaGraph_t* graph,
                                     const cudaGraphNode_t** dependencies,
                                     const cudaGraphEdgeData** data,
                                     size_t* count) {
  return enter(HERE, [&](const Call& call) {
    Stream& stream = call.stream(handle);
    const Capture* capture = capture_of(call, stream);
    require(dependencies || !data);
    out(status) = status_of(capture);
    if (*status != cudaStreamCaptureStatusActive) return;
    const std::vector<Handle>& nodes = stream.captured.nodes;
    if (id)
      *id = capture->graph->handle().number;  // As recorded, a graph has one.
    if (graph) *graph = handle_of(*capture->graph);
    static_assert(sizeof(Handle) == sizeof(void*));
    if (dependencies)
      *dependencies = reinterpret_cast<const cudaGraphNode_t*>(nodes.data());
    if (data) {
      stream.captured.edge_data.resize(nodes.size());
      *data = reinterpret_cast<const cudaGraphEdgeData*>(
          stream.captured.edge_data.data());
    }
    if (count) *count = nodes.size();
  });
}

cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream,
                                                cudaGraphNode_t* nodes,
                                                const cudaGraphEdgeData* data,
                                                size_t count, unsigned flags) {
  return enter(HERE, [&](const Call& call) {
    require(flags <= cudaStreamSetCaptureDependencies);
    update_capture_dependencies(call.stream(stream),
                                plain_links_to(call, nodes, data, count),
                                flags == cudaStreamSetCaptureDependencies);
  });
}

cudaError_t cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode* mode) {
  return enter(HERE, [&](const Call& call) {
    const auto wanted = static_cast<CaptureMode>(out(mode));
    require(wanted <= CaptureMode::relaxed);
    *mode = static_cast<cudaStreamCaptureMode>(
        std::exchange(call.thread.capture_mode, wanted));
  });
}

}  // extern "C"
