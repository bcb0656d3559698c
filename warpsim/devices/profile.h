// A device is data: its limits, and the rules by which blocks share an SM.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace warpsim::devices {

inline constexpr int max_devices = 16;

namespace attribute {
enum : int {
#define ATTRIBUTE(name, number) name = (number),
#include "devices/attributes.inc"
#undef ATTRIBUTE
};
}  // namespace attribute

// The figures that CUDA has no attribute for.
struct Rules {
  int64_t total_global_memory = 0;
  int64_t max_registers_per_thread = 0;
  int64_t max_parameter_bytes = 0;
  int64_t register_allocation_unit = 0;
  // 1 if a block gets its registers in one piece, 0 if each warp does.
  int64_t registers_allocated_per_block = 0;
  int64_t warp_allocation_unit = 0;
  int64_t shared_allocation_unit = 0;
  // If not 0, arguments and so many more bytes are put in shared memory.
  int64_t parameters_in_shared_header = 0;
  int64_t greatest_stream_priority = 0;
  // 0 for a device with no printf.
  int64_t printf_fifo_size = 0;
  int64_t printf_record_size = 0;
};

struct Profile {
  std::string name;
  Rules rules;
  std::map<int, int> attributes;   // by their numbers
  std::vector<uint32_t> sm_order;  // in which an idle device hands out blocks

  // Every attribute that CUDA names has a value.
  int operator[](int attribute) const { return attributes.at(attribute); }
  // 90 for compute capability 9.0.
  int architecture() const;
};

inline constexpr std::size_t max_profile_bytes = 1 << 20;

// These throw std::runtime_error, naming the file, the line where there is
// one, and the cause.
Profile built_in_profile(const std::string& name);
Profile parse_profile(std::string_view text, const std::string& file);

// "h100, gtx280, ..."
std::string built_in_profile_names();

}  // namespace warpsim::devices
