// The device's maths, against series summed on the host in long double. The
// bounds are those of the CUDA C++ Programming Guide.

#include <cuComplex.h>
#include <math_constants.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <limits>
#include <random>

// WebAssembly's C library computes most of its long doubles as doubles.
namespace exact {

using Real = long double;
constexpr Real pi = 3.14159265358979323846264338327950288L;
constexpr Real ln2 = 0.693147180559945309417232121458176568L;

// The sum of first, first * ratio(1), first * ratio(1) * ratio(2)...
template <class Ratio>
Real series(Real first, Ratio ratio) {
  Real sum = first, term = first;
  for (int k = 1; fabsl(term) > fabsl(sum) * 1e-22L; ++k)
    sum += term *= ratio(k);
  return sum;
}

// Where the function has this value, by secants from a good guess.
Real solve(Real (*function)(Real), Real value, Real guess) {
  for (int step = 0; step < 3; ++step) {
    const Real here = function(guess), nudge = guess * 1e-9L;
    guess += (value - here) * nudge / (function(guess + nudge) - here);
  }
  return guess;
}

Real exp(Real x) {
  const int power = static_cast<int>(x / ln2);
  const Real rest = x - power * ln2;
  return ldexpl(series(1, [=](int k) { return rest / k; }), power);
}
Real expm1(Real x) {
  return series(x, [=](int k) { return x / (k + 1); });
}
Real atanh(Real x) {
  return series(x, [=](int k) { return x * x * (2 * k - 1) / (2 * k + 1); });
}
Real log(Real x) {
  const int power = ilogbl(x * 1.5L);
  const Real rest = ldexpl(x, -power);
  return power * ln2 + 2 * atanh((rest - 1) / (rest + 1));
}
Real sin(Real x) {
  return series(x, [=](int k) { return -x * x / (2 * k * (2 * k + 1)); });
}
Real sinpi(Real x) {
  const int whole = static_cast<int>(roundl(x));
  return sin(pi * (x - whole)) * (whole % 2 == 0 ? 1 : -1);
}
Real cos(Real x) { return sin(pi / 2 - x); }
Real tan(Real x) { return sin(x) / cos(x); }
Real sinh(Real x) {
  return series(x, [=](int k) { return x * x / (2 * k * (2 * k + 1)); });
}
Real cosh(Real x) { return (exp(x) + exp(-x)) / 2; }
Real erf(Real x) {
  return exp(-x * x) * series(2 * x / sqrtl(pi),
                              [=](int k) { return 2 * x * x / (2 * k + 1); });
}
Real erfc(Real x) {
  if (x < 1.5) return 1 - erf(x);
  Real fraction = x;
  for (int k = 150; k > 0; --k) fraction = x + k / (2 * fraction);
  return exp(-x * x) / (sqrtl(pi) * fraction);
}
Real normcdf(Real x) { return erfc(-x / sqrtl(2)) / 2; }
Real lgamma(Real x) {
  Real product = 1;
  while (x < 16) product *= x++;
  Real tail = 0;  // Stirling's series.
  for (const Real term : {1 / 156.L, -691 / 360360.L, 1 / 1188.L, -1 / 1680.L,
                          1 / 1260.L, -1 / 360.L, 1 / 12.L}) {
    tail = tail / (x * x) + term;
  }
  return (x - 0.5L) * log(x) - x + tail / x + log(sqrtl(2 * pi) / product);
}
Real bessel(int order, Real sign, Real x) {
  return series(order == 0 ? 1 : x / 2,
                [=](int k) { return sign * x * x / (4 * k * (k + order)); });
}
Real cube(Real x) { return x * x * x; }

}  // namespace exact

