warpbook_program(reduce
  RUN counts ARGS int 16384 TRACE PROFILE LINES 12
    STDOUT "^single_pass .* right$"
  RUN floats ARGS float 50003 LINES 12
    STDOUT [[^host +2493896\.4\d+\n(\w+ +2493896\.5 +right to within .*\n){11}]])

warpbook_program(sum_proof
  RUN once ARGS 32 STDOUT "^cell 0  1{64}$" "^64 of 64 inputs"
  RUN loop_too_long ARGS 16 EXIT 1 STDOUT "^cell 0  1{32}2{32}$")

warpbook_program(last_warp
  RUN one_sum ARGS two_syncs 1 TRACE STDOUT "0 of 1 sums wrong"
  RUN with_volatile ARGS volatile 1 VARIES FAULT "lockstep" STDOUT "sums wrong"
  RUN one_sync ARGS one_sync 1 VARIES FAULT "one_sync_last_warp|unsafe_last_warp"
    STDOUT "sums wrong"
  RUN plain ARGS plain 1 VARIES FAULT "unsafe_last_warp" STDOUT "sums wrong"
  RUN many
    SHELL "for idiom in plain volatile one_sync two_syncs; do ./last_warp $idiom 100000; done"
    GPU_ONLY "it asks what real hardware makes of a race"
    NO_SANITIZER "the runs of a single sum are sanitized"
    LINES 4 STDOUT "^two_syncs: 0 of"
    GPU_STDOUT "^plain: [1-9]" "^volatile: 0 of" "^one_sync: 0 of"
  RUN volatile_lockstep ARGS volatile 100 SIMULATOR --schedule lockstep
    SIMULATOR_ONLY "it chooses a schedule" FAULT "lockstep"
    STDOUT ": 0 of 100"
  RUN volatile_independent ARGS volatile 100
    SIMULATOR --schedule independent --seed 1
    SIMULATOR_ONLY "it chooses a schedule" FAULT "lockstep"
    STDOUT ": [1-9][0-9]* of 100"
  RUN safe_lockstep ARGS two_syncs 100 SIMULATOR --schedule lockstep
    SIMULATOR_ONLY "it chooses a schedule" STDOUT ": 0 of 100"
  RUN safe_independent ARGS two_syncs 100
    SIMULATOR --schedule independent --seed 1
    SIMULATOR_ONLY "it chooses a schedule" STDOUT ": 0 of 100")

warpbook_program(reduction_library RUN sum STDOUT "= 50005000$")

warpbook_program(reduction_bench TIMED
  RUN bench GPU_ONLY "it measures time" NO_SANITIZER "it measures time"
    STDOUT [["case":"float","size":268435456,.*"step":"cub"]])

warpbook_exercise(largest_value
  RACY "cells[t + stride]); __syncthreads();" "cells[t + stride]);"
  AT_MOST atomics 1000 busiest_thread_bytes 300
  LAZY "for (int stride ... = cells[0];"
    "if (t > 0) return;
     int most = INT_MIN;
     for (int j = 0; j < threads; ++j) most = max(most, cells[j]);
     largest[blockIdx.x] = most;")

warpbook_exercise(any_block_size
  BREAK "(live + 1) / 2" "live / 2"
  RACY "__syncthreads(); live = stride;" "live = stride;"
  AT_MOST atomics 200 busiest_thread_bytes 400
  LAZY "int live = ... = stride; }"
    "if (t > 0) atomicAdd(&cells[0], cells[t]);
     __syncthreads();")
