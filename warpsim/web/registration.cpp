// The calls that clang's generated code makes before main().
#include "web/registration.h"

#include <map>

#include "api/entry.h"
#include "web/page.h"

namespace warpsim::web {
namespace {

// What the playground gives clang as a file's device code is the number of its
// PTX.
struct Wrapper {
  int magic, version;
  const char* unit;
};

struct TextBinary : Binary {
  std::vector<std::string> ptx(int /*architecture*/) const override {
    return units;
  }
  std::optional<devices::Resources> resources(const Kernel&,
                                              int) const override {
    return {};
  }
  std::string why_no_resources() const override {
    return "the page has no ptxas to count them.";
  }
  std::uint64_t home_of(std::string_view variable) const override {
    const auto found = shadows.find(std::string(variable));
    return found != shadows.end() ? found->second : 0;
  }

  std::vector<std::string> units;
  std::map<std::string, std::uint64_t> shadows;
};

std::vector<std::string> all_units;
bool links_units = false;

}  // namespace

void set_device_code(std::vector<std::string> units, bool are_linked) {
  all_units = std::move(units);
  links_units = are_linked;
}

void initialise_managed_variables(const Call& call) {
  for (const auto& [address, entity] : Page::get().registry().variables) {
    for (const std::string& unit :
         static_cast<const TextBinary*>(entity->binary)->units) {
      if (unit.find(".attribute(.managed)") == unit.npos) continue;
      const Symbol* symbol = call.device().variable(*entity);
      if (symbol && symbol->is_managed)
        Page::get().watch().add({address, address + symbol->size});
    }
  }
}

// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" {

TextBinary* __cudaRegisterFatBinary(const Wrapper* wrapper) {
  auto& binaries = Page::get().registry().binaries;
  if (binaries.empty() || !links_units)
    binaries.push_back(std::make_unique<TextBinary>());
  auto* binary = static_cast<TextBinary*>(binaries.back().get());
  binary->units.push_back(all_units.at(std::stoul(wrapper->unit)));
  return binary;
}

void __cudaRegisterFatBinaryEnd(TextBinary* /*binary*/) {}

void __cudaUnregisterFatBinary(TextBinary* binary) {
  binary->is_unregistered = true;
}

int __cudaRegisterFunction(TextBinary* binary, const void* stub, char*,
                           const char* name, int, void*, void*, void*, void*,
                           int*) {
  Registry& registry = Page::get().registry();
  registry.add(registry.kernels, api::address_of(stub), *binary, name);
  return 0;
}

void __cudaRegisterVar(TextBinary* binary, const void* shadow, char*,
                       const char* name, int, size_t, int, int) {
  Registry& registry = Page::get().registry();
  registry.add(registry.variables, api::address_of(shadow), *binary, name);
  binary->shadows[name] = api::address_of(shadow);
}

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier)

}  // namespace warpsim::web
