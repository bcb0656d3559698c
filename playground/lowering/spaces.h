// Which state space each pointer of a function is sure to point into.
#pragma once

#include <unordered_map>

#include "lowering/ir.h"

namespace lowering {

enum class Space {
  unknown,
  generic,
  global,
  shared,
  local,
  constant,
  parameter
};

// ".shared", or nothing for a generic address.
Text suffix_of(Space space);
Space space_of_variable(const Value& global);

class Spaces {
 public:
  explicit Spaces(const Function& function);

  Space of(const Value& pointer) const;

 private:
  Space derive(const Value& value) const;
  Space known(const Value& value) const;

  bool is_kernel_;
  std::unordered_map<const Value*, Space> found_;
};

}  // namespace lowering
