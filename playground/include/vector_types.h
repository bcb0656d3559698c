// char1 to double4, their make_ functions, and dim3.
#pragma once

#include "detail/qualifiers.h"

#define __VECTOR_OF_4(name, Element, alignment)                            \
  struct alignas(alignment) name {                                         \
    Element x, y, z, w;                                                    \
  };                                                                       \
  __ON_BOTH name make_##name(Element x, Element y, Element z, Element w) { \
    return {x, y, z, w};                                                   \
  }

#define __VECTORS(name, Element)                                            \
  struct name##1 { Element x; };                                            \
  struct alignas(2 * sizeof(Element)) name##2 { Element x, y; };            \
  struct name##3 { Element x, y, z; };                                      \
  __ON_BOTH name##1 make_##name##1(Element x) { return {x}; }               \
  __ON_BOTH name##2 make_##name##2(Element x, Element y) { return {x, y}; } \
  __ON_BOTH name##3 make_##name##3(Element x, Element y, Element z) {       \
    return {x, y, z};                                                       \
  }                                                                         \
  __VECTOR_OF_4(name##4, Element,                                           \
                sizeof(Element) < 4 ? 4 * sizeof(Element) : 16)

#define __WIDE_VECTORS(name, Element)     \
  __VECTORS(name, Element)                \
  __VECTOR_OF_4(name##4_16a, Element, 16) \
  __VECTOR_OF_4(name##4_32a, Element, 32)

__VECTORS(char, signed char)
__VECTORS(uchar, unsigned char)
__VECTORS(short, short)
__VECTORS(ushort, unsigned short)
__VECTORS(int, int)
__VECTORS(uint, unsigned)
__VECTORS(float, float)
__WIDE_VECTORS(long, long)
__WIDE_VECTORS(ulong, unsigned long)
__WIDE_VECTORS(longlong, long long)
__WIDE_VECTORS(ulonglong, unsigned long long)
__WIDE_VECTORS(double, double)

#undef __WIDE_VECTORS
#undef __VECTORS
#undef __VECTOR_OF_4

struct dim3 {
  unsigned x, y, z;
  __ON_BOTH constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1)
      : x(x), y(y), z(z) {}
  __ON_BOTH constexpr dim3(uint3 size) : x(size.x), y(size.y), z(size.z) {}
  __ON_BOTH constexpr operator uint3() const { return {x, y, z}; }
};
