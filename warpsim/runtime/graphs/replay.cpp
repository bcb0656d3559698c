#include "runtime/graphs/replay.h"

#include <algorithm>
#include <unordered_map>

#include "runtime/graphs/capture.h"
#include "runtime/graphs/executable.h"

namespace warpsim::runtime {
namespace {

using Operations = std::vector<OperationId>;
using Reservations = std::vector<std::shared_ptr<Reservation>>;

// A node joins the stream of a dependency that is still last there, and else
// starts a branch. So two nodes share a stream only if a path leads from one to
// the other, and observers need to know no more than streams and waits.
class Replay {
 public:
  Replay(const Call& call, Executable& executable, Stream& stream)
      : call_(call),
        session_(call.session),
        executable_(executable),
        stream_(stream) {}

  OperationId queue(const Reservations& left_over) {
    Work opening;
    if (executable_.last_launch != 0) opening.after = {executable_.last_launch};
    launch_ = session_.enqueue(stream_, std::move(opening), call_.origin);
    for (const auto& reservation : left_over) {
      session_.enqueue(
          stream_, {Free{reservation->info.address, call_.origin, reservation}},
          call_.origin);
    }
    open_ends_[stream_.last] = &stream_;
    Operations exits = queue_nodes(*executable_.graph, {stream_.last});
    for (const auto& [last, branch] : open_ends_) {
      if (branch != &stream_) session_.streams().forget(branch->device, last);
    }
    session_.make_room_for_graph(node_count_);
    const auto objects =
        std::make_shared<std::vector<References>>(std::move(user_objects_));
    return session_.enqueue(
        stream_, {Marker{nullptr, objects}, std::move(exits)}, call_.origin);
  }

 private:
  // Gives what must be over for the graph to be.
  Operations queue_nodes(const Graph& graph, const Operations& before) {
    for (const auto& [handle, references] : graph.user_objects)
      user_objects_.push_back(references);
    if (graph.nodes().empty()) return before;
    std::unordered_map<const Node*, OperationId> ends;
    Operations exits;
    for (const Node* node : graph.in_order()) {
      Operations after = node->dependencies.empty() ? before : Operations();
      for (const Link& link : node->dependencies)
        after.push_back(ends.at(link.node));
      if (const auto* child = std::get_if<Child>(&node->job.payload))
        after = queue_nodes(*child->graph, after);
      const OperationId id = ends[node] = queue_node(*node, std::move(after));
      if (node->dependents.empty()) exits.push_back(id);
    }
    return exits;
  }

  OperationId queue_node(const Node& node, Operations after) {
    const Job& job = node.job;
    Stream& stream = stream_after(after, job.device);
    Work work{Marker{}, std::move(after), launch_};
    const auto prepare = [&]<class Kind>(const Kind& payload) {
      if constexpr (std::is_constructible_v<Action, Kind>)
        work.action = payload;
    };
    if (node.is_enabled) std::visit(prepare, job.payload);

    Event* recorded = nullptr;
    if (const auto* wait = std::get_if<EventWait>(&job.payload)) {
      const OperationId record = session_.streams().event(wait->event).record;
      if (record != 0) work.after.push_back(record);
    } else if (const auto* record = std::get_if<EventRecord>(&job.payload)) {
      recorded = &session_.streams().event(record->event);
      recorded->captured = {};
      recorded->time = std::make_shared<Time>();
      work.action = Marker{recorded->time};
    } else if (const auto* allocate = std::get_if<Allocate>(&job.payload)) {
      allocate->reservation->set_allocated(true);
    } else if (const auto* free = std::get_if<Free>(&job.payload)) {
      free->reservation->set_allocated(false);
    }
    const OperationId id =
        session_.enqueue(stream, std::move(work), job.origin);
    if (recorded) recorded->record = id;
    open_ends_[id] = &stream;
    ++node_count_;
    return id;
  }

  Stream& stream_after(const Operations& after, int device) {
    for (const OperationId id : after) {
      const auto end = open_ends_.find(id);
      if (end != open_ends_.end() && end->second->device == device)
        return *open_ends_.extract(end).mapped();
    }
    std::deque<Stream>& branches = executable_.branches[device];
    const size_t index = branches_used_[device]++;
    if (index == branches.size())
      branches.push_back(session_.streams().make(device, true, 0));
    branches[index].priority = stream_.priority;
    return branches[index];
  }

