warpbook_program(running_totals
  RUN counts ARGS 16384 TRACE LINES 9
  RUN ragged ARGS 50003 LINES 9 STDOUT [[^host +(.*)$[\s\S]*^spaced_notices +\1$]])

warpbook_program(scan_library RUN ends STDOUT "^ends +5  7  7 14 15 19$")

warpbook_program(scan_bench TIMED
  RUN bench GPU_ONLY "it measures time" NO_SANITIZER "it measures time"
    STDOUT [["step":"spaced_notices"]] [["step":"cub"]])

warpbook_exercise(keep_positive
  RACY "earlier += warps.all; __syncthreads();" "earlier += warps.all;"
  AT_MOST busiest_thread_bytes 6000
  LAZY "for (int first ... memory. }"
    "for (int i = 0; threadIdx.x == 0 && i < n; ++i) {
       if (in[i] > 0) out[earlier++] = in[i];
     }")

warpbook_exercise(running_maximum
  BREAK ": INT_MIN; __syncthreads();" ": 0;"
  RACY "INT_MIN; __syncthreads();" "INT_MIN;"
  AT_MOST busiest_thread_bytes 600
  LAZY "for (unsigned stride ... = cells[t];"
    "int most = INT_MIN;
     for (unsigned i = 0; i <= t; ++i) most = max(most, cells[i]);
     out[t] = most;")
