#include <nlohmann/json.hpp>

#include "machine/names.h"
#include "profile/causes.h"
#include "profile/output.h"
#include "report/requests.h"
#include "report/sources.h"
#include "report/words.h"

namespace warpsim::profile {
namespace {

using Json = nlohmann::json;

Json counts_json(const Counts& counts) {
  Json json = {{"requests", counts.requests()}};
  for (const auto& [name, count] : named_counts) json[name] = counts.*count;
  return json;
}

Json shape_json(const Shape& shape, bool registers_are_assumed) {
  Json limits;
  for (const Limit& limit : shape.limits) limits[limit.resource] = limit.blocks;
  return {{"launches", shape.launches},
          {"block", {shape.block.x, shape.block.y, shape.block.z}},
          {"fewest_blocks", shape.fewest_blocks},
          {"most_blocks", shape.most_blocks},
          {"registers", shape.demands.registers_per_thread},
          {"registers_are_assumed", registers_are_assumed},
          {"shared_bytes", shape.shared_bytes},
          {"local_bytes", shape.demands.local_bytes},
          {"blocks_per_sm", shape.blocks_per_sm},
          {"warps_per_sm", shape.warps_per_sm()},
          {"max_warps_per_sm", shape.max_warps_per_sm},
          {"percent", 100.0 * shape.warps_per_sm() / shape.max_warps_per_sm},
          {"grid_percent", 100 * shape.grid_share()},
          {"limits", limits},
          {"limited_by", shape.limited_by()},
          {"sentences", sentences_about(shape, registers_are_assumed)}};
}

Json accesses_json(const Line& line) {
  Json accesses = Json::array();
  for (const auto& [kind, traffic] : line.traffic) {
    Json counts = counts_json(traffic.counts);
    for (const auto& [name, count] : named_counts) {
      if (traffic.counts.*count == 0) counts.erase(name);
    }
    accesses.push_back({{"space", name_of(kind.space)},
                        {"type", report::type_of(kind.access)},
                        {"size", kind.size},
                        {"counts", counts}});
  }
  return accesses;
}

Json line_json(const Finding& finding, report::Sources& sources) {
  const Place& place = *finding.place;
  Json json = {
      {"file", place.file},
      {"line", place.line},
      {"ptx_line", place.ptx_line},
      {"code", place.file.empty() ? finding.line->ptx
                                  : sources.line(place.file, place.line)},
      {"in_library", finding.line->in_library},
      {"counts", counts_json(finding.counts)},
      {"waste", finding.waste}};
  if (const Place& near = finding.line->near; !near.file.empty())
    json["near"] = {{"file", near.file}, {"line", near.line}};
  json["accesses"] = accesses_json(*finding.line);
  Json& causes = json["causes"] = Json::array();
  for (const Cause& cause : finding.causes) {
    causes.push_back({{"count", cause.count},
                      {"waste", cause.waste},
                      {"sentence", cause.sentence}});
  }
  return json;
}

Json kernel_json(const KernelRecord& kernel, report::Sources& sources) {
  Json json = {
      {"kernel", demangled(kernel.mangled)},
      {"name", report::short_name(kernel.mangled)},
      {"mangled", kernel.mangled},
      {"launches", kernel.launches},
      {"unfinished_launches", kernel.launches - kernel.finished_launches},
      {"counts", counts_json(kernel.counts())},
      {"notes", kernel.notes()}};
  Json& shapes = json["occupancy"] = Json::array();
  for (const Shape& shape : kernel.ranked_shapes()) {
    shapes.push_back(shape_json(shape, kernel.registers_are_assumed));
  }
  Json& lines = json["lines"] = Json::array();
  for (const Finding& finding : findings_in(kernel)) {
    lines.push_back(line_json(finding, sources));
  }
  return json;
}

}  // namespace

std::string json_of(const Record& record, report::World& world) {
  report::Sources sources(world);
  Json json = {{"version", format_version},
               {"device", record.device},
               {"sm_count", record.sm_count}};
  Json& kernels = json["kernels"] = Json::array();
  for (const KernelRecord& kernel : record.kernels) {
    kernels.push_back(kernel_json(kernel, sources));
  }
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace warpsim::profile
