#include "runtime/graphs/dot.h"

#include "machine/names.h"

namespace warpsim::runtime {
namespace {

std::string name_of(const Node& node) {
  return "node_" + std::to_string(node.handle.number);
}

std::string label_of(const Payload& payload) {
  constexpr std::array kinds{
      "KERNEL", "MEMCPY",     "MEMSET",       "HOST",      "GRAPH",
      "EMPTY",  "EVENT_WAIT", "EVENT_RECORD", "MEM_ALLOC", "MEM_FREE"};
  static_assert(kinds.size() == std::variant_size_v<Payload>);
  std::string label = kinds[payload.index()];
  if (const auto* launch = std::get_if<Launch>(&payload))
    label += "\\n" + demangled(std::string(launch->kernel->name));
  return label;
}

void draw(const Graph& graph, std::string& text) {
  text += "subgraph cluster_" + std::to_string(graph.handle().number) + " {\n";
  for (const auto& node : graph.nodes()) {
    text +=
        name_of(*node) + " [label=\"" + label_of(node->job.payload) + "\"];\n";
    for (const Link& from : node->dependencies)
      text += name_of(*from.node) + " -> " + name_of(*node) + ";\n";
    if (const auto* child = std::get_if<Child>(&node->job.payload))
      draw(*child->graph, text);
  }
  text += "}\n";
}

}  // namespace

std::string dot_of(const Graph& graph) {
  std::string text = "digraph dot {\n";
  draw(graph, text);
  return text + "}\n";
}

}  // namespace warpsim::runtime
