// What can be done with the types of narrow_types.inc, which comes first.

// On the host these go through floats, which are wide enough for that to round
// as if once.
#if defined(__CUDA_ARCH__)
#define __BINARY(name, suffix, text, on_host)                                  \
  __INSTRUCTION_2(__NAMED(name##suffix##_of_, ), text __FORMAT, u16, u16, u16) \
  __INSTRUCTION_2(__NAMED(name##suffix##_of_, 2), text __FORMAT "x2", u32,     \
                  u32, u32)                                                    \
  __ON_BOTH __ONE name##suffix(__ONE a, __ONE b) {                             \
    return __BITS::value(                                                      \
        __NAMED(name##suffix##_of_, )(__BITS::of(a), __BITS::of(b)));          \
  }                                                                            \
  __ON_BOTH __TWO name##2##suffix(__TWO a, __TWO b) {                          \
    return __BITS::value(                                                      \
        __NAMED(name##suffix##_of_, 2)(__BITS::of(a), __BITS::of(b)));         \
  }
#else
#define __BINARY(name, suffix, text, on_host)                \
  __ON_BOTH __ONE name##suffix(__ONE first, __ONE second) {  \
    const float a = first, b = second;                       \
    return on_host;                                          \
  }                                                          \
  __ON_BOTH __TWO name##2##suffix(__TWO a, __TWO b) {        \
    return {name##suffix(a.x, b.x), name##suffix(a.y, b.y)}; \
  }
#endif

#define __FUSED(suffix, text)                                                \
  __INSTRUCTION_3(__NAMED(__hfma##suffix##_of_, ), text __FORMAT, u16, u16,  \
                  u16, u16)                                                  \
  __INSTRUCTION_3(__NAMED(__hfma##suffix##_of_, 2), text __FORMAT "x2", u32, \
                  u32, u32, u32)                                             \
  __ON_DEVICE __ONE __hfma##suffix(__ONE a, __ONE b, __ONE c) {              \
    return __BITS::value(__NAMED(__hfma##suffix##_of_, )(                    \
        __BITS::of(a), __BITS::of(b), __BITS::of(c)));                       \
  }                                                                          \
  __ON_DEVICE __TWO __hfma2##suffix(__TWO a, __TWO b, __TWO c) {             \
    return __BITS::value(__NAMED(__hfma##suffix##_of_, 2)(                   \
        __BITS::of(a), __BITS::of(b), __BITS::of(c)));                       \
  }

#define __ARITHMETIC(name, sign)                  \
  __BINARY(__h##name, , #name, a sign b)          \
  __BINARY(__h##name, _rn, #name ".rn", a sign b) \
  __BINARY(__h##name, _sat, #name ".sat", a sign b > 0 ? fminf(a sign b, 1) : 0)
__ARITHMETIC(add, +)
__ARITHMETIC(sub, -)
__ARITHMETIC(mul, *)
__BINARY(__hmin, , "min", a == b && signbit(a) ? a : a == b ? b : fminf(a, b))
__BINARY(__hmax, , "max", a == b && signbit(a) ? b : a == b ? a : fmaxf(a, b))
__BINARY(__hmin, _nan, "min.NaN",
         a != a || b != b ? __ONE(NAN) : __hmin(first, second))
__BINARY(__hmax, _nan, "max.NaN",
         a != a || b != b ? __ONE(NAN) : __hmax(first, second))
__FUSED(, "fma.rn")
__FUSED(_sat, "fma.rn.sat")
__FUSED(_relu, "fma.rn.relu")

__ON_BOTH __ONE __hdiv(__ONE a, __ONE b) { return float(a) / float(b); }
__ON_BOTH __TWO __h2div(__TWO a, __TWO b) {
  return {__hdiv(a.x, b.x), __hdiv(a.y, b.y)};
}
__ON_BOTH __ONE __hneg(__ONE a) { return -float(a); }
__ON_BOTH __TWO __hneg2(__TWO a) { return {__hneg(a.x), __hneg(a.y)}; }
__ON_BOTH __ONE __habs(__ONE a) { return fabsf(a); }
__ON_BOTH __TWO __habs2(__TWO a) { return {__habs(a.x), __habs(a.y)}; }
__ON_BOTH bool __hisnan(__ONE a) { return isnan(float(a)); }
__ON_BOTH __TWO __hisnan2(__TWO a) {
  return {int{__hisnan(a.x)}, int{__hisnan(a.y)}};
}
__ON_BOTH int __hisinf(__ONE a) {
  return !isinf(float(a)) ? 0 : float(a) < 0 ? -1 : 1;
}

// Takes each pair for a complex number.
__ON_DEVICE __TWO __hcmadd(__TWO a, __TWO b, __TWO c) {
  return {__hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)),
          __hfma(a.y, b.x, __hfma(a.x, b.y, c.y))};
}

#define __COMPARISON(name, holds)                                             \
  __ON_BOTH bool __h##name(__ONE first, __ONE second) {                       \
    const float a = first, b = second;                                        \
    return holds;                                                             \
  }                                                                           \
  __ON_BOTH bool __hb##name##2(__TWO a, __TWO b) {                            \
    return __h##name(a.x, b.x) && __h##name(a.y, b.y);                        \
  }                                                                           \
  __ON_BOTH __TWO __h##name##2(__TWO a, __TWO b) {                            \
    return {int{__h##name(a.x, b.x)}, int{__h##name(a.y, b.y)}};              \
  }                                                                           \
  __ON_BOTH unsigned __h##name##2_mask(__TWO a, __TWO b) {                    \
    return __h##name(a.x, b.x) * 0xFFFFU | __h##name(a.y, b.y) * 0xFFFF0000U; \
  }
// The form that ends in u also holds if either is a NaN.
#define __RELATION(name, sign, as_operator)                      \
  __COMPARISON(name, a == a && b == b && a sign b)               \
  __COMPARISON(name##u, a != a || b != b || a sign b)            \
  __ON_BOTH bool operator sign(const __ONE& a, const __ONE& b) { \
    return __h##as_operator(a, b);                               \
  }                                                              \
  __ON_BOTH bool operator sign(const __TWO& a, const __TWO& b) { \
    return __hb##as_operator##2(a, b);                           \
  }
__RELATION(eq, ==, eq)
__RELATION(ne, !=, neu)
__RELATION(lt, <, lt)
__RELATION(le, <=, le)
__RELATION(gt, >, gt)
__RELATION(ge, >=, ge)

#define __OPERATOR(Value, sign, function)                         \
  __ON_BOTH Value operator sign(const Value& a, const Value& b) { \
    return function(a, b);                                        \
  }                                                               \
  __ON_BOTH Value& operator sign##=(Value & a, const Value & b) { \
    return a = function(a, b);                                    \
  }
#define __STEP(Value, sign, one)                                             \
  __ON_BOTH Value& operator sign##sign(Value & a) { return a sign## = one; } \
  __ON_BOTH Value operator sign##sign(Value& a, int) {                       \
    const Value before = a;                                                  \
    a sign## = one;                                                          \
    return before;                                                           \
  }
#define __OPERATORS(Value, two, divide, one)              \
  __OPERATOR(Value, +, __hadd##two)                       \
  __OPERATOR(Value, -, __hsub##two)                       \
  __OPERATOR(Value, *, __hmul##two)                       \
  __OPERATOR(Value, /, divide)                            \
  __STEP(Value, +, one)                                   \
  __STEP(Value, -, one)                                   \
  __ON_BOTH Value operator+(const Value& a) { return a; } \
  __ON_BOTH Value operator-(const Value& a) { return __hneg##two(a); }
__OPERATORS(__ONE, , __hdiv, __ONE(1))
__OPERATORS(__TWO, 2, __h2div, __BROADCAST(1))

#define __FUNCTION(name, on_floats)                                  \
  __ON_DEVICE __ONE h##name(__ONE a) { return on_floats(float(a)); } \
  __ON_DEVICE __TWO h2##name(__TWO a) { return {h##name(a.x), h##name(a.y)}; }
__FUNCTION(ceil, ceilf)
__FUNCTION(cos, cosf)
__FUNCTION(exp, expf)
__FUNCTION(exp10, exp10f)
__FUNCTION(exp2, exp2f)
__FUNCTION(floor, floorf)
__FUNCTION(log, logf)
__FUNCTION(log10, log10f)
__FUNCTION(log2, log2f)
__FUNCTION(rcp, __frcp_rn)
__FUNCTION(rint, rintf)
__FUNCTION(rsqrt, rsqrtf)
__FUNCTION(sin, sinf)
__FUNCTION(sqrt, sqrtf)
__FUNCTION(tanh, tanhf)
__FUNCTION(tanh_approx, tanhf)
__FUNCTION(trunc, truncf)

#define __SHUFFLE(name, Lane)                                         \
  __ON_DEVICE __TWO name(unsigned mask, __TWO value, Lane lane,       \
                         int width = 32) {                            \
    return __BITS::value(name(mask, __BITS::of(value), lane, width)); \
  }                                                                   \
  __ON_DEVICE __ONE name(unsigned mask, __ONE value, Lane lane,       \
                         int width = 32) {                            \
    return name(mask, __BROADCAST(value), lane, width).x;             \
  }
__SHUFFLE(__shfl_sync, int)
__SHUFFLE(__shfl_up_sync, unsigned)
__SHUFFLE(__shfl_down_sync, unsigned)
__SHUFFLE(__shfl_xor_sync, int)

#define __ATOMIC_ADD(Value, two, constraint)                    \
  __ON_DEVICE Value atomicAdd(Value* address, Value value) {    \
    decltype(__BITS::of(value)) old;                            \
    asm volatile("atom.add.noftz" __FORMAT two " %0, [%1], %2;" \
                 : "=" constraint(old)                          \
                 : "r"(address), constraint(__BITS::of(value))  \
                 : "memory");                                   \
    return __BITS::value(old);                                  \
  }
__ATOMIC_ADD(__ONE, "", "h")
__ATOMIC_ADD(__TWO, "x2", "r")

#undef __ATOMIC_ADD
#undef __SHUFFLE
#undef __FUNCTION
#undef __OPERATORS
#undef __STEP
#undef __OPERATOR
#undef __RELATION
#undef __COMPARISON
#undef __ARITHMETIC
#undef __FUSED
#undef __BINARY
#undef __BITS
#undef __FRACTION
#undef __FORMAT
#undef __BROADCAST
#undef __NAMED
#undef __TWO_RAW
#undef __ONE_RAW
#undef __TWO
#undef __ONE
