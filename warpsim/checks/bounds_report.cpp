// The half of BoundsCheck that puts a stray access into words.
#include "checks/bounds_check.h"

namespace warpsim::checks {
namespace {

constexpr std::uint64_t null_pointer_reach = 1 << 20;
/// No slip of an index goes so many elements before an array.
constexpr std::int64_t reach_of_overflow = 1 << 24;

constexpr const char* overflow_detail =
    " So great a negative index comes from an int that has overflowed, and "
    "wrapped round.";
constexpr const char* overflow_mend =
    "Work the index out in 64 bits: cast the first factor of each product to "
    "size_t.";

void describe_overrun(Finding& finding, const Access& access,
                      const Location& location) {
  Witness& witness = finding.witnesses.front();
  witness.location = location;
  finding.kind = "out-of-bounds";
  finding.title =
      "out-of-bounds " + witness.action +
      (location.offset < 0 ? " before the start of " : " past the end of ") +
      location.object;
  finding.detail = "It touches " + counted(access.size, "byte") + " of " +
                   std::string(name_of(access.space)) + " memory at " +
                   location.phrase() + ".";
  finding.mend =
      "Test the index against the array's length, or make the array as large "
      "as the indices need.";
}

void describe_padding(Finding& finding, const Access& access,
                      const Allocation& rows, const LaunchRecord& launch) {
  const Location location =
      locate(rows, access.addresses[first_lane(access.site.lanes)], &launch);
  describe_overrun(finding, access, location);
  finding.title = "out-of-bounds " + finding.witnesses.front().action +
                  " in the padding of " + location.object;
  finding.detail += " That is byte " +
                    std::to_string(location.offset % rows.pitch) + " of row " +
                    std::to_string(location.offset / rows.pitch) +
                    ". Rows are " + counted(rows.row_bytes, "byte") +
                    " wide and " + counted(rows.pitch, "byte") + " apart.";
  finding.mend =
      "Find a row by adding row * pitch to the pointer, in bytes, and test the "
      "column against the width.";
}

void describe_shared(Finding& finding, const Access& access,
                     const LaunchRecord& launch, const Symbol* array) {
  const std::uint64_t address = access.addresses[first_lane(access.site.lanes)];
  const Location meant = locate_shared(launch, array, address);
  describe_overrun(finding, access, meant);
  const Location hit = locate_shared(launch, nullptr, address);
  if (static_cast<std::uint64_t>(hit.offset) < hit.size &&
      hit.base != meant.base) {
    finding.detail += " That is inside " + hit.object + ".";
  }
  if (meant.base == launch.kernel->dynamic_shared_address &&
      meant.offset >= 0) {
    finding.title += ", in dynamic shared memory";
    finding.mend =
        "Give the size as the launch's third value, in bytes: the count of "
        "elements times the size of one.";
  }
}

}  // namespace

Finding BoundsCheck::describe(const Access& access, FaultKind kind) {
  const unsigned lane = first_lane(access.site.lanes);
  const std::uint64_t address = access.addresses[lane];
  const LaunchRecord launch(*access.site.warp->block->grid);
  Finding finding;
  Witness& witness = finding.witnesses.emplace_back(
      witness_of(action_of(access.kind), access.site, lane));
  witness.bytes = access.size;

  if (access.space == Space::shared) {
    const auto array = array_of(access);
    describe_shared(finding, access, launch, array ? &*array : nullptr);
  } else if (access.space == Space::global || access.space == Space::constant) {
    describe_global(finding, access, launch);
  } else {
    Location location{access.space, "the kernel's arguments", ""};
    location.size = launch.kernel->parameter_bytes;
    if (access.space != Space::param) {
      const auto array = array_of(access);
      location.object = array && array->name.empty()
                            ? "one of the thread's local arrays"
                            : "the thread's local arrays";
      location.base = array ? array->address : access.site.frame->local_base;
      location.size =
          array ? array->size : access.site.frame->function->local_bytes;
    }
    location.offset = static_cast<std::int32_t>(address - location.base);
    describe_overrun(finding, access, location);
  }

  const std::string where =
      witness.location ? witness.location->phrase() : hexadecimal(address);
  if (kind == FaultKind::misaligned_address) {
    finding.kind = "misaligned";
    finding.title = "misaligned " + witness.action;
    finding.detail = "An access of " + counted(access.size, "byte") +
                     " must start at a multiple of " +
                     std::to_string(access.size) + ", and this one starts at " +
                     where + ".";
    finding.mend =
        "Cast a pointer to a wider type only where it is aligned for that "
        "type, and use single elements elsewhere.";
  } else if (kind == FaultKind::invalid_address_space ||
             (finding.kind == "out-of-bounds" && witness.location &&
              !is_in_padding(access) &&
              Allocation{0, witness.location->size, {}, {}}.holds(
                  witness.location->offset, access.size))) {
    finding.kind = "forbidden-access";
    finding.title = witness.action + " of memory that does not allow it";
    finding.detail = "It touches " + where + ".";
    finding.mend =
        "Write only to global, shared or local memory, use atomics only on "
        "the first two, and enable peer access to reach another device's.";
  }
  return finding;
}

void BoundsCheck::describe_global(Finding& finding, const Access& access,
                                  const LaunchRecord& launch) const {
  const std::uint64_t address = access.addresses[first_lane(access.site.lanes)];
  Witness& witness = finding.witnesses.front();
  const Allocations& allocations = context_.allocations;
  const Allocation* near = allocations.find(address);
  const Allocation* freed = allocations.find_freed(address);
  if (near == nullptr && freed != nullptr) {
    witness.location = locate(*freed, address, &launch);
    finding.kind = "freed";
    finding.title = witness.action + " of freed memory";
    finding.detail =
        "It touches " + witness.location->phrase() + ", which has been freed.";
    finding.mend =
        freed->is_stream_ordered
            ? stream_ordered_mend
            : "Keep the memory until the last kernel that uses it is over.";
    return;
  }
  if (is_in_padding(access))
    return describe_padding(finding, access, *near, launch);
  if (near == nullptr && describe_wrapped(finding, access, launch)) return;
  if (near == nullptr) near = allocations.find_near(address, &launch);

  // An argument that points to no allocation, and is nearer than any that does.
  const LaunchRecord::Word* source = nullptr;
  std::uint64_t distance =
      near != nullptr ? near->distance(address) : std::uint64_t{1} << 32;
  for (const LaunchRecord::Word& word : launch.words) {
    if (address - word.value < distance &&
        (word.value == 0 || context_.world.is_host_address(word.value))) {
      source = &word;
      distance = address - word.value;
    }
  }
  if (near != nullptr && source == nullptr) {
    describe_overrun(finding, access, locate(*near, address, &launch));
    if (witness.location->offset / access.size < -reach_of_overflow) {
      finding.detail += overflow_detail;
      finding.mend = overflow_mend;
    }
    return;
  }

  const bool is_host = source != nullptr
                           ? source->value != 0
                           : context_.world.is_host_address(address);
  const bool is_null = source != nullptr || address < null_pointer_reach;
  const char* pointer = is_host ? "host" : is_null ? "null" : "wild";
  finding.kind = std::string(pointer) + "-pointer";
  finding.title = witness.action + " through a " + pointer + " pointer";
  finding.detail = "The address is in no allocation that the device can reach";
  finding.detail += source == nullptr
                        ? "."
                        : ". It is the " + ordinal(source->argument + 1) +
                              " argument plus " + counted(distance, "byte") +
                              ".";
  finding.mend = is_host
                     ? "Copy the data to memory from cudaMalloc, and give the "
                       "kernel that pointer."
                     : "Set the pointer with cudaMalloc, and check that the "
                       "call succeeded.";
  if (is_host && context_.facts.of(access.site).feeds_a_call) {
    finding.title += ", to call a virtual function";
    finding.detail =
        "The object's virtual table is in host memory: the object was made on "
        "the host, and copying its bytes kept the pointer to that table.";
    finding.mend = virtual_call_mend;
  }
}

// An index of 32 bits that has gone below zero, or past the greatest int, lands
// 2^32 elements from where it should, or 2^31 before the array.
bool BoundsCheck::describe_wrapped(Finding& finding, const Access& access,
                                   const LaunchRecord& launch) const {
  constexpr std::int64_t wrap = std::int64_t{1} << 32, most_members = 16;
  const std::uint64_t address = access.addresses[first_lane(access.site.lanes)];
  const Allocation* meant = nullptr;
  std::int64_t slip = 1 << 20, index = 0;
  for (const LaunchRecord::Word& word : launch.words) {
    const Allocation* array = context_.allocations.find(word.value);
    for (std::int64_t members = 1; array && members <= most_members;
         ++members) {
      const std::int64_t at = static_cast<std::int64_t>(address - word.value) /
                              (members * access.size);
      const std::int64_t miss = at < 0 ? at + wrap / 2 : wrap - at;
      if (miss >= 0 && miss < slip)
        std::tie(meant, slip, index) = std::tuple(array, miss, at);
    }
  }
  if (meant == nullptr) return false;
  describe_overrun(finding, access, locate(*meant, address, &launch));
  finding.title += ", by an index that wrapped round";
  if (index < 0) {
    finding.detail += overflow_detail;
    finding.mend = overflow_mend;
  } else {
    finding.detail +=
        " That is element " + std::to_string(index) + ", which is what " +
        std::to_string(index - wrap) +
        " becomes as an unsigned number. threadIdx and blockIdx are unsigned.";
    finding.mend =
        "Work the index out as an int and test that it is at least 0, or test "
        "before subtracting.";
  }
  return true;
}

}  // namespace warpsim::checks
