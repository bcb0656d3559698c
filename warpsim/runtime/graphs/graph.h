// A graph as data: nodes that hold checked work, and the edges between them.
#pragma once

#include <any>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <variant>
#include <vector>

#include "runtime/streams.h"
#include "runtime/work.h"

namespace warpsim::runtime {

class Graph;
class Graphs;
struct Executable;
struct UserObject;

struct Child {
  std::shared_ptr<Graph> graph;
};
struct Empty {};
struct EventWait {
  Handle event;
};
struct EventRecord {
  Handle event;
};

using Payload = std::variant<Launch, Copy, Fill, HostFunction, Child, Empty,
                             EventWait, EventRecord, Allocate, Free>;

// What a node does, which can be replaced as a whole.
struct Job {
  Payload payload;
  int device = 0;
  uint64_t resets = 0;  // Of the device, so far. Another one voids the job.
  HostCall origin;
  // The parameters in the terms of the layer above, which it may ask back.
  std::any as_given;

  template <class Kind>
  bool is() const {
    return std::holds_alternative<Kind>(payload);
  }
  bool is_memory() const { return is<Allocate>() || is<Free>(); }
};

struct Node;

// One end of an edge. Data other than 0 allows an overlap that need not happen.
struct Link {
  Node* node = nullptr;
  uint64_t data = 0;
};

struct Node {
  Handle handle;
  Graph* graph = nullptr;
  Job job;
  Handle original = nullptr;  // That of which it is a clone.
  std::vector<Link> dependencies = {}, dependents = {};
  // They tune a kernel's caches and priority, so they are only kept.
  std::map<int, std::array<std::byte, 64>> attributes = {};
  bool is_enabled = true;
};

// Some of the references to a user object.
struct References {
  std::shared_ptr<UserObject> object;
  uint64_t count = 0;
};

class Graph {
 public:
  explicit Graph(Graphs& graphs);
  Graph(const Graph&) = delete;
  Graph& operator=(const Graph&) = delete;
  ~Graph();

  Handle handle() const { return handle_; }
  // In the order of their making.
  const std::vector<std::unique_ptr<Node>>& nodes() const { return nodes_; }

  // These fail, and change nothing, if CUDA's rules forbid the change.
  Node& add(Job job, std::span<const Link> dependencies);
  void remove(Node& node);
  void connect(Link from, Node& to);
  void disconnect(Link from, Node& to);
  void require_dependencies(std::span<const Link> dependencies) const;

  // Of children too.
  std::shared_ptr<Graph> clone() const;
  bool has_memory_nodes() const;
  // Each after its dependencies. The nodes in or after a cycle are left out.
  std::vector<Node*> in_order() const;

  std::map<Handle, References> user_objects;
  std::weak_ptr<Executable> latest_executable;
  bool is_being_captured = false;

 private:
  Graphs& graphs_;
  Handle handle_;
  std::vector<std::unique_ptr<Node>> nodes_;
};

// These nodes, and all from which a path leads to one.
std::set<const Node*> ancestry(std::span<const Link> nodes);

// Visits the nodes of children too.
template <class Visit>
void for_each_node(const Graph& graph, const Visit& visit) {
  for (const auto& node : graph.nodes()) {
    visit(*node);
    if (const auto* child = std::get_if<Child>(&node->job.payload))
      for_each_node(*child->graph, visit);
  }
}

// Fails if the node is of another kind.
template <class Kind>
Kind& payload_of(Node& node) {
  require(node.job.is<Kind>());
  return std::get<Kind>(node.job.payload);
}

}  // namespace warpsim::runtime
