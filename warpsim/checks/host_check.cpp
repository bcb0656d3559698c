#include "checks/host_check.h"

#include <utility>

#include "report/words.h"

namespace warpsim::checks {

void HostCheck::on_launch_failed(const FailedLaunch& launch) {
  if (launch.error_returned || launch.kernel == nullptr) return;
  context_.host_places.note_source_files();
  unread_.try_emplace(
      context_.world.capture(launch.call), std::string(launch.kernel->name),
      CallQuery::Shape{launch.grid, launch.block},
      "With a grid of " + extent_text(launch.grid) + " and blocks of " +
          extent_text(launch.block) + " it failed with " +
          std::string(launch.error) + ": " + std::string(launch.reason) +
          ". The kernel did not run.");
}

void HostCheck::on_program_end() {
  for (const auto& [stack, launch] : std::exchange(unread_, {})) {
    context_.report(
        {"unread-launch-error",
         "failed launch of " + short_name(launch.kernel) +
             ", whose error was never read",
         context_.host_places.of_launch(stack, launch.kernel, launch.shape),
         launch.detail,
         "Keep the launch within the device's limits, and call "
         "cudaGetLastError() after every launch."});
  }
}

void HostCheck::on_transfer_refused(std::uint64_t address, std::uint64_t size,
                                    bool is_write, const HostCall& call) {
  const auto [stack, is_new] = refused_.insert(context_.world.capture(call));
  if (!is_new) return;
  const std::string name(call.name);
  Finding finding{
      "bad-copy", name + " outside device memory",
      context_.host_places.of_call(name, *stack),
      "It would " + std::string(is_write ? "write " : "read ") +
          counted(size, "byte"),
      "Check the order of the two pointers and the copy's direction."};
  if (const Allocation* allocation = context_.allocations.find(address)) {
    const Location location = locate(*allocation, address, nullptr);
    for (Witness& witness : finding.witnesses) witness.location = location;
    finding.kind = "out-of-bounds";
    finding.title = "out-of-bounds " + name + ", past the end of an allocation";
    finding.detail += ", starting at " + location.phrase();
    finding.mend =
        "Work out the sizes of the allocation and of the copy from one count, "
        "both in bytes.";
  } else if (context_.allocations.find_freed(address) != nullptr) {
    finding.kind = "freed";
    finding.title = name + " on freed memory";
    finding.detail += " of an allocation that has been freed";
    finding.mend = "Free the memory only after its last use.";
  } else {
    finding.detail +=
        " of device memory, at an address that is not the device's";
  }
  finding.detail += ", so the call failed.";
  context_.report(std::move(finding));
}

void HostCheck::on_call_refused(const RefusedCall& refused) {
  const auto [stack, is_new] =
      refused_.insert(context_.world.capture(refused.call));
  if (!is_new) return;
  const std::string name(refused.call.name);
  context_.report({refused.by_capture ? "bad-capture" : "bad-copy",
                   "refused " + name,
                   context_.host_places.of_call(name, *stack),
                   std::string(refused.reason) + " So the call failed with " +
                       std::string(refused.error) + ".",
                   std::string(refused.mend)});
}

void HostCheck::on_free_refused(std::uint64_t address, const HostCall& call) {
  const auto [stack, is_new] = refused_.insert(context_.world.capture(call));
  if (!is_new) return;
  const std::string name(call.name);
  context_.report(
      {"invalid-free", "invalid " + name,
       context_.host_places.of_call(name, *stack),
       context_.allocations.find_freed(address) != nullptr
           ? "The memory has been freed already."
           : "The pointer is not one that the matching allocator returned.",
       "Free each allocation once, by the pointer to its start."});
}

void HostCheck::on_printf_lost(std::uint64_t lines, std::uint64_t buffer_bytes,
                               const Kernel& kernel, const SourcePlace* place) {
  context_.report(
      {"printf-lost",
       counted(lines, "printf line") + " lost to a full buffer",
       {{"printf in " + short_name(kernel.name),
         place_of(place, kernel.syntax->body_line), std::string(kernel.name)}},
       "The buffer of " + counted(buffer_bytes, "byte") +
           " is circular, so newer lines overwrote older ones.",
       "Print less, or raise cudaLimitPrintfFifoSize with cudaDeviceSetLimit "
       "before the first launch."});
}

}  // namespace warpsim::checks
