#include "runtime/graphs/capture.h"

#include <algorithm>

#include "runtime/graphs/nodes.h"

namespace warpsim::runtime {
namespace {

bool is_legacy(const Call& call, const Stream& stream) {
  return &stream == &call.session.streams().legacy(stream.device);
}

// Whether the legacy stream of `device` would have to wait for it.
bool blocks_legacy(const Capture& capture, int device) {
  return std::ranges::any_of(capture.streams, [&](const Stream* stream) {
    return stream->device == device && !stream->is_non_blocking;
  });
}

template <class Test>
bool invalidate_if(const Call& call, const Test& is_in_the_way) {
  bool found = false;
  for (const auto& capture : call.session.graphs().captures) {
    if (is_in_the_way(*capture)) found = capture->is_invalidated = true;
  }
  return found;
}

[[noreturn]] void reject(const Call& call, Error code,
                         const std::string& reason, std::string_view mend) {
  call.reject(code, reason, mend, /*by_capture=*/true);
}

[[noreturn]] void reject_legacy(const Call& call) {
  reject(call, Error::StreamCaptureImplicit,
         "It uses the default stream, which would have to wait for a "
         "stream that is being captured.",
         "Give the captured stream to every launch, and use the Async "
         "forms of copies and fills.");
}

Capture& active_capture(const Stream& stream) {
  require(stream.captured.capture != nullptr, Error::IllegalState);
  require(stream.captured.capture->is_active(),
          Error::StreamCaptureInvalidated);
  return *stream.captured.capture;
}

void depend_on(Stream& stream, Handle node) {
  if (std::ranges::count(stream.captured.nodes, node) == 0)
    stream.captured.nodes.push_back(node);
}

void capture_node(const Call& call, Stream& stream, Payload payload) {
  Graph& graph = *active_capture(stream).graph;
  stream.captured.nodes = {
      add_node(graph, job_of(call, std::move(payload), stream.device),
               capture_dependencies(call, stream))
          .handle};
}

// Whether the stream in which it began has waited for the last work of the
// rest.
bool is_joined(const Call& call, const Capture& capture) {
  const Graphs& graphs = call.session.graphs();
  const auto joined =
      ancestry(capture_dependencies(call, *capture.streams.front()));
  const auto is_waited_for = [&](Handle node) {
    return !graphs.has_node(node) || joined.contains(&graphs.node(node));
  };
  return std::ranges::all_of(capture.loose_ends, is_waited_for) &&
         std::ranges::all_of(capture.streams, [&](const Stream* stream) {
           return std::ranges::all_of(stream->captured.nodes, is_waited_for);
         });
}

}  // namespace

void begin_capture(const Call& call, Stream& stream, CaptureMode mode,
                   Graph* graph, std::span<const Link> dependencies) {
  require(mode <= CaptureMode::relaxed);
  if (is_legacy(call, stream)) {
    reject(call, Error::StreamCaptureUnsupported,
           "The default stream cannot be captured.",
           "Capture a stream from cudaStreamCreate.");
  }
  require(!stream.captured.capture && !(graph && graph->is_being_captured),
          Error::IllegalState);
  if (graph) graph->require_dependencies(dependencies);
  Graphs& graphs = call.session.graphs();
  const auto capture = std::make_shared<Capture>();
  capture->made_its_graph = graph == nullptr;
  capture->graph = graph ? graph : &graphs.create();
  capture->graph->is_being_captured = true;
  capture->mode = mode;
  capture->thread = call.thread.number;
  capture->streams = {&stream};
  stream.captured = {graphs.captures.emplace_back(capture), {}};
  update_capture_dependencies(stream, dependencies, true);
}

Handle end_capture(const Call& call, Stream& stream, bool is_wanted) {
  const std::shared_ptr<Capture> capture = stream.captured.capture;
  require(capture != nullptr, Error::IllegalState);
  if (capture->streams.front() != &stream) {
    capture->is_invalidated = true;
    reject(call, Error::StreamCaptureUnmatched,
           "The capture began in another stream.",
           "End it in the stream that was given to cudaStreamBeginCapture.");
  }
  const bool is_own = capture->mode == CaptureMode::relaxed ||
                      capture->thread == call.thread.number;
  const bool is_sound =
      is_own && capture->is_active() && is_joined(call, *capture);
  const Handle graph = capture->graph->handle();
  call.session.graphs().end(*capture, is_wanted && is_sound);
  require(is_own, Error::StreamCaptureWrongThread);
  require(!capture->is_invalidated, Error::StreamCaptureInvalidated);
  if (!is_sound) {
    reject(call, Error::StreamCaptureUnjoined,
           "The stream in which the capture began has not waited for all "
           "the work that was captured.",
           "Record an event at the end of each other stream, and wait for "
           "it in this one with cudaStreamWaitEvent.");
  }
  return graph;
}

const Capture* capture_of(const Call& call, const Stream& stream) {
  if (is_legacy(call, stream)) {
    for (const auto& capture : call.session.graphs().captures)
      require(!blocks_legacy(*capture, stream.device),
              Error::StreamCaptureImplicit);
  }
  return stream.captured.capture.get();
}

void capture_work(const Call& call, Stream& stream, Action action) {
  const auto* host = std::get_if<HostFunction>(&action);
  if (host && host->function == 0) require_outside_capture(call, stream);
  const auto capture = [&]<class Kind>(Kind& work) {
    if constexpr (std::is_same_v<Kind, Marker>) {
      require_outside_capture(call, stream);
    } else {
      capture_node(call, stream, std::move(work));
    }
  };
  std::visit(capture, action);
}

void capture_record(const Call& call, Stream& stream, Handle event,
                    bool external) {
  if (external) return capture_node(call, stream, EventRecord{event});
  active_capture(stream);
  call.event(event).captured = stream.captured;
}

std::vector<Link> capture_dependencies(const Call& call, const Stream& stream) {
  const Graphs& graphs = call.session.graphs();
  std::vector<Link> links;
  for (const Handle node : stream.captured.nodes) {
    if (graphs.has_node(node)) links.push_back({&graphs.node(node)});
  }
  return links;
}

void update_capture_dependencies(Stream& stream, std::span<const Link> nodes,
                                 bool replaces) {
  active_capture(stream).graph->require_dependencies(nodes);
  if (replaces) stream.captured.nodes.clear();
  for (const Link& link : nodes) depend_on(stream, link.node->handle);
}

void capture_wait(const Call& call, Stream& stream, Handle handle,
                  bool external) {
  if (stream.captured.capture) active_capture(stream);
  if (external) return capture_node(call, stream, EventWait{handle});
  const Event& event = call.event(handle);
  const std::shared_ptr<Capture>& source = event.captured.capture;
  if (!source) {
    if (event.record == 0) return;
    invalidate_capture(stream);
    reject(
        call, Error::StreamCaptureIsolation,
        "The stream is being captured, and the event was recorded outside the "
        "capture.",
        "Wait before the capture begins, or pass cudaEventWaitExternal.");
  }
  if (!source->is_active()) {
    invalidate_capture(stream);
    throw ApiError{Error::InvalidValue};
  }
  if (is_legacy(call, stream)) {
    source->is_invalidated = true;
    reject_legacy(call);
  }
  if (!stream.captured.capture) {
    stream.captured.capture = source;
    source->streams.push_back(&stream);
  } else if (stream.captured.capture != source) {
    source->is_invalidated = true;
    invalidate_capture(stream);
    reject(call, Error::StreamCaptureMerge,
           "The stream and the event are in different captures.",
           "Begin one capture, and bring other streams into it with "
           "cudaStreamWaitEvent.");
  }
  for (const Handle node : event.captured.nodes) depend_on(stream, node);
}

void invalidate_capture(const Stream& stream) {
  if (stream.captured.capture) stream.captured.capture->is_invalidated = true;
}

void leave_capture(const Call& call, Stream& stream) {
  const std::shared_ptr<Capture> capture = stream.captured.capture;
  if (!capture) return;
  if (capture->streams.front() == &stream)
    return call.session.graphs().end(*capture, false);
  std::erase(capture->streams, &stream);
  for (const Handle node : stream.captured.nodes)
    capture->loose_ends.push_back(node);
  stream.captured = {};
}

void require_outside_capture(const Call& call, const Stream& stream) {
  if (stream.captured.capture) {
    invalidate_capture(stream);
    reject(call, Error::StreamCaptureUnsupported,
           "Its stream is being captured, and a graph cannot hold this call.",
           "Make the call before cudaStreamBeginCapture or after "
           "cudaStreamEndCapture.");
  }
  if (is_legacy(call, stream) &&
      invalidate_if(call, [&](const Capture& capture) {
        return blocks_legacy(capture, stream.device);
      }))
    reject_legacy(call);
}

void require_outside_capture(const Call& call, const Event& event) {
  const std::shared_ptr<Capture>& capture = event.captured.capture;
  if (!capture) return;
  const bool is_active = capture->is_active();
  capture->is_invalidated = true;
  reject(call, is_active ? Error::CapturedEvent : Error::InvalidValue,
         "Its event was recorded in a capture, where it makes an edge and "
         "never happens.",
         "Record it outside the capture, or with cudaEventRecordWithFlags "
         "and cudaEventRecordExternal.");
}

void require_no_capture_on_device(const Call& call) {
  if (invalidate_if(call, [&](const Capture& capture) {
        return std::ranges::count(capture.streams, call.thread.device,
                                  &Stream::device) != 0;
      })) {
    reject(call, Error::StreamCaptureUnsupported,
           "A stream is being captured, so its work is not running and "
           "cannot be waited for.",
           "Wait after cudaGraphLaunch instead.");
  }
}

void require_safe_beside_captures(const Call& call) {
  const ThreadState& thread = call.thread;
  if (thread.capture_mode == CaptureMode::relaxed) return;
  if (invalidate_if(call, [&](const Capture& capture) {
        if (capture.thread == thread.number)
          return capture.mode != CaptureMode::relaxed;
        return capture.mode == CaptureMode::global &&
               thread.capture_mode == CaptureMode::global;
      })) {
    reject(
        call, Error::StreamCaptureUnsupported,
        "A stream is being captured, and the graph would not repeat this call.",
        "Make the call outside the capture, or capture with "
        "cudaStreamCaptureModeRelaxed.");
  }
}

}  // namespace warpsim::runtime
