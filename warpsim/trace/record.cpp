#include "trace/record.h"

#include <nlohmann/json.hpp>

namespace warpsim::trace {

using Json = nlohmann::json;

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_ONLY_SERIALIZE(Place, file, line)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_ONLY_SERIALIZE(Stay, index, sm, start, end)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_ONLY_SERIALIZE(
    Counts, instructions, global_requests, sectors, shared_requests,
    bank_conflicts, divergent_branches, barriers, atomics, global_atomics)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_ONLY_SERIALIZE(Touch, space, array, size,
                                                  alignment, conflicts, offsets,
                                                  sources)

void to_json(Json& json, const Event& event) {
  if (event.touch) json = *event.touch;
  json["type"] = event.type;
  json["block"] = event.block;
  json["warp"] = event.warp;
  json["lanes"] = event.lanes;
  if (event.place) json["place"] = *event.place;
  if (event.taken) json["taken"] = *event.taken;
}

void to_json(Json& json, const Launch& launch) {
  json = {{"kernel", launch.kernel},
          {"device", launch.device},
          {"stream", launch.stream},
          {"grid", {launch.grid.x, launch.grid.y, launch.grid.z}},
          {"block", {launch.block.x, launch.block.y, launch.block.z}},
          {"counts", launch.counts},
          {"blocks", launch.blocks},
          {"truncated", launch.truncated}};
  json["events"] = launch.events;
}

std::string json_of(const Record& record) {
  Json json = {{"version", format_version},
               {"device", record.device},
               {"sm_count", record.sm_count},
               {"places", record.places},
               {"launches_left_out", record.launches_left_out}};
  json["launches"] = record.launches;
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace warpsim::trace