  const Call& call_;
  Session& session_;
  Executable& executable_;
  Stream& stream_;
  OperationId launch_ = 0;
  size_t node_count_ = 0;
  std::unordered_map<OperationId, Stream*> open_ends_;  // By their last.
  std::map<int, size_t> branches_used_;                 // By device.
  std::vector<References> user_objects_;
};

void require_unfreed(const Call& call, const End& end, Extent extent,
                     bool is_write) {
  if (end.kind == End::Kind::pageable || call.memory().find(end.layout.address))
    return;
  call.session.observer().on_transfer_refused(end.layout.address, extent.width,
                                              is_write, call.origin);
  throw ApiError{Error::InvalidValue};
}

void require_unfreed(const Call& call, const Payload& payload) {
  if (const auto* fill = std::get_if<Fill>(&payload))
    require_unfreed(call, fill->to, fill->extent, true);
  if (const auto* copy = std::get_if<Copy>(&payload)) {
    require_unfreed(call, copy->to, copy->extent, true);
    require_unfreed(call, copy->from, copy->extent, false);
  }
}

// Fails if a node names something that is gone. Gives the graph's allocations.
Reservations check_nodes(const Call& call, const Graph& graph) {
  Reservations own, freed;
  for_each_node(graph, [&](const Node& node) {
    const Job& job = node.job;
    require(job.resets == call.session.graphs().resets[job.device]);
    if (node.is_enabled) require_unfreed(call, job.payload);
    if (const auto* wait = std::get_if<EventWait>(&job.payload))
      call.event(wait->event);
    if (const auto* record = std::get_if<EventRecord>(&job.payload))
      call.event(record->event);
    if (const auto* free = std::get_if<Free>(&job.payload))
      freed.push_back(free->reservation);
    const auto* allocate = std::get_if<Allocate>(&job.payload);
    if (allocate && std::ranges::count(own, allocate->reservation) == 0)
      own.push_back(allocate->reservation);
  });
  for (const auto& reservation : freed)
    require(reservation->is_allocated() ||
            std::ranges::count(own, reservation) != 0);
  return own;
}

void find_room(const Call& call, const Reservations& allocations,
               const Stream& stream) {
  std::map<int, Reservations> by_device;
  for (const auto& one : allocations)
    by_device[one->info.device].push_back(one);
  for (const auto& [device, some] : by_device) {
    call.session.graphs().footprints[device].cover(
        some, stream.id,
        [&](OperationId id) { return call.session.is_over(id); });
  }
}

void note_end(const Call& call, OperationId end) {
  for (Footprint& footprint : call.session.graphs().footprints)
    footprint.note_end(end);
}

}  // namespace

void launch_graph(const Call& call, Handle handle, Handle stream_handle) {
  Executable& executable = call.session.graphs().executable(handle);
  Stream& stream = call.stream(stream_handle);
  require_outside_capture(call, stream);
  const Reservations own = check_nodes(call, *executable.graph);
  Reservations left_over;
  for (const auto& reservation : own) {
    if (reservation->is_allocated()) left_over.push_back(reservation);
  }
  require(left_over.empty() ||
          (executable.flags & instantiation::frees_on_launch));
  for (const auto& reservation : left_over) reservation->set_allocated(false);
  find_room(call, own, stream);

  const int device = stream.device;
  const OperationId end = Replay(call, executable, stream).queue(left_over);
  executable.last_launch = end;
  note_end(call, end);
  call.session.wait_for_room();
  if (call.session.options().launches_block) call.wait_for(device, {end});
}

void upload_graph(const Call& call, Handle handle, Handle stream_handle) {
  const Executable& executable = call.session.graphs().executable(handle);
  Stream& stream = call.stream(stream_handle);
  require_outside_capture(call, stream);
  Reservations unplaced;
  for_each_node(*executable.graph, [&](const Node& node) {
    const auto* allocate = std::get_if<Allocate>(&node.job.payload);
    if (allocate && !allocate->reservation->is_allocated() &&
        std::ranges::count(unplaced, allocate->reservation) == 0)
      unplaced.push_back(allocate->reservation);
  });
  find_room(call, unplaced, stream);
  note_end(call, stream.last);
}

}  // namespace warpsim::runtime
