// Step this program's warp, and watch lanes leave the loop at different times.
#include <cstdio>

__global__ void count_steps(int* steps) {
  int value = threadIdx.x + 1;
  int taken = 0;
  while (value != 1) {
    value = value % 2 == 0 ? value / 2 : 3 * value + 1;
    ++taken;
  }
  steps[threadIdx.x] = taken;
}

int main() {
  int* steps;
  cudaMallocManaged(&steps, 32 * sizeof(int));
  count_steps<<<1, 32>>>(steps);
  cudaDeviceSynchronize();
  std::printf("27 reaches 1 in %d steps\n", steps[26]);
  cudaFree(steps);
}
