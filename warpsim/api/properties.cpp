// What a device says of itself.
#include <cstdio>
#include <cstring>

#include "api/entry.h"
#include "api/uuid.h"

using namespace warpsim::api;

namespace {

#define ATTRIBUTE(name, number) static_assert(cudaDevAttr##name == (number));
#include "devices/attributes.inc"
#undef ATTRIBUTE

// Several devices differ only in where they sit.
int attribute_of(const Call& call, int device, cudaDeviceAttr attribute) {
  call.session.require_device(device);
  require(call.profile().attributes.contains(attribute));
  return call.profile()[attribute] +
         (attribute == cudaDevAttrPciBusId ? physical_device(device) : 0);
}

std::string bus_id(const Call& call, int device) {
  char text[32];
  std::snprintf(text, sizeof text, "%04X:%02X:%02X.0",
                attribute_of(call, device, cudaDevAttrPciDomainId),
                attribute_of(call, device, cudaDevAttrPciBusId),
                attribute_of(call, device, cudaDevAttrPciDeviceId));
  return text;
}

}  // namespace

extern "C" {

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute,
                                   int device) {
  return enter(HERE, [&](const Call& call) {
    out(value) = attribute_of(call, device, attribute);
  });
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  return enter(HERE, [&](const Call& call) {
    cudaDeviceProp found{};
    call.profile().name.copy(found.name, sizeof found.name - 1);
    call.session.require_device(device);
    uuid_of(physical_device(device))
        .copy(found.uuid.bytes, sizeof found.uuid.bytes);
    found.totalGlobalMem = call.profile().rules.total_global_memory;
#define FIELD(field, attribute) \
  found.field = attribute_of(call, device, cudaDevAttr##attribute);
#include "api/property_table.inc"
#undef FIELD
    found.unifiedFunctionPointers = found.major >= 9;
    out(properties) = found;
  });
}

cudaError_t cudaDeviceGetPCIBusId(char* text, int length, int device) {
  return enter(HERE, [&](const Call& call) {
    require(text && length > 0);
    std::snprintf(text, length, "%s", bus_id(call, device).c_str());
  });
}

cudaError_t cudaDeviceGetByPCIBusId(int* device, const char* text) {
  return enter(HERE, [&](const Call& call) {
    require(text != nullptr);
    int index = 0;  // Past the last device, bus_id() fails for us.
    while (strcasecmp(bus_id(call, index).c_str(), text) != 0) ++index;
    out(device) = index;
  });
}

}  // extern "C"
