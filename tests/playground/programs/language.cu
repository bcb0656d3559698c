// The parts of C++ that kernels use, and a little of its library on the host.

#include <cassert>
#include <chrono>
#include <cstdint>
#include <iomanip>
#include <iostream>
#include <map>
#include <memory>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

static_assert(alignof(char2) == 2 && alignof(uchar4) == 4 &&
              alignof(short4) == 8);
static_assert(alignof(float2) == 8 && alignof(float3) == 4 &&
              alignof(int4) == 16);
static_assert(alignof(double2) == 16 && alignof(double4_32a) == 32 &&
              sizeof(longlong3) == 24);

struct Shape {
  __device__ virtual ~Shape() {}
  __device__ virtual int area() const = 0;
};
struct Square : Shape {
  __device__ explicit Square(int side) : side(side) {}
  __device__ int area() const override { return side * side; }
  int side;
};
struct Strip : Square {
  using Square::Square;
  __device__ int area() const override { return side; }
};

__device__ int twice(int x) { return 2 * x; }
__device__ int negated(int x) { return -x; }
__device__ int (*const operations[])(int) = {twice, negated};

__device__ __noinline__ int fibonacci(int n) {
  return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

struct __align__(16) Particle {
  float3 place;
  char tag;
  double mass;
  short history[3];
};

__host__ __device__ __noinline__ Particle moved(Particle particle, float by) {
  particle.place.y += by;
  particle.history[particle.tag % 3] = static_cast<short>(by);
  return particle;
}

template <class T, class Combine>
__device__ __forceinline__ T fold(const T* values, int count, Combine combine) {
  T result = values[0];
  for (int i = 1; i < count; ++i) result = combine(result, values[i]);
  return result;
}

__device__ int classify(int x) {
  switch (x % 7) {
    case 0:
      return 11;
    case 1:
    case 2:
      x *= 3;
      [[fallthrough]];
    case 4:
      return x + 1;
    case 5:
      return x / 3;
    default:
      return -x;
  }
}

__constant__ int weights[4] = {1, 10, 100, 1000};
constexpr int columns = 16;

template <int threads>
__global__ void __launch_bounds__(threads, 2)
    features(const __grid_constant__ Particle particle,
             long long* __restrict__ out) {
  extern __shared__ int dynamic[];
  __shared__ float4 tile[threads];
  const int i = threadIdx.x;
  dynamic[i] = i * i;
  tile[i] = make_float4(i, 2 * i, 3 * i, 4 * i);
  __syncthreads();
  out += i * columns;

  Shape* const shape = i % 3 ? new Square(i) : new Strip(i);
  *out++ = shape->area();
  delete shape;
  *out++ = operations[i % 2](i);
  *out++ = fibonacci(i % 9);
  const Particle after = moved(particle, i);
  *out++ = after.place.y + after.history[1] + after.mass;

  int local[9];
  for (int k = 0; k < 9; ++k) local[(k * 2 + i) % 9] = k * i;
  *out++ = fold(local, 1 + i % 9, [i](int a, int b) { return a * 3 + b - i; });
  *out++ = classify(i) + weights[i % 4];
  const float4 mirror = tile[threads - 1 - i];
  *out++ = dynamic[(i + 1) % threads] + mirror.x + mirror.w;

  const auto byte = static_cast<std::int8_t>(i * 29);
  const auto word = static_cast<std::uint16_t>(i * 5003);
  *out++ = static_cast<std::uint8_t>(byte / 3) +
           static_cast<std::int16_t>(word >> 1 | word << 15) % 7;
  const std::uint64_t wide = 0x9E3779B97F4A7C15 * (i + 1);
  *out++ =
      wide / (i + 3) ^ wide >> i ^ static_cast<std::int64_t>(wide) % 1000003;
  *out++ = static_cast<long long>(-2.75 * i) + static_cast<unsigned>(i * 1.5F) +
           static_cast<long long>(float(wide >> 50));

  auto* const heap = static_cast<unsigned char*>(malloc(i + 8));
  memset(heap, i, i + 8);
  memcpy(out++, heap + i, 8);
  free(heap);

  unsigned lane, field;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  asm("{ .reg .b32 t; shl.b32 t, %1, %2; bfe.u32 %0, t, 3, 4; }"
      : "=r"(field)
      : "r"(lane), "n"(2));
  asm("add.u32 %0, %0, %1;" : "+r"(field) : "r"(lane));
  *out++ = field;
  int from_shared;
  asm volatile("ld.shared.s32 %0, [%1];"
               : "=r"(from_shared)
               : "r"(unsigned(__cvta_generic_to_shared(dynamic + i)))
               : "memory");
  *out++ = from_shared + __isShared(dynamic) + 2 * __isLocal(local) +
           4 * __isGlobal(tile);

  const dim3 size = blockDim;
  const uint3 index = threadIdx;
  *out++ = size.x * 1000 + index.x + warpSize + gridDim.z;
  const long long before = clock64();
  __nanosleep(20);
  *out++ = clock64() > before;
  assert(i < threads);
  *out++ = __popc(__ballot_sync(0xFFFFFFFF, i % 3 == 0));
}

__global__ void formats(int x, float y) {
  printf("no arguments\n");
  printf("[%d] [%5i] [%-5u] [%05x] [%#X] [%o] [%+d] [%c] [%%]\n", -x, x, x, x,
         x, x, x, 'a' + x % 26);
  printf("[%hd] [%lld] [%llu] [%llx]\n", short(-x), -(1LL << 40) * x,
         1ULL << 63, 0xABCDEF012345ULL);
  printf("[%ld] [%lu] [%d]\n", long{-x}, sizeof(int4), x);
  printf("[%f] [%8.2f] [%e] [%G] [%a]\n", y, y, y * 1e10, y * 1e-10, y);
  printf("[%s] [%8s] [%.3s] [%d]\n", "text", x > 0 ? "yes" : "no", "shortened",
         x);
}

int main() {
  constexpr int threads = 64;
  const auto start = std::chrono::steady_clock::now();
  const clock_t ticks = clock();
  long long* out;
  cudaMalloc(&out, threads * columns * sizeof *out);
  const std::unique_ptr<long long, cudaError_t (*)(void*)> owner(out, cudaFree);
  const Particle particle = moved({{1, 2, 3}, 4, 5.0, {6, 7, 8}}, 10);
  features<threads><<<1, threads, threads * sizeof(int)>>>(particle, out);
  std::vector<long long> results(threads * columns);
  cudaMemcpy(results.data(), out, results.size() * sizeof *out,
             cudaMemcpyDeviceToHost);
  for (int column = 0; column < columns; ++column) {
    std::uint64_t digest = 0;
    for (int i = 0; i < threads; ++i)
      digest = digest * 31 + results[i * columns + column];
    std::cout << std::setw(2) << column << ' ' << results[5 * columns + column]
              << ' ' << digest << std::endl;
  }
  formats<<<1, 1>>>(42, 1.5F);
  const cudaError_t status = cudaDeviceSynchronize();

  std::mt19937 random(3);
  std::map<std::string, int> counts;
  for (int i = 0; i < 50; ++i) ++counts["face " + std::to_string(random() % 3)];
  for (const auto& [name, count] : counts)
    std::cout << name << ": " << count << '\n';
  try {
    std::cout << counts.at("no such face");
  } catch (const std::out_of_range&) {
    std::cout << "caught\n";
  }
  try {
    std::cout << std::stoi("not a number");
  } catch (const std::invalid_argument&) {
    std::cout << "caught from the compiled library\n";
  }
  std::cout << std::boolalpha << (std::chrono::steady_clock::now() >= start)
            << ' ' << (clock() >= ticks) << ' ' << std::fixed
            << std::setprecision(3) << M_PI << ' ' << uint{3} + ushort{4}
            << '\n';
  return status;
}
