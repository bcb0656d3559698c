set(timed GPU_ONLY "it measures time" NO_SANITIZER "it measures time")

warpbook_program(two_kernels
  RUN one_stream ARGS one_stream 50000 ${timed} STDOUT "took turns"
  RUN two_streams ARGS two_streams 50000 ${timed}
    GPU_STDOUT "overlapped" [[ sm (\d+) .*\n.* sm (?!\1 )]]
  RUN with_default ARGS with_default 50000 ${timed} STDOUT "took turns"
  RUN two_threads ARGS two_threads 50000 ${timed} GPU_STDOUT "overlapped"
  RUN brief
    SHELL "for way in one_stream with_default; do ./two_kernels $way 100 | grep kernels; done"
    STDOUT [[\A(the kernels took turns\n){2}]]
  RUN brief_overlap ARGS two_streams 100 VARIES STDOUT "overlapped"
    SIMULATOR_ONLY "a GPU may finish so short a kernel before the next arrives"
  RUN brief_threads ARGS two_threads 100 VARIES LINES 5)

warpbook_program(copies
  RUN large ARGS 20000 16777216 ${timed} LINES 6
    GPU_STDOUT "^pageable to device +waited .* waited"
      "^device to pageable +waited .* waited"
      "^device to pinned +waited .* went on"
      "^pinned to device +waited .* went on"
      "^device to device +went on .* went on"
  RUN small ARGS 20000 1024 VARIES LINES 6
    GPU_STDOUT "^pageable to device +waited .* went on"
    STDOUT "^device to pageable +waited .* waited"
           "^device to pinned +waited .* went on"
           "^pinned to device +waited .* went on"
           "^device to device +went on .* went on")

warpbook_program(hand_over
  RUN with_event ARGS with_event STDOUT "all 32 values are right"
  RUN without_event ARGS without_event FAULT "race" EXIT any VARIES
    GPU_STDOUT "^values: element")

warpbook_program(pipeline TIMED
  RUN timed ARGS 33554432 600 ${timed} LINES 8 STDOUT "chunks = 256")

warpbook_program(devices
  RUN here VARIES STDOUT "^device 0: " "all 1000 values are right"
    GPU_STDOUT "^device 0 did 1000 "
  RUN three SIMULATOR --device-count 3
    SIMULATOR_ONLY "it needs three GPUs"
    NO_PLAYGROUND "it prints each device's memory, of which the page has far less"
    STDOUT "^device 2 did 334 elements" "all 1000 values are right")

warpbook_exercise(fork_join
  RACY "CUDA_CHECK(cudaStreamWaitEvent(left, b_squared));" ""
  AT_LEAST concurrent_launches 3
  LAZY "cudaEvent_t b_squared; ... Destroy(b_squared));"
    "cudaDeviceSynchronize();
     square<<<blocks, 128, 0, left>>>(a, n);
     square<<<blocks, 128, 0, left>>>(b, n);")

warpbook_exercise(two_trays
  BREAK "trays[turn % 2]" "trays[0]"
        "std::min(tray_size, n - at)" "tray_size"
        "CUDA_CHECK(cudaStreamSynchronize(queues[1]));" ""
  RACY "trays[turn % 2]" "trays[0]"
  AT_LEAST concurrent_launches 5 copied_bytes 31840 global_bytes 31840
  LAZY "queues[turn % 2]" "queues[0]")
