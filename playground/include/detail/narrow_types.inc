// A float of 16 bits, its pair, and their conversions. cuda_fp16.h and
// cuda_bf16.h each include this, having defined:
//
//   __ONE, __TWO            the two types
//   __ONE_RAW, __TWO_RAW    their bits
//   __NAMED(before, after)  a name with the format's in the middle
//   __BROADCAST             the function that makes a pair of equals
//   __FORMAT, __FRACTION    PTX's type, and its bits after the point

#define __BITS __cuda_detail::__NAMED(bits_of_, )

// Defines a function by an instruction on the device and in C++ on the host.
#if defined(__CUDA_ARCH__)
#define __CONVERSION(name, text, to, from, on_host)                         \
  __ON_BOTH __TYPE_##to name(__TYPE_##from a) {                             \
    __TYPE_##to out;                                                        \
    asm(text " %0, %1;" : "=" __REGISTER_##to(out) : __REGISTER_##from(a)); \
    return out;                                                             \
  }
#else
#define __CONVERSION(name, text, to, from, on_host) \
  __ON_BOTH __TYPE_##to name(__TYPE_##from a) { return on_host; }
#endif

#define __NARROWING(suffix, rounding, type)                                   \
  __CONVERSION(narrow_##suffix, "cvt" rounding __FORMAT "." #type, u16, type, \
               NarrowFormat<__FRACTION>::narrow(a, Rounding::suffix))
