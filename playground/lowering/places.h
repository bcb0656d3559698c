// Source lines, from LLVM's metadata to PTX's .loc and .file.
#pragma once

#include "lowering/ir.h"

namespace lowering {

class Places {
 public:
  explicit Places(const Module& module) : nodes_(module.nodes) {}

  // Empty if it has no line. Code from the toolchain's headers gets its
  // caller's.
  Text directives(int place);
  Text file_directives() const;
  // "file.cu:12", or nothing.
  Text describe(int place) const;

 private:
  struct Frame {
    Text path;
    unsigned line, column;
  };
  // Outermost first.
  std::vector<Frame> frames(int place) const;

  const std::map<int, Node>& nodes_;
  std::map<Text, std::size_t> files_;
};

}  // namespace lowering
