// All of a program's graphs and what goes with them, by their handles.
#pragma once

#include <deque>

#include "runtime/graphs/footprint.h"
#include "runtime/graphs/graph.h"

namespace warpsim::runtime {

// A graph as it was when it was instantiated, with the changes made since.
struct Executable {
  std::shared_ptr<Graph> graph;
  std::map<Handle, Node*> by_original;  // Of children too.
  uint64_t flags = 0;
  // Its launches follow each other, whatever their streams.
  OperationId last_launch = 0;
  // By device, the hidden streams in which its branches run, launch after
  // launch.
  std::map<int, std::deque<Stream>> branches;
};

// CUDA's numbers for a cudaStreamCaptureMode.
enum class CaptureMode : unsigned { global, thread_local_only, relaxed };

// From cudaStreamBeginCapture to cudaStreamEndCapture.
struct Capture {
  Graph* graph = nullptr;  // Null once it has ended.
  bool made_its_graph = false;
  std::vector<Handle> loose_ends;  // The last nodes of destroyed streams.
  CaptureMode mode = CaptureMode::global;
  uint64_t thread = 0;
  std::vector<Stream*> streams;  // The first is that in which it began.
  bool is_invalidated = false;

  bool is_active() const { return graph != nullptr && !is_invalidated; }
};

class Graphs {
 public:
  explicit Graphs(int device_count)
      : resets(device_count), footprints(device_count) {}

  // Handles are never used twice, so a stale one is always an error.
  Handle new_handle() { return Handle(next_handle_++); }
  Graph& graph(Handle handle) const { return *find(graphs_, handle); }
  Node& node(Handle handle) const { return *find(nodes_, handle); }
  bool has_node(Handle handle) const { return nodes_.contains(handle); }
  Executable& executable(Handle handle) const {
    return *find(executables, handle);
  }

  // The program owns a graph from keep() until take(); a child's node owns it.
  Graph& keep(const std::shared_ptr<Graph>& graph);
  Graph& create() { return keep(std::make_shared<Graph>(*this)); }
  std::shared_ptr<Graph> take(Handle graph);

  // Its streams go back to running their work. If the capture made its graph,
  // that is destroyed unless it `is_wanted`.
  void end(Capture& capture, bool is_wanted);
  // For cudaDeviceReset.
  void reset(int device);

  // The same call, in a form that outlasts it.
  HostCall remember(const HostCall& call, report::World& world);

 private:
  friend class Graph;

  template <class Map>
  static const Map::mapped_type& find(const Map& map, Handle handle) {
    const auto found = map.find(handle);
    require(found != map.end());
    return found->second;
  }

  // These come first, since graphs strike themselves out as they are destroyed.
  std::map<Handle, Graph*> graphs_;
  std::map<Handle, Node*> nodes_;
  std::set<report::HostStack> stacks_;
  std::uintptr_t next_handle_ = 0x4000'0000;

 public:
  std::map<Handle, UserObject*> user_objects;
  bool program_has_ended = false;  // So its functions must not be called.
  std::map<Handle, References> program_references;
  std::map<Handle, std::shared_ptr<Executable>> executables;
  std::vector<std::shared_ptr<Capture>> captures;  // Those under way.
  std::vector<uint64_t> resets;                    // By device.
  std::vector<Footprint> footprints;               // By device.

 private:
  std::map<Handle, std::shared_ptr<Graph>> kept_;
};

}  // namespace warpsim::runtime
