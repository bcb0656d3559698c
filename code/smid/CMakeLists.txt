set(model SIMULATOR_ONLY "it replays the experiment on a modelled card")
set(spins NO_SANITIZER "its blocks watch the clock")
set(two_processes GPU_ONLY "it needs two processes on one GPU" ${spins})
set(turns "^verdict: taking turns$" "^MPS in use: no$")

warpbook_program(which_sm
  RUN one ARGS 1 VARIES LINES 3 STDOUT "^block 0 is on SM [0-9]+ "
    GPU_STDOUT [[SM (\d+) .*\n.* SM \1 .*\n.* SM \1 ]])

warpbook_program(placement
  RUN wave ARGS 1 264 VARIES ${spins} STDOUT "block 252 on:" "^waves: "
    GPU_STDOUT "^SMs used: 132 of 132$" "on one SM: 2$" "^waves: 1$"
  RUN streams ARGS 2 1 VARIES ${spins} STDOUT "^stream 1, " "^waves: 1$"
    GPU_STDOUT "^SMs used: 2 of"
  RUN rtx3050ti ARGS 2 10 SIMULATOR --device rtx3050ti-laptop ${model}
    STDOUT "SMs used: 20 of 20" "on one SM: 1$" "^waves: 1$"
  RUN geforce940m ARGS 2 10 SIMULATOR --device geforce-940m ${model}
    STDOUT "SMs used: 3 of 3" "^waves: 4$")

warpbook_program(sharing
  RUN streams ARGS streams 10 summary
    GPU_STDOUT "^verdict: side by side$" "block A0: 1," "block B0: 1,"
    GPU_ONLY "it measures time" ${spins}
  RUN streams_list ARGS streams 1 list STDOUT "^stream 1 block 0 "
    GPU_STDOUT [[\A.* sm (\d+) .*\n.* sm (?!\1 ).*\n\Z]]
    GPU_ONLY "it measures time" ${spins}
  RUN processes ARGS processes 1 summary ${two_processes}
    GPU_STDOUT ${turns} "both running: 0.00 ms"
      "A that changed SM: 0$" "B that changed SM: 0$"
  RUN processes_list ARGS processes 1 list ${two_processes}
    STDOUT "^stream 1 block 0 "
    GPU_STDOUT [[\A.* sm (\d+) .*\n(.* sm \1 .*\n){3,}\Z]]
  RUN processes_ten ARGS processes 10 summary ${two_processes}
    GPU_STDOUT ${turns})

warpbook_exercise(census
  RACY "atomicAdd(&blocks_on[sm], 1);" "blocks_on[sm] += 1;")

warpbook_exercise(own_scratch
  BREAK "scratch + blockIdx.x * tile" "scratch + support::sm_id() * tile"
  RACY "__syncthreads();" ""
  AT_MOST busiest_thread_bytes 64
  AT_LEAST global_bytes 1000000
  LAZY "if (t < count) mine[t] = data[first + t];" "int value = t < count ? data[first + t] : 0;"
    "data[first + t] = mine[count - 1 - t];" "data[first + count - 1 - t] = value;")
