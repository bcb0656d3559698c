// WebAssembly has no fused multiply-add. Here are the sums that come out wrong
// if they are rounded twice, each in a warp of ordinary ones.
#include <cmath>
#include <cstdio>
#include <cstring>
#include <random>

struct Terms {
  float a, b, c;
};

__global__ void fuse(Terms* terms) {
  Terms& mine = terms[threadIdx.x];
  if (threadIdx.x != 5) mine.c = fmaf(mine.a, mine.b, mine.c);
}

int main() {
  constexpr float over = 1 + 0x1p-23F, under = 1 - 0x1p-23F;
  const Terms awkward[] = {
      {1, 2, 3},
      {0x1p-24F * over, under, over},
      {-0x1p-24F * over, under, over},
      {0x1p-75F * over, 0x1p-75F * under, 0x1p-127F + 0x1p-149F},
      {0x1p-75F * over, 0x1p-75F * under, 0x1p-126F - 0x1p-149F},
      {0x1p103F * over, under, 0x1.fffffep127F},
      {INFINITY, 0, 1},
      {-1, 0, -0.0F},
  };
  std::mt19937 random(1);
  const auto ordinary = [&] { return static_cast<int>(random()) * 0x1p-29F; };
  Terms* terms = nullptr;
  cudaMallocManaged(&terms, 32 * sizeof(Terms));
  for (const Terms& one : awkward) {
    for (int i = 0; i < 32; ++i)
      terms[i] = {ordinary(), ordinary(), ordinary()};
    terms[random() % 5] = one;
    fuse<<<1, 32>>>(terms);
    cudaDeviceSynchronize();
    for (int i = 0; i < 32; ++i) {
      unsigned bits = 0;
      std::memcpy(&bits, &terms[i].c, sizeof bits);
      std::printf("%08x%c", bits, i < 31 ? ' ' : '\n');
    }
  }
  cudaFree(terms);
}
