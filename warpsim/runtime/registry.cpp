#include "runtime/registry.h"

#include "ptx/parser.h"

namespace warpsim::runtime {

void Registry::add(Entities& entities, std::uint64_t host_address,
                   const Binary& binary, const char* name) {
  const Entity*& entity = entities[host_address];
  // A template can be in several binaries, and a library can be loaded again.
  if (!entity || entity->binary->is_unregistered) {
    entity = &storage.emplace_back(Entity{&binary, name});
  }
}

std::vector<std::string> Registry::source_files(int architecture) const {
  std::vector<std::string> files;
  for (const auto& binary : binaries) {
    if (binary->is_unregistered) continue;
    for (const std::string& text : binary->ptx(architecture)) {
      const ptx::Module module = ptx::parse_module(text);
      for (const auto& [number, file] : module.files) files.push_back(file);
    }
  }
  return files;
}

}  // namespace warpsim::runtime
