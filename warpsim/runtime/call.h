// One call that the program makes: where from, and on which of its threads.
#pragma once

#include "runtime/session.h"

namespace warpsim::runtime {

struct ThreadState {
  uint64_t number = 0;  // Never passed on to a later thread.
  int device = 0;
  Error last_error = Error::Success;
  CaptureMode capture_mode = CaptureMode::global;
};

struct Call {
  Session& session;
  ThreadState& thread;
  HostCall origin;
  // Whether stream 0 is the thread's own default stream.
  bool per_thread = false;

  Memory& memory() const { return session.memory(); }
  const Profile& profile() const { return session.profile(); }

  // The current device. These three fail once its error is sticky.
  Device& device() const;
  Stream& stream(Handle handle) const;
  Event& event(Handle handle) const;

  // In a stream that is being captured the work becomes a node, and this gives
  // 0.
  OperationId submit(Stream& stream, Work work) const;
  // These fail if the work did.
  void wait_for(int device, const std::vector<OperationId>& operations) const;
  void wait_for_device(int device) const;
  void poll(int device, const std::vector<OperationId>& operations) const;

  // Fails with `code`, and tells observers of the mistake in two sentences.
  [[noreturn]] void reject(Error code, const std::string& reason,
                           std::string_view mend,
                           bool by_capture = false) const;
  // Ends the run: warpsim cannot do this.
  [[noreturn]] void refuse(const std::string& what) const;

 private:
  void require_unspoilt(int device) const;
};

}  // namespace warpsim::runtime
