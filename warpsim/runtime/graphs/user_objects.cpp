#include "runtime/graphs/user_objects.h"

#include <climits>

namespace warpsim::runtime {

struct UserObject : std::enable_shared_from_this<UserObject> {
  UserObject(Graphs& graphs, std::function<void()> destroy)
      : graphs(graphs),
        handle(graphs.new_handle()),
        destroy(std::move(destroy)) {
    graphs.user_objects[handle] = this;
  }
  ~UserObject() {
    graphs.user_objects.erase(handle);
    if (!graphs.program_has_ended) destroy();
  }

  Graphs& graphs;
  Handle handle;
  std::function<void()> destroy;
};

Handle create_user_object(Graphs& graphs, std::function<void()> destroy,
                          unsigned count) {
  require(count > 0 && count <= INT_MAX);
  const auto object = std::make_shared<UserObject>(graphs, std::move(destroy));
  graphs.program_references[object->handle] = {object, count};
  return object->handle;
}

void retain_user_object(const Graphs& graphs, Holder& holder, Handle object,
                        unsigned count) {
  require(count > 0 && count <= INT_MAX &&
          graphs.user_objects.contains(object));
  References& references = holder[object];
  references.object = graphs.user_objects.at(object)->shared_from_this();
  references.count += count;
}

void release_user_object(Holder& holder, Handle object, unsigned count) {
  const auto found = holder.find(object);
  require(count > 0 && found != holder.end() && count <= found->second.count);
  if ((found->second.count -= count) == 0) holder.erase(found);
}

}  // namespace warpsim::runtime