#define __TO_INTEGER(suffix, rounding, type)                                 \
  __CONVERSION(type##_##suffix, "cvt" rounding "i." #type ".f32", type, f32, \
               saturated<__TYPE_##type>(a, Rounding::suffix))
#define __INTEGER(type)              \
  __EACH_ROUNDING(__NARROWING, type) \
  __EACH_ROUNDING(__TO_INTEGER, type)

namespace __BITS {
__CONVERSION(widen, "cvt.f32" __FORMAT, f32, u16,
             NarrowFormat<__FRACTION>::widen(a))
__EACH_ROUNDING(__NARROWING, f32)
__NARROWING(rn, ".rn", f64)
__INTEGER(s16)
__INTEGER(u16)
__INTEGER(s32)
__INTEGER(u32)
__INTEGER(s64)
__INTEGER(u64)
}  // namespace __BITS

struct alignas(2) __ONE_RAW {
  unsigned short x;
};
struct alignas(4) __TWO_RAW {
  unsigned short x, y;
};

#define __CONVERTS_WITH(Integer, type)                             \
  __ON_BOTH __ONE(Integer a)                                       \
      : bits_(__BITS::narrow_rn(static_cast<__TYPE_##type>(a))) {} \
  __ON_BOTH operator Integer() const {                             \
    return __BITS::type##_rz(__BITS::widen(bits_));                \
  }

struct alignas(2) __ONE {
  __ONE() = default;
  __ON_BOTH constexpr __ONE(__ONE_RAW raw) : bits_(raw.x) {}
  __ON_BOTH __ONE(float a) : bits_(__BITS::narrow_rn(a)) {}
  __ON_BOTH __ONE(double a) : bits_(__BITS::narrow_rn(a)) {}
  __CONVERTS_WITH(short, s16)
  __CONVERTS_WITH(unsigned short, u16)
  __CONVERTS_WITH(int, s32)
  __CONVERTS_WITH(unsigned, u32)
  __CONVERTS_WITH(long, s32)
  __CONVERTS_WITH(unsigned long, u32)
  __CONVERTS_WITH(long long, s64)
  __CONVERTS_WITH(unsigned long long, u64)
  __ON_BOTH constexpr operator __ONE_RAW() const { return {bits_}; }
  // Through these two, a volatile value can be copied.
  __ON_BOTH operator __ONE_RAW() const volatile { return {bits_}; }
  __ON_BOTH void operator=(const __ONE_RAW& raw) volatile { bits_ = raw.x; }
  __ON_BOTH __ONE& operator=(const __ONE_RAW& raw) {
    return *this = __ONE(raw);
  }
  __ON_BOTH operator float() const { return __BITS::widen(bits_); }
  __ON_BOTH constexpr operator bool() const { return (bits_ & 0x7FFF) != 0; }
  __ON_BOTH operator signed char() const {
    return max(-128, min(127, int(*this)));
  }
  __ON_BOTH operator unsigned char() const {
    return min(255U, unsigned(*this));
  }
  __ON_BOTH operator char() const { return static_cast<signed char>(*this); }

 private:
  unsigned short bits_;
};

struct alignas(4) __TWO {
  __ONE x, y;
  __TWO() = default;
  __ON_BOTH constexpr __TWO(__ONE x, __ONE y) : x(x), y(y) {}
  __ON_BOTH constexpr __TWO(__TWO_RAW raw)
      : x(__ONE_RAW{raw.x}), y(__ONE_RAW{raw.y}) {}
  __ON_BOTH operator __TWO_RAW() const {
    return __builtin_bit_cast(__TWO_RAW, *this);
  }
};

namespace __BITS {
__ON_BOTH unsigned short of(__ONE a) {
  return __builtin_bit_cast(unsigned short, a);
}
__ON_BOTH unsigned of(__TWO a) { return __builtin_bit_cast(unsigned, a); }
__ON_BOTH __ONE value(unsigned short bits) { return __ONE_RAW{bits}; }
__ON_BOTH __TWO value(unsigned bits) { return __builtin_bit_cast(__TWO, bits); }
}  // namespace __BITS

#define __FROM(suffix, rounding, name, type)                         \
  __ON_BOTH __ONE __NAMED(__##name##2, _##suffix)(__TYPE_##type a) { \
    return __BITS::value(__BITS::narrow_##suffix(a));                \
  }
#define __BOTH_WAYS(suffix, rounding, name, type)                    \
  __FROM(suffix, rounding, name, type)                               \
  __ON_BOTH __TYPE_##type __NAMED(__, 2##name##_##suffix)(__ONE a) { \
    return __BITS::type##_##suffix(a);                               \
  }
__EACH_ROUNDING(__FROM, float, f32)
__EACH_ROUNDING(__BOTH_WAYS, short, s16)
__EACH_ROUNDING(__BOTH_WAYS, ushort, u16)
__EACH_ROUNDING(__BOTH_WAYS, int, s32)
__EACH_ROUNDING(__BOTH_WAYS, uint, u32)
__EACH_ROUNDING(__BOTH_WAYS, ll, s64)
__EACH_ROUNDING(__BOTH_WAYS, ull, u64)

__ON_BOTH __ONE __NAMED(__float2, )(float a) { return a; }
__ON_BOTH __ONE __NAMED(__double2, )(double a) { return a; }
__ON_BOTH float __NAMED(__, 2float)(__ONE a) { return a; }
__ON_BOTH signed char __NAMED(__, 2char_rz)(__ONE a) { return a; }
__ON_BOTH unsigned char __NAMED(__, 2uchar_rz)(__ONE a) { return a; }
__ON_BOTH short __NAMED(__, _as_short)(__ONE a) { return __BITS::of(a); }
__ON_BOTH unsigned short __NAMED(__, _as_ushort)(__ONE a) {
  return __BITS::of(a);
}
__ON_BOTH __ONE __NAMED(__ushort_as_, )(unsigned short bits) {
  return __BITS::value(bits);
}
__ON_BOTH __ONE __NAMED(__short_as_, )(short bits) {
  return __NAMED(__ushort_as_, )(bits);
}

__ON_BOTH __TWO __NAMED(make_, 2)(__ONE x, __ONE y) { return {x, y}; }
__ON_BOTH __TWO __NAMED(__halves2, 2)(__ONE x, __ONE y) { return {x, y}; }
__ON_BOTH __TWO __BROADCAST(__ONE a) { return {a, a}; }
__ON_BOTH __TWO __NAMED(__float2, 2_rn)(float a) { return __BROADCAST(a); }
__ON_BOTH __TWO __NAMED(__floats2, 2_rn)(float x, float y) { return {x, y}; }
__ON_BOTH __TWO __NAMED(__float22, 2_rn)(float2 a) { return {a.x, a.y}; }
__ON_BOTH float2 __NAMED(__, 22float2)(__TWO a) { return {a.x, a.y}; }
__ON_BOTH float __low2float(__TWO a) { return a.x; }
__ON_BOTH float __high2float(__TWO a) { return a.y; }
__ON_BOTH __ONE __NAMED(__low2, )(__TWO a) { return a.x; }
__ON_BOTH __ONE __NAMED(__high2, )(__TWO a) { return a.y; }
__ON_BOTH __TWO __NAMED(__low2, 2)(__TWO a) { return {a.x, a.x}; }
__ON_BOTH __TWO __NAMED(__high2, 2)(__TWO a) { return {a.y, a.y}; }
__ON_BOTH __TWO __NAMED(__lows2, 2)(__TWO a, __TWO b) { return {a.x, b.x}; }
__ON_BOTH __TWO __NAMED(__highs2, 2)(__TWO a, __TWO b) { return {a.y, b.y}; }
__ON_BOTH __TWO __lowhigh2highlow(__TWO a) { return {a.y, a.x}; }

#undef __BOTH_WAYS
#undef __FROM
#undef __CONVERTS_WITH
#undef __INTEGER
#undef __TO_INTEGER
#undef __NARROWING
#undef __CONVERSION