// The call, its exact value, the range of x, and the units in the last place
// allowed a float and a double. y is between 0.25 and 8, and `got` is the
// device's answer.
// clang-format off
#define FUNCTIONS(F) \
  F(sin, (x), exact::sin(x), -3, 3, 2, 2) \
  F(cos, (x), exact::cos(x), -1.5, 1.5, 2, 2) \
  F(tan, (x), exact::tan(x), -1.5, 1.5, 4, 2) \
  F(sinpi, (x), exact::sinpi(x), -99, 99, 1, 2) \
  F(cospi, (x), exact::sinpi(x + 0.5L), -99, 99, 1, 2) \
  F(asin, (x), solve(exact::sin, x, got), -0.99, 0.99, 2, 2) \
  F(acos, (x), solve(exact::cos, x, got), -0.99, 0.99, 2, 2) \
  F(atan, (x), solve(exact::tan, x, got), -50, 50, 2, 2) \
  F(atan2, (x, y), solve(exact::tan, x / y, got), -9, 9, 3, 2) \
  F(sinh, (x), exact::sinh(x), -9, 9, 3, 2) \
  F(cosh, (x), exact::cosh(x), -9, 9, 2, 1) \
  F(tanh, (x), exact::sinh(x) / exact::cosh(x), -2, 2, 2, 1) \
  F(asinh, (x), solve(exact::sinh, x, got), -9, 9, 3, 3) \
  F(acosh, (x), solve(exact::cosh, x, got), 1.1, 99, 4, 3) \
  F(atanh, (x), exact::atanh(x), -0.9, 0.9, 3, 2) \
  F(exp, (x), exact::exp(x), -100, 88, 2, 1) \
  F(exp2, (x), exact::exp(x * ln2), -140, 120, 2, 1) \
  F(exp10, (x), exact::exp(x * exact::log(10)), -30, 30, 2, 1) \
  F(expm1, (x), exact::expm1(x), -2, 2, 1, 1) \
  F(log, (x), exact::log(x), 0, 1e3, 1, 1) \
  F(log2, (x), exact::log(x) / ln2, 0, 4, 1, 1) \
  F(log10, (x), exact::log(x) / exact::log(10), 0, 1e9, 2, 1) \
  F(log1p, (x), 2 * exact::atanh(x / (2 + x)), -0.9, 1, 1, 1) \
  F(pow, (x, y), exact::exp(y * exact::log(x)), 0, 99, 4, 2) \
  F(sqrt, (x), sqrtl(x), 0, 1e9, 0, 0) \
  F(rsqrt, (x), 1 / sqrtl(x), 0, 1e9, 2, 1) \
  F(cbrt, (x), solve(cube, x, got), -1e9, 1e9, 1, 1) \
  F(rcbrt, (x), solve(cube, 1 / x, got), -1e9, 1e9, 1, 1) \
  F(hypot, (x, y), sqrtl(x * x + y * y), -9, 9, 3, 2) \
  F(rhypot, (x, y), 1 / sqrtl(x * x + y * y), -9, 9, 2, 1) \
  F(norm3d, (x, y, y), sqrtl(x * x + 2 * y * y), -9, 9, 3, 2) \
  F(rnorm3d, (x, y, y), 1 / sqrtl(x * x + 2 * y * y), -9, 9, 2, 1) \
  F(norm4d, (x, y, y, y), sqrtl(x * x + 3 * y * y), -9, 9, 3, 2) \
  F(rnorm4d, (x, y, y, y), 1 / sqrtl(x * x + 3 * y * y), -9, 9, 2, 1) \
  F(erf, (x), exact::erf(x), -3, 3, 2, 2) \
  F(erfc, (x), exact::erfc(x), -3, 9, 4, 5) \
  F(erfcx, (x), exact::exp(x * x) * exact::erfc(x), -3, 6, 4, 4) \
  F(erfinv, (x), solve(exact::erf, x, got), -0.99, 0.99, 2, 5) \
  F(erfcinv, (x), solve(exact::erfc, x, got), 0, 0.9, 4, 6) \
  F(normcdf, (x), exact::normcdf(x), -12, 4, 5, 5) \
  F(normcdfinv, (x), solve(exact::normcdf, x, got), 0, 0.45, 5, 8) \
  F(lgamma, (x), exact::lgamma(x), 3, 1e3, 6, 4) \
  F(tgamma, (x), exact::exp(exact::lgamma(x)), 0, 30, 5, 10) \
  F(j0, (x), bessel(0, -1, x), -2, 2, 9, 7) \
  F(j1, (x), bessel(1, -1, x), -3, 3, 9, 7) \
  F(jn, (1, x), bessel(1, -1, x), -3, 3, 9, 7) \
  F(cyl_bessel_i0, (x), bessel(0, 1, x), -30, 30, 6, 6) \
  F(cyl_bessel_i1, (x), bessel(1, 1, x), -30, 30, 6, 6) \
  F(fmod, (x, y), fmodl(x, y), -1e9, 1e9, 0, 0) \
  F(remainder, (x, y), fmodl(x, y) - y * rintl(fmodl(x, y) / y), -1e5, 1e5, 0, 0) \
  F(floor, (x), floorl(x), -9, 9, 0, 0) \
  F(ceil, (x), ceill(x), -9, 9, 0, 0) \
  F(trunc, (x), truncl(x), -9, 9, 0, 0) \
  F(round, (x), roundl(x), -9, 9, 0, 0) \
  F(rint, (x), rintl(x), -9, 9, 0, 0) \
  F(nearbyint, (x), rintl(x), -9, 9, 0, 0) \
  F(lrint, (x), rintl(x), -1e7, 1e7, 0, 0) \
  F(llrint, (x), rintl(x), -1e7, 1e7, 0, 0) \
  F(lround, (x), roundl(x), -1e7, 1e7, 0, 0) \
  F(llround, (x), roundl(x), -1e7, 1e7, 0, 0) \
  F(logb, (x), ilogbl(x), 0, 1e-38, 0, 0) \
  F(ilogb, (x), ilogbl(x), -1e9, 1e9, 0, 0) \
  F(ldexp, (x, int(y)), x * (1 << int(y)), -9, 9, 0, 0) \
  F(scalbn, (x, -int(y)), x / (1 << int(y)), -9, 9, 0, 0) \
  F(fdim, (x, y), fmaxl(x - y, 0), 0, 9, 0, 0) \
  F(fmin, (x, y), fminl(x, y), 0, 9, 0, 0) \
  F(fmax, (x, y), fmaxl(x, y), 0, 9, 0, 0) \
  F(fabs, (x), fabsl(x), -9, 9, 0, 0) \
  F(copysign, (y, x), copysignl(y, x), -9, 9, 0, 0) \
  F(fma, (x, y, y), x * y + y, 0, 2, 0, 0)
