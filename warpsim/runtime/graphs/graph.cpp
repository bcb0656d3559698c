#include "runtime/graphs/graph.h"

#include <algorithm>
#include <unordered_map>

#include "runtime/graphs/graphs.h"

namespace warpsim::runtime {
namespace {

void link(Link from, Node& to) {
  to.dependencies.push_back(from);
  from.node->dependents.push_back({&to, from.data});
}

void drop(std::vector<Link>& links, const Node& node) {
  std::erase_if(links, [&](const Link& link) { return link.node == &node; });
}

}  // namespace

Graph::Graph(Graphs& graphs) : graphs_(graphs), handle_(graphs.new_handle()) {
  graphs_.graphs_[handle_] = this;
}

Graph::~Graph() {
  graphs_.graphs_.erase(handle_);
  for (const auto& node : nodes_) graphs_.nodes_.erase(node->handle);
}

void Graph::require_dependencies(std::span<const Link> dependencies) const {
  std::set<const Node*> seen;
  for (const Link& link : dependencies)
    require(link.node->graph == this && seen.insert(link.node).second);
}

Node& Graph::add(Job job, std::span<const Link> dependencies) {
  require_dependencies(dependencies);
  Node& node = *nodes_.emplace_back(
      std::make_unique<Node>(Node{graphs_.new_handle(), this, std::move(job)}));
  graphs_.nodes_[node.handle] = &node;
  for (const Link& dependency : dependencies) link(dependency, node);
  return node;
}

void Graph::remove(Node& node) {
  require(!has_memory_nodes(), Error::NotSupported);
  for (const Link& link : node.dependencies) drop(link.node->dependents, node);
  for (const Link& link : node.dependents) drop(link.node->dependencies, node);
  graphs_.nodes_.erase(node.handle);
  nodes_.erase(std::ranges::find(nodes_, &node, &std::unique_ptr<Node>::get));
}

void Graph::connect(Link from, Node& to) {
  require(from.node->graph == this && to.graph == this && from.node != &to &&
          std::ranges::count(to.dependencies, from.node, &Link::node) == 0);
  link(from, to);
}

void Graph::disconnect(Link from, Node& to) {
  require(!has_memory_nodes(), Error::NotSupported);
  const auto found = std::ranges::find(to.dependencies, from.node, &Link::node);
  require(to.graph == this && found != to.dependencies.end() &&
          found->data == from.data);
  to.dependencies.erase(found);
  drop(from.node->dependents, to);
}

std::shared_ptr<Graph> Graph::clone() const {
  auto copy = std::make_shared<Graph>(graphs_);
  copy->user_objects = user_objects;
  std::unordered_map<const Node*, Node*> twins;
  for (const auto& node : nodes_) {
    Node& twin = copy->add(node->job, {});
    twin.original = node->handle;
    twin.attributes = node->attributes;
    if (auto* child = std::get_if<Child>(&twin.job.payload))
      child->graph = child->graph->clone();
    twins[node.get()] = &twin;
  }
  for (const auto& node : nodes_) {
    for (const Link& from : node->dependencies)
      link({twins[from.node], from.data}, *twins[node.get()]);
  }
  return copy;
}

bool Graph::has_memory_nodes() const {
  bool found = false;
  for_each_node(*this,
                [&](const Node& node) { found |= node.job.is_memory(); });
  return found;
}

std::vector<Node*> Graph::in_order() const {
  std::vector<Node*> order;
  for (const auto& node : nodes_) {
    if (node->dependencies.empty()) order.push_back(node.get());
  }
  std::unordered_map<const Node*, size_t> arrivals;
  for (size_t i = 0; i < order.size(); ++i) {
    for (const Link& next : order[i]->dependents) {
      const size_t awaited = next.node->dependencies.size();
      if (awaited == 1 || ++arrivals[next.node] == awaited)
        order.push_back(next.node);
    }
  }
  return order;
}

std::set<const Node*> ancestry(std::span<const Link> nodes) {
  std::set<const Node*> found;
  for (std::vector<Link> left(nodes.begin(), nodes.end()); !left.empty();) {
    const Node* node = left.back().node;
    left.pop_back();
    if (found.insert(node).second)
      left.insert(left.end(), node->dependencies.begin(),
                  node->dependencies.end());
  }
  return found;
}

}  // namespace warpsim::runtime
