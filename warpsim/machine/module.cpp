#include "machine/module.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "machine/decoding/kernel_builder.h"
#include "machine/host.h"
#include "machine/windows.h"
#include "ptx/parser.h"

namespace warpsim::machine {
namespace {

bool has_storage(const ptx::Variable& variable) {
  return !variable.is_extern &&
         (variable.space == Space::global || variable.space == Space::constant);
}

}  // namespace

std::uint64_t FunctionRef::pointer() const {
  constexpr std::uint64_t spacing = 16;
  const auto index =
      static_cast<std::uint64_t>(syntax - module->syntax_.functions.data());
  return first_function_pointer + module->number_ * window_bytes +
         index * spacing;
}

Module::Module(std::string text, Host& host, std::uint32_t number)
    : text_(std::move(text)),
      host_(host),
      number_(number),
      syntax_(ptx::parse_module(text_)) {
  for (const ptx::Function& function : syntax_.functions) {
    if (!function.body.empty()) functions_[function.name] = &function;
  }
  for (const auto& [alias, name] : syntax_.aliases) {
    const auto found = functions_.find(name);
    if (found != functions_.end()) functions_.emplace(alias, found->second);
  }
  for (const ptx::Variable& variable : syntax_.variables) {
    declarations_[variable.name] = &variable;
    if (has_storage(variable)) variables_[variable.name] = allocate(variable);
  }
  for (const auto& [file, path] : syntax_.files) {
    files_[file] = {.file = path, .in_library = host.is_library_header(path)};
  }
}

void Module::link(std::vector<Module*> modules) {
  linked_ = std::move(modules);
  for (const ptx::Variable& variable : syntax_.variables) {
    if (has_storage(variable)) initialise(variable);
  }
}

const Kernel* Module::kernel(std::string_view name) {
  const auto decoded = kernels_.find(name);
  if (decoded != kernels_.end()) return decoded->second.get();
  const FunctionRef entry = function(name);
  if (entry.syntax == nullptr || !entry.syntax->is_kernel) return nullptr;
  auto kernel = std::make_unique<Kernel>();
  KernelBuilder(entry, *kernel).build();
  return (kernels_[entry.syntax->name] = std::move(kernel)).get();
}

// Of several definitions of a visible name, all modules use the first.
const Symbol* Module::variable(std::string_view name) const {
  const auto own = variables_.find(name);
  if (own != variables_.end() && !declarations_.at(name)->is_visible) {
    return &own->second;
  }
  for (const Module* module : linked_) {
    const auto found = module->variables_.find(name);
    if (found != module->variables_.end() &&
        module->declarations_.at(name)->is_visible) {
      return &found->second;
    }
  }
  return nullptr;
}

FunctionRef Module::function(std::string_view name) {
  const auto own = functions_.find(name);
  if (own != functions_.end()) return {this, own->second};
  for (Module* module : linked_) {
    const auto found = module->functions_.find(name);
    if (found != module->functions_.end() && found->second->is_visible) {
      return {module, found->second};
    }
  }
  return {};
}

const ptx::Variable* Module::shared_variable(std::string_view name) const {
  const auto own = declarations_.find(name);
  if (own == declarations_.end() || own->second->space != Space::shared) {
    return nullptr;
  }
  if (!own->second->is_extern) return own->second;
  for (const Module* module : linked_) {
    const auto found = module->declarations_.find(name);
    if (found != module->declarations_.end() && found->second->is_visible &&
        found->second->space == Space::shared) {
      return found->second;
    }
  }
  return own->second;
}

const Symbol& Module::inner_variable(const ptx::Variable& variable) {
  const auto [entry, is_new] =
      inner_variables_.try_emplace(variable.name.data());
  if (is_new) {
    entry->second = allocate(variable);
    initialise(variable);
  }
  return entry->second;
}

SourcePlace Module::place_in_file(std::uint32_t file) const {
  const auto found = files_.find(file);
  return found == files_.end() ? SourcePlace{} : found->second;
}

Symbol Module::allocate(const ptx::Variable& variable) {
  MemoryRequest request;
  request.size = std::max<std::uint64_t>(variable.size, 1);
  request.alignment = std::max<std::uint64_t>(variable.alignment, 16);
  request.symbol = {variable.name, variable.space, 0, variable.size,
                    variable.is_managed};
  const Region region = host_.allocate(request);
  storage_[variable.name.data()] = region.bytes;
  request.symbol.address = region.address;
  return request.symbol;
}

void Module::initialise(const ptx::Variable& variable) {
  std::byte* next = storage_.at(variable.name.data());
  const std::size_t size = size_of(variable.type);
  for (const ptx::Initialiser& initialiser : variable.initialisers) {
    const std::uint64_t value = value_of(initialiser, variable.type);
    std::memcpy(next, &value, std::min(size, sizeof value));
    next += size;
  }
}

std::uint64_t Module::value_of(const ptx::Initialiser& initialiser, Type type) {
  if (initialiser.symbol.empty()) {
    return ptx::literal_as(type, initialiser.kind, initialiser.bits);
  }
  // A function that no module defines gets a null pointer, which faults.
  std::uint64_t address = 0;
  if (const Symbol* symbol = variable(initialiser.symbol)) {
    address = symbol->address;
  } else if (const FunctionRef target = function(initialiser.symbol);
             target.syntax != nullptr) {
    address = target.pointer();
  }
  return (address + initialiser.bits) >> initialiser.shift;
}

}  // namespace warpsim::machine
