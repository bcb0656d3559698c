// Profile this program, then change the stride to 1 and profile it again.
#include <cstdio>

constexpr int n = 1024;
constexpr int stride = 8;

__global__ void gather(const float* in, float* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float value = in[i * stride];
  out[i] = value;
}

int main() {
  float *in, *out;
  cudaMallocManaged(&in, n * stride * sizeof(float));
  cudaMallocManaged(&out, n * sizeof(float));
  for (int i = 0; i < n * stride; ++i) in[i] = i;
  gather<<<n / 256, 256>>>(in, out);
  cudaDeviceSynchronize();
  std::printf("the last value is %g\n", out[n - 1]);
  cudaFree(in);
  cudaFree(out);
}
