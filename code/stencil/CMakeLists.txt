warpbook_program(pass_along
  RUN shapes SHELL "./pass_along 1 8 && ./pass_along 2 4 && ./pass_along 8 1"
    STDOUT ": 1 2 3 4 5 6 7 0$" ": 1 2 3 0 5 6 7 4$" ": 0 1 2 3 4 5 6 7$")

warpbook_program(window_sum
  RUN direct ARGS direct 12 8 LINES 3 STDOUT "sums: 0 of 12"
  RUN halos ARGS shared_tile 20 8 STDOUT "sums: 0 of 20" TRACE
  RUN barrier ARGS shared_tile 64 64 STDOUT "sums: 0 of 64" TRACE
  RUN long ARGS shared_tile 100003 256 STDOUT "sums: 0 of 100003"
  RUN race ARGS no_barrier 64 64 EXIT any VARIES TRACE
    FAULT "read-after-write"
  RUN no_barrier ARGS no_barrier 100003 256 EXIT any VARIES
    STDOUT "of 100003" GPU_STDOUT "sums: [1-9]"
    UNCHECKED "the run called race is its checked twin"
  RUN reused_tile ARGS reused_tile 256 64 EXIT any VARIES
    FAULT "write-after-read"
  RUN cleared_tile ARGS cleared_tile 64 64 EXIT any VARIES
    FAULT "write-after-write"
  RUN branch_barrier ARGS branch_barrier 64 64 EXIT any FAULT "barrier"
    SIMULATOR_ONLY "it may hang a real GPU"
  RUN early_return ARGS early_return 100 64 EXIT any VARIES
    FAULT "uninitialised")

warpbook_program(heat
  RUN converges SHELL "./heat 16 64 && ./heat 32 256 && ./heat 64 1024"
    STDOUT "^16 .* error 5.[0-9]+e-04" "^32 .* error 1.3[0-9]e-04"
      "^64 .* error 3.3[0-9]e-05"
  RUN unstable ARGS 64 400 EXIT 1 STDOUT [[error \S+e\+]] STDERR unstable
    NO_PLAYGROUND "it magnifies a rounding error, and the page's compiler rounds elsewhere")

warpbook_program(stencil_counts
  RUN ladder LINES 7 TRACE)

warpbook_program(stencil_bench TIMED
  RUN bench LINES 41 GPU_ONLY "timings" NO_SANITIZER "timings")

warpbook_exercise(central_difference
  RACY "__syncthreads();" " "
  AT_MOST busiest_thread_bytes 100
  AT_LEAST shared_bytes 14000
  LAZY "tile[cell] = in ... - tile[cell - 1];"
    "if (i < n) out[i] = in[i + 1 < n ? i + 1 : i] - in[i > 0 ? i - 1 : i];")

warpbook_exercise(short_rod
  BREAK
    "__syncthreads(); float here" "float here"
    "__syncthreads(); if (i < n) tile[cell] = next;" "tile[cell] = next;"
  RACY "__syncthreads(); if (i < n) tile" "if (i < n) tile"
  AT_MOST global_bytes 6500 busiest_thread_bytes 600
  LAZY "float here = tile[cell]; ... = next;"
    "float here = at(rod, n, i);
     float next = here + r * (at(rod, n, i - 1) - 2 * here + at(rod, n, i + 1));
     __syncthreads();
     if (i < n) rod[i] = tile[cell] = next;")
