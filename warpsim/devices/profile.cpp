#include "devices/profile.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numeric>
#include <set>
#include <stdexcept>

namespace warpsim::devices {
namespace {

using Json = nlohmann::json;

constexpr int max_depth = 8;

const std::map<std::string_view, std::string_view> built_in = {
#include "built_in_profiles.inc"
};

// cudaDevAttrWarpSize is written WarpSize.
const std::map<std::string_view, int> attribute_names = {
#define ATTRIBUTE(name, number) {#name, number},
#include "devices/attributes.inc"
#undef ATTRIBUTE
};

struct Range {
  int64_t least, most;
};
constexpr Range any_int = {INT32_MIN, INT32_MAX};

struct Rule {
  int64_t Rules::* member;
  Range range;
};

const std::map<std::string_view, Rule> rule_names = {
    {"TotalGlobalMemory", {&Rules::total_global_memory, {1 << 20, 1LL << 40}}},
    {"MaxRegistersPerThread", {&Rules::max_registers_per_thread, {1, 255}}},
    {"MaxParameterBytes", {&Rules::max_parameter_bytes, {0, 1 << 20}}},
    {"RegisterAllocationUnit", {&Rules::register_allocation_unit, {1, 65536}}},
    {"RegistersAllocatedPerBlock",
     {&Rules::registers_allocated_per_block, {0, 1}}},
    {"WarpAllocationUnit", {&Rules::warp_allocation_unit, {1, 32}}},
    {"SharedAllocationUnit", {&Rules::shared_allocation_unit, {1, 65536}}},
    {"ParametersInSharedHeader",
     {&Rules::parameters_in_shared_header, {0, 1024}}},
    {"GreatestStreamPriority", {&Rules::greatest_stream_priority, {-64, 0}}},
    {"PrintfFifoSize", {&Rules::printf_fifo_size, {0, INT32_MAX}}},
    {"PrintfRecordSize", {&Rules::printf_record_size, {1, 65536}}},
};

// The attributes that the simulator acts on; the rest it only reports.
const std::map<int, Range> attribute_ranges = {
    {attribute::WarpSize, {32, 32}},
    {attribute::MultiProcessorCount, {1, 1024}},
    {attribute::ClockRate, {1000, INT32_MAX}},
    {attribute::ComputeCapabilityMajor, {1, 99}},
    {attribute::ComputeCapabilityMinor, {0, 9}},
    {attribute::MaxThreadsPerBlock, {1, 1024}},
    {attribute::MaxBlockDimX, {1, 1024}},
    {attribute::MaxBlockDimY, {1, 1024}},
    {attribute::MaxBlockDimZ, {1, 1024}},
    {attribute::MaxGridDimX, {1, INT32_MAX}},
    {attribute::MaxGridDimY, {1, 65535}},
    {attribute::MaxGridDimZ, {1, 65535}},
    {attribute::MaxThreadsPerMultiProcessor, {32, 8192}},
    {attribute::MaxBlocksPerMultiprocessor, {1, 256}},
    {attribute::MaxRegistersPerBlock, {1, 1 << 24}},
    {attribute::MaxRegistersPerMultiprocessor, {1, 1 << 24}},
    {attribute::MaxSharedMemoryPerBlock, {0, 1 << 22}},
    {attribute::MaxSharedMemoryPerBlockOptin, {0, 1 << 22}},
    {attribute::MaxSharedMemoryPerMultiprocessor, {0, 1 << 22}},
    {attribute::ReservedSharedMemoryPerBlock, {0, 1 << 22}},
    {attribute::TextureAlignment, {1, 65536}},
};

class Reader {
 public:
  Reader(std::string_view text, std::string file)
      : text_(text), file_(std::move(file)) {}

  Profile read() {
    const Json root = parse();
    allow_only(root, {"version", "name", "note", "extends", "figures"});
    if (root.value("version", Json()) != 1) {
      fail("version", "\"version\" must be 1");
    }
    if (root.contains("extends")) inherit(text(root, "extends"));
    profile_.name = text(root, "name");
    const Json figures = root.value("figures", Json());
    if (!figures.is_array()) fail("figures", "\"figures\" must be a list");
    for (const Json& group : figures) {
      allow_only(group, {"source", "values"});
      text(group, "source");
      const Json values = group.value("values", Json());
      if (!values.is_object()) fail("values", "\"values\" must be an object");
      for (const auto& [key, value] : values.items()) set(key, value);
    }
    if (!root.contains("extends")) require_all();
    settle_sm_order();
    return profile_;
  }

 private:
  // Blames the first line on which a key stands, if it stands anywhere.
  [[noreturn]] void fail(const std::string& key, const std::string& why) const {
    const size_t at = text_.find('"' + key + '"');
    fail_at(at == text_.npos ? 0 : at, why);
  }

