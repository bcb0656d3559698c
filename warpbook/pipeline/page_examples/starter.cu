// Write or paste any CUDA program here. This one squares some numbers.
#include <cstdio>
#include <vector>

__global__ void square(int* values, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) values[i] *= values[i];
}

int main() {
  std::vector<int> values = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
  int n = values.size();
  std::size_t bytes = n * sizeof(int);

  int* on_device;
  cudaMalloc(&on_device, bytes);
  cudaMemcpy(on_device, values.data(), bytes, cudaMemcpyHostToDevice);
  square<<<1, 32>>>(on_device, n);
  cudaMemcpy(values.data(), on_device, bytes, cudaMemcpyDeviceToHost);
  cudaFree(on_device);

  for (int value : values) std::printf("%d ", value);
  std::printf("\n");
}
