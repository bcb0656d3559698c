// Lowers one function. PTX has as many registers as it likes, so each of LLVM's
// values keeps its own, and blocks are taken in an order that defines them
// first.
#pragma once

#include <functional>
#include <set>

#include "lowering/arithmetic.h"
#include "lowering/neighbours.h"
#include "lowering/places.h"

namespace lowering {

struct Address {
  Space space = Space::generic;
  Text base;  // A register, a literal or a variable's name.
  std::int64_t offset = 0;

  Address operator+(std::uint64_t bytes) const {
    return {space, base, offset + static_cast<std::int64_t>(bytes)};
  }
  Text operand() const;
};

class FunctionLowering {
 public:
  FunctionLowering(const Module& module, const Function& function,
                   Places& places)
      : module_(module),
        function_(function),
        places_(places),
        spaces_(function) {}

  Text lower();
  // Of the instruction in hand.
  int place() const { return place_; }

 private:
  using Parts = std::vector<Text>;  // One for each leaf of a type.

  // function.cpp
  Text signature();
  void survey();
  void enter();
  int place_of(const Value& instruction);
  void mark_place(int place);
  void lower_instruction(const Value& instruction);
  Address new_local(std::string_view name, std::uint64_t size,
                    std::uint64_t alignment);

  // control.cpp
  std::vector<const Value*> blocks_in_order() const;
  void lower_terminator(const Value& block, const Value* next);
  void go(const Value& from, const Value& to, const Value* next);

  // values.cpp. A pointer among the parts is generic.
  Parts parts(const Value& value);
  Text single(const Value& value) { return parts(value).at(0); }
  Parts evaluate(const Value& operation);
  Parts rearrange(const Value& operation);
  Parts select(const Value& operation);
  Parts bit_cast(const Value& operation);
  Numbers numbers(const Value& value);
  Parts for_each_element(const Value& operation, std::size_t count,
                         std::string_view intrinsic = {});
  bool can_fuse(const Value& sum, const Value& product) const;
  std::optional<Text> fuse(const Value& sum);
  std::vector<Piece> pieces(const Value& value, std::uint64_t offset = 0);
  Parts from_pieces(const std::vector<Piece>& pieces, const Type& type,
                    std::uint64_t offset = 0);

  // addresses.cpp
  Address address(const Value& pointer);
  Address derive_address(const Value& operation);
  Text in_register(const Address& address, Space wanted);

  // accesses.cpp
  void lower_access(const Value& access);
  std::vector<Piece> read(const Address& from, const std::vector<Leaf>& leaves,
                          std::uint64_t alignment, const Text& manner = "");
  void write(const Address& to, const std::vector<Piece>& pieces,
             std::uint64_t alignment, const Text& manner = "");
  Parts load(const Address& from, const Type& type, std::uint64_t alignment,
             const Text& manner = "");
  void store(const Address& to, const Value& value, std::uint64_t alignment,
             const Text& manner = "");

  // copies.cpp
  void copy(const Address& to, std::uint64_t to_alignment, const Address& from,
            std::uint64_t from_alignment, std::uint64_t size);
  void lower_memory_intrinsic(const Value& call, bool fills);
  void repeat(const Text& size, std::uint64_t step, const Text& backwards,
              const std::function<void(const Text& offset)>& body);

  // atomics.cpp
  Text manner_of(const Value& access, Space space);
  Parts lower_atomic(const Value& instruction);

  // calls.cpp
  Parts lower_call(const Value& call);
  Parts lower_intrinsic(const Value& call);
  Parts lower_assembly(const Value& call);

  const Module& module_;
  const Function& function_;
  Places& places_;
  const Spaces spaces_;
  Code code_;
  Text locals_, last_directives_;
  std::set<Text> names_;
  int place_ = -1;

  std::unordered_map<const Value*, Parts> parts_;
  std::unordered_map<const Value*, Address> addresses_;
  std::unordered_map<const Value*, Text> labels_;
  std::unordered_map<const Value*, const Value*> block_of_;
  std::unordered_map<const Value*, std::vector<const Value*>> users_;
  std::unordered_map<const Value*, Neighbours> neighbours_;
};

}  // namespace lowering
