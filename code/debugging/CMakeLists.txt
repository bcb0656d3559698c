# What a faulty program prints, and how it ends, is up to the hardware.
set(faulty EXIT any VARIES CITES_LINES FAULT)

warpbook_program(mistakes
  RUN overrun ARGS overrun ${faulty} "out-of-bounds"
    GPU_STDOUT "^overrun: right"
  RUN shared_overrun ARGS shared-overrun ${faulty} "past the end of .*price"
    GPU_STDOUT "element 63 of 64 "
  RUN shared_size ARGS shared-size ${faulty} "dynamic shared memory"
  RUN host_pointer ARGS host-pointer ${faulty} "host pointer"
  RUN freed ARGS freed ${faulty} "freed memory"
    GPU_STDOUT "^freed: right"
  RUN misaligned ARGS misaligned ${faulty} "misaligned"
  RUN uninitialised ARGS uninitialised ${faulty} "uninitialised global"
    GPU_STDOUT "^uninitialised: right"
  RUN launch ARGS launch ${faulty} "failed launch"
    GPU_STDOUT "element 0 of 100000 is 0,"
  RUN no_barrier ARGS no-barrier TRACE ${faulty} "race in shared memory"
  RUN lost_update ARGS lost-update ${faulty} "race in global memory"
    GPU_STDOUT "^lost-update: element"
  RUN across_blocks ARGS across-blocks ${faulty} "between blocks"
    GPU_STDOUT "^across-blocks: right"
  RUN across_streams ARGS across-streams ${faulty} "between streams"
  RUN wrong_mask ARGS wrong-mask ${faulty} "shuffle"
    GPU_STDOUT "element 0 of 1 is 0,"
  RUN skipped_barrier ARGS skipped-barrier EXIT any FAULT "skipped barrier"
    SIMULATOR_ONLY "a skipped barrier may hang a GPU")

warpbook_program(mended SOURCES mistakes.cu OPTIONS -DMENDED
  RUN all ARGS all LINES 14 STDOUT "wrong-mask: right"
  RUN no_barrier ARGS no-barrier TRACE STDOUT "no-barrier: right")

warpbook_exercise(mend_transpose
  BREAK "__syncthreads();" ""
        "left + y < columns && top + x < rows"
        "top + y < rows && left + x < columns"
  RACY "__syncthreads();" "__syncwarp();"
  AT_MOST busiest_thread_bytes 64
  AT_LEAST shared_bytes 30000
  LAZY "tile[y][x] = in ... = tile[x][y];"
    "out[(left + x) * rows + top + y] = in[(top + y) * columns + left + x];")

warpbook_exercise(mend_count
  BREAK "if (threadIdx.x == 0) found = 0; __syncthreads();" "found = 0;"
        "atomicAdd(&found, 1);" "found += 1;"
        "atomicAdd(total, found);" "*total += found;"
  RACY "found = 0; __syncthreads();" "found = 0;"
  AT_MOST global_atomics 42 busiest_thread_bytes 100
  LAZY "atomicAdd(&found, 1);" "atomicAdd(total, 1);")