  [[noreturn]] void fail_at(size_t offset, const std::string& why) const {
    const auto line = 1 + std::ranges::count(text_.substr(0, offset), '\n');
    throw std::runtime_error(file_ + ":" + std::to_string(line) + ": " + why);
  }

  Json parse() const {
    if (text_.size() > max_profile_bytes) fail_at(0, "larger than 1 MiB");
    try {
      return Json::parse(text_, [&](int depth, auto, auto&) {
        if (depth > max_depth) fail_at(0, "nested more than 8 deep");
        return true;
      });
    } catch (const Json::parse_error& error) {
      const std::string what = error.what();
      fail_at(error.byte - 1, what.substr(what.find(": ") + 2));
    } catch (const Json::out_of_range&) {
      fail_at(0, "a number is too large");
    }
  }

  void allow_only(const Json& object,
                  std::initializer_list<std::string_view> keys) const {
    if (!object.is_object()) {
      fail("figures", "expected an object, not " + object.dump());
    }
    for (const auto& [key, value] : object.items()) {
      if (std::ranges::count(keys, key) == 0) fail(key, "unknown key " + key);
    }
  }

  std::string text(const Json& object, const std::string& key) const {
    const Json value = object.value(key, Json());
    if (!value.is_string() || value.get<std::string>().empty()) {
      fail(key, "\"" + key + "\" must be given, as text");
    }
    return value;
  }

  int64_t number(const std::string& key, const Json& value, Range range) const {
    // As a double, a huge number cannot wrap round into the range.
    if (!value.is_number_integer() || value.get<double>() < range.least ||
        value.get<double>() > range.most) {
      fail(key, key + " must be a whole number from " +
                    std::to_string(range.least) + " to " +
                    std::to_string(range.most) + ", not " + value.dump());
    }
    return value;
  }

  void inherit(const std::string& base) {
    if (!built_in.contains(base)) {
      fail("extends", "\"extends\" must be one of " + built_in_profile_names());
    }
    profile_ = built_in_profile(base);
  }

  void set(const std::string& key, const Json& value) {
    if (!given_.insert(key).second) fail(key, key + " is given twice");
    if (const auto rule = rule_names.find(key); rule != rule_names.end()) {
      profile_.rules.*rule->second.member =
          number(key, value, rule->second.range);
    } else if (attribute_names.contains(key)) {
      const int attribute = attribute_names.at(key);
      const auto range = attribute_ranges.find(attribute);
      profile_.attributes[attribute] = static_cast<int>(
          number(key, value,
                 range == attribute_ranges.end() ? any_int : range->second));
    } else if (key == "SmOrder") {
      profile_.sm_order.clear();
      for (const Json& sm : value) {
        profile_.sm_order.push_back(number(key, sm, {0, 1023}));
      }
    } else {
      fail(key, "unknown figure " + key +
                    "; an attribute is named without its cudaDevAttr");
    }
  }

  void require_all() {
    const auto require = [&](std::string_view name) {
      if (given_.contains(std::string(name))) return;
      fail("figures", std::string(name) +
                          " is missing; give it, or add \"extends\": \"h100\"");
    };
    for (const auto& [name, rule] : rule_names) require(name);
    for (const auto& [name, attribute] : attribute_names) {
      if (attribute_ranges.contains(attribute)) require(name);
      profile_.attributes.emplace(attribute, 0);
    }
  }

  void settle_sm_order() {
    std::vector<uint32_t> plain(profile_[attribute::MultiProcessorCount]);
    std::iota(plain.begin(), plain.end(), 0);
    if (std::ranges::is_permutation(profile_.sm_order, plain)) return;
    if (given_.contains("SmOrder")) {
      fail("SmOrder", "SmOrder must list each SM from 0 to " +
                          std::to_string(plain.back()) + " once");
    }
    profile_.sm_order = plain;
  }

  std::string_view text_;
  std::string file_;
  Profile profile_;
  std::set<std::string> given_;
};

}  // namespace

int Profile::architecture() const {
  return (*this)[attribute::ComputeCapabilityMajor] * 10 +
         (*this)[attribute::ComputeCapabilityMinor];
}

Profile parse_profile(std::string_view text, const std::string& file) {
  return Reader(text, file).read();
}

Profile built_in_profile(const std::string& name) {
  if (!built_in.contains(name)) {
    throw std::runtime_error("unknown device " + name + "; use one of " +
                             built_in_profile_names() + " or FILE.json");
  }
  return parse_profile(built_in.at(name), name + ".json");
}

std::string built_in_profile_names() {
  std::string names;
  for (const auto& [name, text] : built_in) {
    names.append(names.empty() ? "" : ", ").append(name);
  }
  return names;
}

}  // namespace warpsim::devices
