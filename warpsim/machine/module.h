// A PTX module loaded on one device.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "machine/kernel.h"
#include "ptx/syntax.h"

namespace warpsim::machine {

class Host;
class Module;

struct FunctionRef {
  Module* module = nullptr;
  const ptx::Function* syntax = nullptr;  // Null if there is no such function.

  std::uint64_t pointer() const;
};

class Module {
 public:
  // Allocates the variables. `number` keeps this module's function pointers
  // apart from other modules'. Throws ptx::SyntaxError.
  Module(std::string text, Host& host, std::uint32_t number);
  Module(const Module&) = delete;
  Module& operator=(const Module&) = delete;

  // Names the modules, this one among them, that define what it declares
  // extern, and initialises the variables.
  void link(std::vector<Module*> modules);

  // Decodes the kernel on first use; null if there is none of that name.
  // Throws ptx::SyntaxError.
  const Kernel* kernel(std::string_view name);

  // A .global or .const variable, or null. Both kinds lie in global memory.
  const Symbol* variable(std::string_view name) const;
  // Those that this module defines.
  const std::map<std::string_view, Symbol>& variables() const {
    return variables_;
  }

  const ptx::Module& syntax() const { return syntax_; }
  const std::vector<Module*>& linked() const { return linked_; }
  FunctionRef function(std::string_view name);
  const ptx::Variable* shared_variable(std::string_view name) const;
  SourcePlace place_in_file(std::uint32_t file) const;
  // Gives a home to a .global or .const variable declared inside a function.
  const Symbol& inner_variable(const ptx::Variable& variable);

 private:
  friend FunctionRef;

  Symbol allocate(const ptx::Variable& variable);
  void initialise(const ptx::Variable& variable);
  std::uint64_t value_of(const ptx::Initialiser& initialiser, Type type);

  std::string text_;
  Host& host_;
  std::uint32_t number_;
  ptx::Module syntax_;
  std::vector<Module*> linked_;
  std::unordered_map<std::string_view, const ptx::Function*> functions_;
  std::unordered_map<std::string_view, const ptx::Variable*> declarations_;
  std::map<std::string_view, Symbol> variables_;
  // These two go by the place of a variable's name in the text.
  std::map<const char*, Symbol> inner_variables_;
  std::map<const char*, std::byte*> storage_;
  std::map<std::uint32_t, SourcePlace> files_;
  std::map<std::string_view, std::unique_ptr<Kernel>> kernels_;
};

}  // namespace warpsim::machine