// clang-format on

using exact::bessel;
using exact::cube;
using exact::ln2;
using exact::Real;
using exact::solve;

struct Function {
  const char* name;
  Real (*on_host)(Real x, Real y, Real got);
  double low, high;
  int ulps[2];
};

#define DESCRIBE(name, arguments, value, low, high, ...)   \
  {#name,                                                  \
   [](Real x, Real y, Real got) -> Real { return value; }, \
   low,                                                    \
   high,                                                   \
   {__VA_ARGS__}},
const Function functions[] = {FUNCTIONS(DESCRIBE)};

#define ON_FLOAT(name, arguments, ...) \
  if (which-- == 0) return name##f arguments;
__device__ float evaluate(int which, float x, float y) {
  FUNCTIONS(ON_FLOAT)
  return 0;
}

#define ON_DOUBLE(name, arguments, ...) \
  if (which-- == 0) return name arguments;
__device__ double evaluate(int which, double x, double y) {
  FUNCTIONS(ON_DOUBLE)
  return 0;
}

template <class T>
struct Sample {
  T x, y, got;
};

template <class T>
__global__ void evaluate_all(int which, Sample<T>* samples) {
  Sample<T>& sample = samples[threadIdx.x];
  sample.got = evaluate(which, sample.x, sample.y);
}

template <class T>
int count_out_of_bounds(const char* type) {
  using Limits = std::numeric_limits<T>;
  constexpr int count = 64;
  std::mt19937_64 random(7);
  const auto between = [&](double low, double high) {
    return static_cast<T>(low + (high - low) * (random() * 0x1p-64));
  };
  Sample<T>* samples;
  cudaMallocManaged(&samples, count * sizeof *samples);
  int failures = 0;
  for (const Function& function : functions) {
    for (int i = 0; i < count; ++i)
      samples[i] = {between(function.low, function.high), between(0.25, 8), 0};
    evaluate_all<<<1, count>>>(&function - functions, samples);
    cudaDeviceSynchronize();
    for (int i = 0; i < count; ++i) {
      const auto [x, y, got] = samples[i];
      const Real wanted = function.on_host(x, y, got);
      const Real ulp =
          ldexpl(Limits::epsilon(),
                 std::max(ilogbl(wanted), Limits::min_exponent - 1));
      // The bounds count from the correctly rounded result.
      if (fabsl(got - wanted) <= (function.ulps[sizeof(T) == 8] + 0.51) * ulp)
        continue;
      std::printf("%s(%.17g) is %.2f ulps off\n", function.name, x,
                  double(fabsl(got - wanted) / ulp));
      ++failures;
    }
  }
  cudaFree(samples);
  std::printf("%s: %d of %d out of bounds\n", type, failures,
              count * int(std::size(functions)));
  return failures;
}

