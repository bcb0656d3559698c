// A digest of each exact intrinsic's results on awkward and random operands.

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cstdio>
#include <cstring>
#include <random>

using Bits = unsigned long long;
using Bfloat = __nv_bfloat16;
constexpr int threads = 128;

template <class To, class From>
__host__ __device__ To as(From from) {
  To to;
  memset((void*)&to, 0, sizeof to);
  memcpy((void*)&to, (void*)&from,
         sizeof to < sizeof from ? sizeof to : sizeof from);
  return to;
}

// Which NaN comes out is not promised.
template <class T>
__host__ __device__ Bits bits_of(T value) {
  if constexpr (std::is_floating_point_v<T>) {
    if (value != value) return 1;
  }
  return as<Bits>(value);
}

struct Operands {
  int i, j, k;
  unsigned u, v, w;
  long long l, m;
  float f, g, h;
  double d, e;
};

// clang-format off
#define ROUNDED(F, name, ...) \
  F(name##_rn(__VA_ARGS__)) F(name##_rz(__VA_ARGS__)) \
  F(name##_ru(__VA_ARGS__)) F(name##_rd(__VA_ARGS__))

#define PACKED(F, n) \
  F(__vadd##n(u, v)) F(__vaddss##n(u, v)) F(__vaddus##n(u, v)) \
  F(__vsub##n(u, v)) F(__vsubss##n(u, v)) F(__vsubus##n(u, v)) \
  F(__vavgs##n(u, v)) F(__vavgu##n(u, v)) F(__vhaddu##n(u, v)) \
  F(__vmins##n(u, v)) F(__vmaxu##n(u, v)) F(__vsads##n(u, v)) \
  F(__vsadu##n(u, v)) F(__vabsdiffs##n(u, v)) F(__vabsdiffu##n(u, v)) \
  F(__vabs##n(u)) F(__vabsss##n(u)) F(__vneg##n(u)) F(__vnegss##n(u)) \
  F(__vcmpeq##n(u, v)) F(__vcmplts##n(u, v)) F(__vsetgeu##n(u, v))

// p and q are of the 16-bit type, and pp and qq of its pair.
#define NARROW_ON_BOTH(F, name, p, q, pp, qq) \
  ROUNDED(F, __float2##name, f) F(float(__double2##name(d))) \
  F(__##name##2float(p)) \
  F(__int2##name##_rn(i)) F(__uint2##name##_rn(u)) F(__ll2##name##_rn(l)) \
  F(__short2##name##_rn(short(i))) F(__##name##2int_rz(p)) \
  F(__##name##2ushort_rz(p)) F(__##name##2ll_rz(p)) F(int(p)) F(bool(p)) \
  F(__floats2##name##2_rn(f, g)) F(__high2float(pp)) F(__lowhigh2highlow(pp)) \
  F(p + q) F(p - q) F(p * q) F(p / q) F(-p) F(p < q) F(p != q) F(__habs(p)) \
  F(__hmax(p, q)) F(__hmin_nan(p, q)) F(__hgeu(p, q)) F(__hisinf(p)) \
  F(__hadd_sat(p, q)) F(pp + qq) F(pp * qq) F(pp == qq) F(__hmin2(pp, qq)) \
  F(__hgt2(pp, qq)) F(__hle2_mask(pp, qq)) F(__hbne2(pp, qq))

#define NARROW(F, name, p, q, pp, qq) \
  NARROW_ON_BOTH(F, name, p, q, pp, qq) ROUNDED(F, __##name##2uint, p) \
  F(__uint2##name##_rz(u)) F(__ll2##name##_ru(l)) F(__int2##name##_rd(i)) \
  F(__hfma(p, q, p)) F(__hfma2_relu(pp, qq, pp)) F(__hfma_sat(p, q, q)) \
  F(__hcmadd(pp, qq, pp)) F(hfloor(p)) F(h2rint(pp)) F(hsqrt(p)) \
  F(__shfl_xor_sync(all, p, 1)) F(__shfl_down_sync(all, pp, 3))

#define ON_HOST(F) \
  NARROW_ON_BOTH(F, half, p, q, pp, qq) \
  NARROW_ON_BOTH(F, bfloat16, r, s, rr, ss) \
  F(min(i, j)) F(max(i, u)) F(min(l, m)) F(max(f, 1.0)) F(umin(u, v))

#define ON_DEVICE(F) \
  F(__popc(u)) F(__popcll(l)) F(__clz(i)) F(__clzll(l)) F(__ffs(i)) \
  F(__ffsll(l)) F(__brev(u)) F(__brevll(l)) F(__byte_perm(u, v, w)) \
  F(__fns(u, v % 32, k % 9)) F(__funnelshift_l(u, v, w)) \
  F(__funnelshift_lc(u, v, w % 40)) F(__funnelshift_r(u, v, w)) \
  F(__funnelshift_rc(u, v, w % 40)) F(__mul24(i, j)) F(__umul24(u, v)) \
  F(__mulhi(i, j)) F(__umulhi(u, v)) F(__mul64hi(l, m)) F(__umul64hi(l, m)) \
  F(__sad(i, j, w)) F(__usad(u, v, w)) F(__hadd(i, j)) F(__rhadd(i, j)) \
  F(__uhadd(u, v)) F(__urhadd(u, v)) F(__dp4a(i, j, k)) F(__dp2a_hi(u, v, w)) \
  F(__dp4a(as<uchar4>(u), as<uchar4>(v), w)) F(abs(i / 2)) F(llabs(l / 2)) \
  F(min(i, j)) F(max(i, u)) F(min(l, m)) F(max(f, 1.0)) F(ullmax(l, m)) \
  PACKED(F, 2) PACKED(F, 4) \
  ROUNDED(F, __fadd, f, g) ROUNDED(F, __fsub, f, g) ROUNDED(F, __fmul, f, g) \
  ROUNDED(F, __fdiv, f, g) ROUNDED(F, __frcp, f) ROUNDED(F, __fsqrt, f) \
  ROUNDED(F, __fmaf, f, g, h) ROUNDED(F, __dadd, d, e) \
  ROUNDED(F, __dmul, d, e) ROUNDED(F, __ddiv, d, e) ROUNDED(F, __dsqrt, d) \
  ROUNDED(F, __fma, d, e, d) ROUNDED(F, __float2int, f) \
  ROUNDED(F, __float2ull, f) ROUNDED(F, __double2uint, d) \
  ROUNDED(F, __double2ll, d) ROUNDED(F, __double2float, d) \
  ROUNDED(F, __int2float, i) ROUNDED(F, __ull2float, l) \
  ROUNDED(F, __ll2double, l) F(__uint2double_rn(u)) F(__saturatef(f)) \
  F(__float_as_uint(f)) F(__int_as_float(i)) F(__double_as_longlong(d)) \
  F(__double2hiint(d)) F(__double2loint(d)) F(__hiloint2double(i, j)) \
  F(__shfl_sync(all, i, j)) F(__shfl_sync(all, d, j, 8)) \
  F(__shfl_up_sync(all, f, 3)) F(__shfl_up_sync(all, l, 2, 4)) \
  F(__shfl_down_sync(all, u, 5, 16)) F(__shfl_xor_sync(all, Bits(l), 9)) \
  F(__shfl_xor_sync(all, char(i), 1)) F(__ballot_sync(all, i & 4)) \
  F(__all_sync(all, i != 1)) F(__any_sync(all, i == 1)) \
  F(__uni_sync(all, i == 1)) F(__match_any_sync(all, u % 5)) \
  F(__match_any_sync(all, l % 3)) F(__match_all_sync(all, i == 1, &k) + k) \
  F(__reduce_add_sync(all, i)) F(__reduce_min_sync(all, i)) \
  F(__reduce_max_sync(all, u)) F(__reduce_xor_sync(all, u)) \
  F(__syncthreads_count(i & 1)) F(__syncthreads_and(i)) F(__syncthreads_or(i)) \
  F(__ldg(&in[0].d)) F(__ldcg(&in[1].i)) F(__isGlobal(in)) F(__isShared(in)) \
  NARROW(F, half, p, q, pp, qq) NARROW(F, bfloat16, r, s, rr, ss)
// clang-format on

#define UNPACK(operands)                                                    \
  [[maybe_unused]] auto [i, j, k, u, v, w, l, m, f, g, h, d, e] = operands; \
  const __half p = f, q = g;                                                \
  const Bfloat r = f, s = g;                                                \
  const __half2 pp(p, q), qq(__half(h), p);                                 \
  const __nv_bfloat162 rr(r, s), ss(Bfloat(h), r)
#define RECORD(...) *out++ = bits_of(__VA_ARGS__);
#define NAME(...) #__VA_ARGS__,

const char* const device_names[] = {ON_DEVICE(NAME)};
const char* const host_names[] = {ON_HOST(NAME)};

__global__ void on_device(const Operands* in, Bits* out, int count) {
  constexpr unsigned all = 0xFFFFFFFF;
  UNPACK(in[threadIdx.x]);
  out += threadIdx.x * count;
  ON_DEVICE(RECORD)
}

void on_host(const Operands& in, Bits* out) {
  UNPACK(in);
  ON_HOST(RECORD)
}

void print_digests(const char* side, const char* const* names, int count,
                   const Bits* results) {
  for (int column = 0; column < count; ++column) {
    Bits digest = 0;
    for (int row = 0; row < threads; ++row) {
      digest = (digest ^ digest >> 29) * 0x9E3779B97F4A7C15 +
               results[row * count + column];
    }
    std::printf("%s %s %016llx\n", side, names[column], digest);
  }
}

int main() {
  std::mt19937_64 random(11);
  const auto integer = [&] {
    const Bits awkward[] = {0,          1,          ~0ULL,     0x80000000,
                            0x7FFFFFFF, 0x80808000, 1ULL << 63};
    return random() % 4 == 0 ? awkward[random() % std::size(awkward)]
                             : random();
  };
  const auto real = [&] {
    const double awkward[] = {0,    -0.0,  0.5,  2.5,      -1.5,      65520,
                              3e-8, 1e-40, 3e38, INFINITY, -INFINITY, NAN};
    if (random() % 4 == 0) return awkward[random() % std::size(awkward)];
    const double fraction = static_cast<long long>(random()) * 0x1p-63;
    return std::ldexp(fraction, static_cast<int>(random() % 40) - 18);
  };

  constexpr int device_count = std::size(device_names),
                host_count = std::size(host_names);
  Operands* in;
  Bits* out;
  cudaMallocManaged(&in, threads * sizeof *in);
  cudaMallocManaged(&out, threads * device_count * sizeof *out);
  for (int row = 0; row < threads; ++row) {
    in[row] = {int(integer()),
               int(integer()),
               int(integer()),
               unsigned(integer()),
               unsigned(integer()),
               unsigned(integer()),
               (long long)integer(),
               (long long)integer(),
               float(real()),
               float(real()),
               float(real()),
               real(),
               real()};
  }
  on_device<<<1, threads>>>(in, out, device_count);
  const cudaError_t status = cudaDeviceSynchronize();
  print_digests("device", device_names, device_count, out);
  for (int row = 0; row < threads; ++row)
    on_host(in[row], out + row * host_count);
  print_digests("host", host_names, host_count, out);
  cudaFree(in);
  cudaFree(out);
  return status;
}
