// Complex numbers in C's style: x is the real part and y the imaginary.
#pragma once

#include "cuda_runtime.h"

using cuFloatComplex = float2;
using cuDoubleComplex = double2;
using cuComplex = cuFloatComplex;

// `f` is the suffix of the functions on floats, or empty.
#define __COMPLEX(Complex, Real, f)                                    \
  __ON_BOTH Complex make_##Complex(Real x, Real y) { return {x, y}; }  \
  __ON_BOTH Real cuCreal##f(Complex a) { return a.x; }                 \
  __ON_BOTH Real cuCimag##f(Complex a) { return a.y; }                 \
  __ON_BOTH Real cuCabs##f(Complex a) { return hypot##f(a.x, a.y); }   \
  __ON_BOTH Complex cuConj##f(Complex a) { return {a.x, -a.y}; }       \
  __ON_BOTH Complex cuCadd##f(Complex a, Complex b) {                  \
    return {a.x + b.x, a.y + b.y};                                     \
  }                                                                    \
  __ON_BOTH Complex cuCsub##f(Complex a, Complex b) {                  \
    return {a.x - b.x, a.y - b.y};                                     \
  }                                                                    \
  __ON_BOTH Complex cuCmul##f(Complex a, Complex b) {                  \
    return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};             \
  }                                                                    \
  __ON_BOTH Complex cuCfma##f(Complex a, Complex b, Complex c) {       \
    return cuCadd##f(cuCmul##f(a, b), c);                              \
  }                                                                    \
  /* A power of two scales exactly, and keeps the squares in range. */ \
  __ON_BOTH Complex cuCdiv##f(Complex a, Complex b) {                  \
    int power;                                                         \
    (void)frexp##f(fmax##f(fabs##f(b.x), fabs##f(b.y)), &power);       \
    b = {ldexp##f(b.x, -power), ldexp##f(b.y, -power)};                \
    const Complex turned = cuCmul##f(a, cuConj##f(b));                 \
    const Real square = b.x * b.x + b.y * b.y;                         \
    return {ldexp##f(turned.x / square, -power),                       \
            ldexp##f(turned.y / square, -power)};                      \
  }
__COMPLEX(cuFloatComplex, float, f)
__COMPLEX(cuDoubleComplex, double, )
#undef __COMPLEX

__ON_BOTH cuComplex make_cuComplex(float x, float y) { return {x, y}; }
__ON_BOTH cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex a) {
  return {a.x, a.y};
}
__ON_BOTH cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex a) {
  return make_cuComplex(a.x, a.y);
}
