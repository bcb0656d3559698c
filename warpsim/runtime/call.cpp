#include "runtime/call.h"

#include <stdexcept>
#include <utility>

#include "runtime/graphs/capture.h"

namespace warpsim::runtime {

void Call::require_unspoilt(int device) const {
  const Error error = session.device(device).sticky_error;
  require(error == Error::Success, error);
}

Device& Call::device() const {
  require_unspoilt(thread.device);
  return session.device(thread.device);
}

Stream& Call::stream(Handle handle) const {
  if (handle.number == 0 && per_thread) handle = per_thread_stream;
  Stream& stream =
      session.streams().stream(handle, thread.device, thread.number);
  require_unspoilt(stream.device);
  return stream;
}

Event& Call::event(Handle handle) const {
  Event& event = session.streams().event(handle);
  require_unspoilt(event.device);
  return event;
}

OperationId Call::submit(Stream& stream, Work work) const {
  if (stream.captured.capture) {
    capture_work(*this, stream, std::move(work.action));
    return 0;
  }
  require_outside_capture(*this, stream);
  return session.submit(stream, std::move(work), origin);
}

void Call::wait_for(int device,
                    const std::vector<OperationId>& operations) const {
  session.wait_for(device, operations);
  require_unspoilt(device);
}

void Call::wait_for_device(int device) const {
  wait_for(device, session.streams().tail(device));
}

void Call::poll(int device, const std::vector<OperationId>& operations) const {
  require(session.poll(device, operations), Error::NotReady);
}

void Call::refuse(const std::string& what) const {
  throw std::runtime_error(std::string(origin.name) + ": " + what +
                           " is not supported. Run this program on a GPU.");
}

void Call::reject(Error code, const std::string& reason, std::string_view mend,
                  bool by_capture) const {
  session.observer().on_call_refused(
      {name_of(code), reason, mend, origin, by_capture});
  throw ApiError{code};
}

}  // namespace warpsim::runtime
