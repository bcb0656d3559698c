// Runs whose counts can be worked out by hand. argv[1] chooses one.
#include <string_view>

__global__ void staged(int* data) {
  extern __shared__ int tile[];
  tile[threadIdx.x] = data[blockIdx.x * blockDim.x + threadIdx.x];
  __syncthreads();
  // One thread of the last block does more than the others.
  if (blockIdx.x == 1 && threadIdx.x == 35) data[64] = tile[0] + tile[63];
}

__global__ void idle() {}

__global__ void clash(int* data) { *data = threadIdx.x; }

// Four launches in two streams, which an event or the host may chain.
void in_streams(std::string_view order) {
  cudaStream_t left, right;
  cudaEvent_t done;
  cudaStreamCreate(&left);
  cudaStreamCreate(&right);
  cudaEventCreate(&done);
  for (int i = 0; i < 2; ++i) idle<<<1, 1, 0, left>>>();
  cudaEventRecord(done, left);
  if (order == "event") cudaStreamWaitEvent(right, done);
  if (order == "wait") cudaStreamSynchronize(left);
  for (int i = 0; i < 2; ++i) idle<<<1, 1, 0, right>>>();
}

int main(int, char** argv) {
  const std::string_view what = argv[1];
  if (what == "nothing") return 0;
  if (what == "failure") return 3;
  int host[128] = {}, *data = nullptr;
  cudaMalloc(&data, sizeof host);
  cudaMemcpy(data, host, sizeof host, cudaMemcpyHostToDevice);
  if (what == "staged") {
    staged<<<2, 64, 256>>>(data);
  } else if (what == "race") {
    clash<<<2, 64>>>(data);
  } else {
    in_streams(what);
  }
  cudaFree(data);
}
