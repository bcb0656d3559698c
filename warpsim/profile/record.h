// What a profile holds. Its size depends on the code, and not on the run.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <vector>

#include "profile/counts.h"
#include "profile/shape.h"
#include "profile/traffic.h"

namespace warpsim::profile {

// A source line or, where the compiler gave none, a PTX instruction. Those
// with none that neither touch memory nor branch all share the empty Place.
struct Place {
  std::string file;
  std::uint32_t line = 0;
  std::uint32_t ptx_line = 0;

  auto operator<=>(const Place&) const = default;
};

struct Line {
  Counts counts() const;

  bool in_library = false;
  // Only if it has no source line: its PTX, and the next line to have one.
  std::string ptx;
  Place near;
  Counts flow;  // What is counted apart from requests.
  std::map<RequestKind, Traffic> traffic;
};

struct KernelRecord {
  // Launches of further shapes are in every count, but have no occupancy.
  static constexpr std::size_t max_shapes = 64;

  Counts counts() const;
  bool has_source_lines() const {
    return !lines.empty() && !lines.rbegin()->first.file.empty();
  }
  // The one that launched most threads comes first.
  std::vector<Shape> ranked_shapes() const;
  // What a reader must know before trusting its lines.
  std::vector<std::string> notes() const;

  std::string mangled;
  std::uint64_t launches = 0;
  std::uint64_t finished_launches = 0;
  bool registers_are_assumed = false;
  std::uint32_t declared_local_bytes = 0;
  std::vector<Shape> shapes;
  std::map<Place, Line> lines;
};

struct Record {
  std::string device;
  std::size_t sm_count = 0;
  std::deque<KernelRecord> kernels;  // In the order of their first launch.
};

}  // namespace warpsim::profile
