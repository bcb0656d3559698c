#include "lowering/places.h"

namespace lowering {

using std::to_string;

std::vector<Places::Frame> Places::frames(int place) const {
  std::vector<Frame> own, of_library;
  for (; place >= 0; place = nodes_.at(place).inlined_at) {
    const Node& node = nodes_.at(place);
    const int file = node.file >= 0 ? node.file : nodes_.at(node.scope).file;
    if (node.line == 0 || file < 0) continue;
    std::string_view path = nodes_.at(file).path;
    while (path.starts_with("./")) path.remove_prefix(2);
    std::vector<Frame>& list = path.starts_with('/') ? of_library : own;
    list.insert(list.begin(), {Text(path), node.line, node.column});
  }
  return own.empty() ? of_library : own;
}

Text Places::directives(int place) {
  Text text, caller;
  for (const Frame& frame : frames(place)) {
    const std::size_t file =
        files_.try_emplace(frame.path, files_.size() + 1).first->second;
    const Text position = to_string(file) + " " + to_string(frame.line) + " " +
                          to_string(frame.column);
    text += (text.empty() ? "  .loc " : "\n  .loc ") + position + caller;
    caller = ", function_name $L_inlined, inlined_at " + position;
  }
  return text;
}

Text Places::file_directives() const {
  Text text;
  for (const auto& [path, number] : files_) {
    text += ".file " + to_string(number) + " \"";
    for (const char c : path)
      text += (c == '"' || c == '\\' ? "\\" : "") + Text(1, c);
    text += "\"\n";
  }
  return text;
}

Text Places::describe(int place) const {
  const std::vector<Frame> all = frames(place);
  return all.empty() ? "" : all.back().path + ":" + to_string(all.back().line);
}

}  // namespace lowering
