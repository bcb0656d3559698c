#pragma once

#include <string>

#include "runtime/graphs/graph.h"

namespace warpsim::runtime {

// A drawing of the graph, in Graphviz's language.
std::string dot_of(const Graph& graph);

}  // namespace warpsim::runtime
