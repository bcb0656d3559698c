// Faults that the runtime sees: unread launch errors, refused copies and
// frees, and printf lines lost to a full buffer.
#pragma once

#include <map>
#include <vector>

#include "checks/context.h"

namespace warpsim::checks {

class HostCheck {
 public:
  explicit HostCheck(Context& context) : context_(context) {}

  void on_launch_failed(const FailedLaunch& launch);
  void on_error_read() { unread_.clear(); }
  void on_transfer_refused(std::uint64_t address, std::uint64_t size,
                           bool is_write, const HostCall& call);
  void on_call_refused(const RefusedCall& refused);
  void on_free_refused(std::uint64_t address, const HostCall& call);
  void on_printf_lost(std::uint64_t lines, std::uint64_t buffer_bytes,
                      const Kernel& kernel, const SourcePlace* place);
  void on_program_end();

 private:
  struct Unread {
    std::string kernel;
    CallQuery::Shape shape;
    std::string detail;
  };

  Context& context_;
  std::map<HostStack, Unread> unread_;
  std::set<HostStack> refused_;
};

}  // namespace warpsim::checks