// Infinities, NaNs and zeros, where the answer is one of those or a round one.
template <class T>
__global__ void special_values(const T* values, int which) {
  for (int i = 0; i < 5; ++i) {
    const T got = evaluate(which, values[i], T(2));
    if (isnan(got))
      printf(" nan");
    else
      printf(" %.4g", got);
  }
  printf("\n");
}

template <class T>
void print_special_values() {
  const T values[] = {0, -T(0), INFINITY, -INFINITY, NAN};
  T* on_device;
  cudaMalloc(&on_device, sizeof values);
  cudaMemcpy(on_device, values, sizeof values, cudaMemcpyHostToDevice);
  for (const Function& function : functions) {
    // What these give for an infinity depends on the size of a long.
    if (!strcmp(function.name, "lrint") || !strcmp(function.name, "lround"))
      continue;
    std::printf("%s:", function.name);
    special_values<<<1, 1>>>(on_device, &function - functions);
    cudaDeviceSynchronize();
  }
  cudaFree(on_device);
}

__global__ void other_shapes(float x, double wide, int three) {
  float sine, cosine, whole;
  int power, quotient;
  sincosf(x, &sine, &cosine);
  printf("sincos %.4f %.4f\n", sine, cosine);
  sincospif(x, &sine, &cosine);
  printf("sincospi %.4f %.4f\n", sine, cosine);
  const double fraction = frexp(wide * 100, &power);
  printf("frexp %g %d\n", fraction, power);
  const float part = modff(-x * 9, &whole), rest = remquof(x * 9, 2, &quotient);
  printf("modf %g %g remquo %g %d\n", part, whole, rest, quotient);
  printf("nextafter %.9g %.17g\n", nextafterf(x, 1), nextafter(wide, 0.0));
  printf("bessel %.4f %.4f %.4f\n", y0f(x), y1(wide), yn(three, wide));
  const float parts[] = {x, 2 * x, 2 * x};
  printf("norm %.4f %.4f\n", normf(three, parts), rnormf(three, parts));
  printf("classes %d %d %d %d\n", isnan(x), std::isinf(x / (three - 3)),
         isfinite(wide), signbit(-x));
  printf("overloads %.4f %.4f %.4f %.4f %.4f\n", std::sqrt(wide),
         std::pow(x, three), std::exp(x), std::abs(-x), fmax(wide, 0.25));
  printf("sizes %d %d\n", int(sizeof std::sin(x)), int(sizeof std::sin(wide)));
  __sincosf(x, &sine, &cosine);
  printf("fast %.4f %.4f %.4f %.4f %.4f\n", sine, cosine, __tanf(x), __tanhf(x),
         __fdividef(1, x));
  printf("fast %.4f %.4f %.4f %.4f %.4f %.4f\n", __expf(x), __exp10f(x),
         __logf(x), __log2f(x), __log10f(x), __powf(x, 3));
  printf("constants %.9g %.17g %.9g %g\n", CUDART_PI_F, CUDART_LN2,
         CUDART_SQRT_HALF_F, CUDART_INF_F);
  const cuComplex a = make_cuComplex(x, 2),
                  b = cuCdivf(cuCmulf(a, a), cuConjf(a));
  printf("complex %.4f %.4f %.4f\n", cuCrealf(b), cuCimagf(b), cuCabsf(b));
}

int main() {
  const int failures = count_out_of_bounds<float>("float") +
                       count_out_of_bounds<double>("double");
  print_special_values<float>();
  print_special_values<double>();
  other_shapes<<<1, 1>>>(0.75F, 0.5, 3);
  cudaDeviceSynchronize();
  std::printf("host %.4f %.4f %.4f\n", rsqrtf(3), rcbrt(3.0), normcdf(1.0));
  return failures != 0;
}
