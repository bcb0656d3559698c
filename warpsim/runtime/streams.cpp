#include "runtime/streams.h"

#include "runtime/errors.h"

namespace warpsim::runtime {

Streams::Streams(int device_count) : devices_(device_count) {
  for (int device = 0; device < device_count; ++device) {
    devices_[device].legacy = make(device, false, 0);
  }
}

Stream Streams::make(int device, bool is_non_blocking, int priority) {
  return {next_stream_++, device, is_non_blocking, priority, 0, {}};
}

Handle Streams::create(int device, bool is_non_blocking, int priority) {
  const Handle handle(next_handle_++);
  streams_[handle] = make(device, is_non_blocking, priority);
  return handle;
}

Handle Streams::create_event(int device, bool is_timed) {
  const Handle handle(next_handle_++);
  events_[handle] = {device, is_timed, 0, nullptr};
  return handle;
}

void Streams::destroy(Handle stream) {
  require(streams_.erase(stream) == 1, Error::InvalidResourceHandle);
}

void Streams::destroy_event(Handle event) {
  require(events_.erase(event) == 1, Error::InvalidResourceHandle);
}

void Streams::reset(int device) {
  const auto is_on_device = [&](const auto& entry) {
    return entry.second.device == device;
  };
  std::erase_if(streams_, is_on_device);
  std::erase_if(events_, is_on_device);
}

Stream& Streams::stream(Handle handle, int device, uint64_t thread) {
  if (handle <= legacy_stream) return legacy(device);
  if (handle == per_thread_stream) {
    Stream& stream = per_thread_[{thread, device}];
    if (stream.id == 0) stream = make(device, false, 0);
    return stream;
  }
  require(streams_.contains(handle), Error::InvalidResourceHandle);
  return streams_[handle];
}

Event& Streams::event(Handle handle) {
  require(events_.contains(handle), Error::InvalidResourceHandle);
  return events_[handle];
}

// The legacy default stream and the blocking streams wait for each other.
std::vector<OperationId> Streams::append(Stream& stream,
                                         OperationId operation) {
  PerDevice& device = devices_[stream.device];
  std::vector<OperationId> after = ahead_in(stream);
  std::erase(after, stream.last);
  if (&stream == &device.legacy) {
    device.blocking.clear();
  } else if (!stream.is_non_blocking) {
    device.blocking.erase(stream.last);
    device.blocking.insert(operation);
  }
  device.all.erase(stream.last);
  device.all.insert(stream.last = operation);
  return after;
}

std::vector<OperationId> Streams::tail(const Stream& stream) const {
  const PerDevice& device = devices_[stream.device];
  std::vector<OperationId> list;
  if (&stream == &device.legacy)
    list.assign(device.blocking.begin(), device.blocking.end());
  if (stream.last != 0) list.push_back(stream.last);
  return list;
}

std::vector<OperationId> Streams::tail(int device) const {
  return {devices_[device].all.begin(), devices_[device].all.end()};
}

std::vector<OperationId> Streams::ahead_in(const Stream& stream) const {
  std::vector<OperationId> list = tail(stream);
  const OperationId of_legacy = devices_[stream.device].legacy.last;
  if (!stream.is_non_blocking && of_legacy > stream.last)
    list.push_back(of_legacy);
  return list;
}

void Streams::forget(int device, OperationId operation) {
  devices_[device].all.erase(operation);
  devices_[device].blocking.erase(operation);
}

}  // namespace warpsim::runtime
