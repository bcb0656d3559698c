#include "runtime/graphs/graphs.h"

#include <algorithm>
#include <utility>

namespace warpsim::runtime {

Graph& Graphs::keep(const std::shared_ptr<Graph>& graph) {
  return *(kept_[graph->handle()] = graph);
}

std::shared_ptr<Graph> Graphs::take(Handle graph) {
  require(!find(kept_, graph)->is_being_captured, Error::IllegalState);
  return std::move(kept_.extract(graph).mapped());
}

void Graphs::end(Capture& capture, bool is_wanted) {
  Graph& graph = *std::exchange(capture.graph, nullptr);
  graph.is_being_captured = false;
  if (capture.made_its_graph && !is_wanted) take(graph.handle());
  for (Stream* stream : std::exchange(capture.streams, {}))
    stream->captured = {};
  std::erase_if(captures,
                [&](const auto& one) { return one.get() == &capture; });
}

void Graphs::reset(int device) {
  ++resets[device];
  footprints[device] = {};
  for (const auto& capture : std::vector(captures)) {
    if (std::ranges::count(capture->streams, device, &Stream::device) != 0)
      end(*capture, false);
  }
}

HostCall Graphs::remember(const HostCall& call, report::World& world) {
  return {call.name, call.return_address,
          stacks_.insert(world.capture(call)).first->return_addresses};
}

}  // namespace warpsim::runtime
