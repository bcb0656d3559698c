// Kernels that each waste one thing, in amounts that can be worked out by hand.
// tests/warpbook/test_profiles.py finds their lines by the comments.

#include <cstdio>
#include <string>

struct Particle {
  float x, y, z;
};

__constant__ float table[32];

__global__ void column(const float* in, float* out) {
  out[threadIdx.x] = in[threadIdx.x * 1024];  // column
}

__global__ void fields(const Particle* in, float* out) {
  out[threadIdx.x] = in[threadIdx.x].x;  // fields
}

__global__ void shifted(const float* in, float* out) {
  out[threadIdx.x] = in[threadIdx.x + 1];  // shifted
}

__global__ void narrow_rows(const float* in, float* out) {
  out[threadIdx.y * 4 + threadIdx.x] = in[threadIdx.y * 64 + threadIdx.x];
}

__global__ void gathered(const float* in, float* out) {
  out[threadIdx.x] = in[threadIdx.x * threadIdx.x * 8];
}

__global__ void many_strides(const float* in, float* out, int stride) {
  out[threadIdx.x] = in[threadIdx.x * stride];
}

__global__ void doubles(double* out) {
  __shared__ double cells[64];
  cells[2 * threadIdx.x] = threadIdx.x;  // doubles
  __syncthreads();
  out[threadIdx.x] = cells[0];  // broadcast
}

__global__ void one_in_four(float* out) {
  if (threadIdx.x % 4 == 0) {                  // branch
    out[threadIdx.x / 4] = threadIdx.x * 3.f;  // few
  }
}

__global__ void one_counter(int* out) {
  atomicAdd(out, 1);  // counter
}

__global__ void shared_bins(int* out) {
  __shared__ int bins[4];
  if (threadIdx.x < 4) bins[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&bins[threadIdx.x % 4], 1);  // bins
  __syncthreads();
  out[threadIdx.x] = bins[0];
}

__global__ void own_array(const int* in, int* out) {
  int held[64];
  for (int i = 0; i < 64; ++i) held[i] = i * in[0];
  out[threadIdx.x] = held[in[0] + threadIdx.x];  // local
}

__global__ void lookup(float* out) { out[threadIdx.x] = table[threadIdx.x]; }

__device__ __noinline__ float fetch(const float* in, int i) {
  return in[i * 8];  // callee
}

__global__ void calls(const float* in, float* out) {
  out[threadIdx.x] = fetch(in, threadIdx.x);
}

__global__ void many_registers(const float* in, float* out, int rounds) {
  float held[100];
#pragma unroll
  for (int i = 0; i < 100; ++i) held[i] = in[i];
  for (int round = 0; round < rounds; ++round) {
#pragma unroll
    for (int i = 0; i < 100; ++i) held[i] *= held[(i + 1) % 100];
  }
#pragma unroll
  for (int i = 0; i < 100; ++i) out[i] = held[i];
}

__global__ void much_shared() {}
__global__ void tiny_blocks() {}

__global__ void crashes(float* out, float* nowhere) {
  out[threadIdx.x * 8] = 1;
  __syncthreads();
  *nowhere = 2;
}

__global__ void values(float4* vectors, int* ints, signed char* bytes) {
  const int t = threadIdx.x;
  vectors[t] = {0.1f, -2.f * t, 1.f / t, 0.f / t};
  ints[0] = 10 + t;
  bytes[t] = t - 1;
  __syncthreads();
  ints[2 + t] = bytes[1 - t];
  atomicAdd(&ints[1], 5 + t);
}

int main(int argc, char** argv) {
  const std::string what = argc > 1 ? argv[1] : "";
  float *in, *out;
  cudaMalloc(&in, 1 << 20);
  cudaMalloc(&out, 1 << 20);
  cudaMemset(in, 0, 1 << 20);
  cudaMemset(out, 0, 1 << 20);
  int* ints = reinterpret_cast<int*>(out);
  if (what == "repeat") {
    for (int i = std::stoi(argv[2]); i > 0; --i) {
      many_strides<<<1, 32>>>(in, out, i == 1 ? 4096 : 8 + i % 100);
    }
  } else if (what == "crash") {
    column<<<1, 32>>>(in, out);
    crashes<<<1, 32>>>(out, nullptr);
  } else if (what == "reset") {
    column<<<1, 32>>>(in, out);
    cudaDeviceSynchronize();
    cudaDeviceReset();
    cudaMalloc(&in, 1 << 20);
    shifted<<<1, 32>>>(in, in + 64);
    column<<<1, 32>>>(in, in + 64);
  } else if (what == "values") {
    values<<<1, 2>>>(reinterpret_cast<float4*>(in), ints,
                     reinterpret_cast<signed char*>(out + 64));
  } else if (what == "all") {
    column<<<1, 32>>>(in, out);
    fields<<<1, 32>>>(reinterpret_cast<Particle*>(in), out);
    shifted<<<1, 32>>>(in, out);
    narrow_rows<<<1, dim3(4, 8)>>>(in, out);
    gathered<<<1, 32>>>(in, out);
    doubles<<<1, 32>>>(reinterpret_cast<double*>(out));
    one_in_four<<<1, 64>>>(out);
    one_counter<<<4, 256>>>(ints);
    shared_bins<<<1, 32>>>(ints);
    own_array<<<1, 32>>>(reinterpret_cast<int*>(in), ints);
    lookup<<<1, 32>>>(out);
    calls<<<1, 32>>>(in, out);
    many_registers<<<1, 256>>>(in, out, 1);
    much_shared<<<1, 64, 40000>>>();
    tiny_blocks<<<5000, 8>>>();
  }
  std::puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
