warpbook_program(first_add
  RUN six LINES 6 STDOUT [[^1 \+ 10 = 11$]] [[^6 \+ 60 = 66$]])

warpbook_program(vector_add
  RUN unguarded ARGS unguarded 1000 256 FAULT "add_unguarded" EXIT any
    VARIES CITES_LINES
    GPU_STDOUT "all 1000 sums are right"
  RUN guarded ARGS guarded 1000 256 STDOUT "^4 blocks.*all 1000 sums are right"
  RUN guarded_small ARGS guarded 20 8 TRACE STDOUT "^3 blocks.*are right"
  RUN strided_small ARGS strided 20 4 TRACE STDOUT "^2 blocks.*are right")

warpbook_program(grid_sizes TIMED
  RUN timed ARGS 33554432 LINES 5 GPU_ONLY "it measures time"
    NO_SANITIZER "it measures time")

warpbook_program(shapes
  RUN picture ARGS picture LINES 14 STDOUT [[^d{16}e{16}f{12}$]]
  RUN volume ARGS volume LINES 2
    STDOUT "^010000 010001 010002 010100 010101 010102$")

warpbook_program(block_warps
  RUN rows ARGS 2 80 1 1 LINES 7
    STDOUT [[block 1, warp 2: 16 threads, \(64,0,0\)]] "160 of 160"
  RUN cuboid ARGS 1 8 8 2 TRACE LINES 5
    STDOUT [[warp 1: 32 threads, \(0,4,0\) to \(7,7,0\)]] "128 of 128")

warpbook_program(last_index
  RUN small ARGS 3 STDOUT [[\A(\w+ +2999\n){3}]]
  RUN past_int ARGS 3000000 GPU_ONLY "it launches three billion threads"
    NO_SANITIZER "it launches three billion threads"
    STDOUT "as_int +-1294967297" "after +2999999999" "first +2999999999"
  RUN past_unsigned ARGS 5000000 GPU_ONLY "it launches five billion threads"
    NO_SANITIZER "it launches five billion threads"
    STDOUT "as_int +705032703" "after +705032703" "first +4999999999")

warpbook_program(long_add
  RUN small ARGS 5000 STDOUT "elements 3000 to 4999 are right"
  RUN past_int ARGS 2147484648 GPU_ONLY "it needs 8 GiB of memory"
    NO_SANITIZER "it launches two billion threads"
    STDOUT "elements 2147482648 to 2147484647 are right")

warpbook_exercise(scale_add
  RACY "std::size_t{gridDim.x} * blockDim.x" "blockDim.x"
  AT_MOST busiest_thread_bytes 2000 busiest_block_bytes 25000
  LAZY "std::size_t first = ... * blockDim.x; for"
    "if (blockIdx.x + threadIdx.x > 0) return;
     std::size_t first = 0, stride = 1; for")

warpbook_exercise(mirror
  BREAK "x >= width || y >= height" "x >= width && y >= height"
        "std::size_t{y} * width" "std::size_t{y} * height"
        "support::ceil_div(height, block.y)" "height / block.y"
  RACY "out[row + x]" "out[x]"
  AT_MOST busiest_thread_bytes 64
  AT_LEAST global_bytes 34000
  LAZY "dim3 block(16, 16); ... height); }"
    "for (unsigned i = 0; i < width * height; ++i) {
       unsigned x = i % width;
       cudaMemcpy(out + i, in + (i - x + width - 1 - x), 4, cudaMemcpyDefault);
     } }")
