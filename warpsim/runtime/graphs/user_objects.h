// Resources of the program's that last as long as it, a graph or a launch has a
// reference to them.
#pragma once

#include "runtime/graphs/graphs.h"

namespace warpsim::runtime {

// The program has the first references.
Handle create_user_object(Graphs& graphs, std::function<void()> destroy,
                          unsigned count);

using Holder = std::map<Handle, References>;
void retain_user_object(const Graphs& graphs, Holder& holder, Handle object,
                        unsigned count);
void release_user_object(Holder& holder, Handle object, unsigned count);

}  // namespace warpsim::runtime
