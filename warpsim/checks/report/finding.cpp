#include "checks/report/finding.h"

#include "report/words.h"

namespace warpsim::checks {

Place place_of(const SourcePlace* place, std::uint32_t ptx_line) {
  if (place == nullptr) return {"", 0, "PTX line " + std::to_string(ptx_line)};
  return {std::string(place->file), place->line, ""};
}

Place place_of(const Site& site) {
  return place_of(site.user_place(), site.instruction->info->ptx_line);
}

std::string Location::whole() const {
  return object + " (" + counted(size, "byte") + ")";
}

std::string Location::phrase() const {
  return "byte " + std::to_string(offset) + " of " + whole();
}

Witness witness_of(std::string action, const Site& site, unsigned lane) {
  const BlockInfo& block = *site.warp->block;
  return {.action = std::move(action),
          .place = place_of(site),
          .kernel = std::string(block.grid->kernel->name),
          .block = block.index,
          .thread = site.warp->thread(lane),
          .stream = block.grid->stream,
          .operation = block.grid->id};
}

}  // namespace warpsim::checks
