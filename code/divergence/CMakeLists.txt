warpbook_program(lanes
  RUN split ARGS split TRACE STDOUT "^32 stirred, 32 shaken$"
  RUN whole ARGS whole TRACE STDOUT "^32 stirred, 32 shaken$"
  RUN loop ARGS loop TRACE STDOUT "^digits( +1){4} +2 +2 +6 +2 .* 3$"
  RUN votes ARGS votes LINES 5 STDOUT "any 1, all 0" "^kept( +[1-9])+$"
  RUN shuffles ARGS shuffles
    STDOUT "^lane 5 +105 105" "^up 2 +100 101 100" "131 130 131$"
           "^xor 1 +101 100"
  RUN leader ARGS leader LINES 2)

warpbook_program(branch_cost TIMED
  RUN timed LINES 5 STDOUT "groups of 64"
    GPU_ONLY "it measures time" NO_SANITIZER "it measures time")

warpbook_program(converse
  RUN today SIMULATOR --schedule independent STDOUT "heard 42"
    NO_SANITIZER "one lane spins until another answers"
  RUN lockstep SIMULATOR --schedule lockstep STDOUT "gave up"
    SIMULATOR_ONLY "CUDA 13 supports no GPU that runs in lockstep")

warpbook_program(ring
  RUN unsafe ARGS unsafe FAULT "lockstep" VARIES STDOUT "of 32 lanes"
    GPU_STDOUT "^32 of 32"
  RUN unsafe_lockstep ARGS unsafe SIMULATOR --schedule lockstep
    FAULT "lockstep" STDOUT "^32 of 32"
    SIMULATOR_ONLY "CUDA 13 supports no GPU that runs in lockstep"
  RUN unsafe_apart ARGS unsafe SIMULATOR --schedule independent --seed 1
    FAULT "lockstep" STDOUT [[^(?!32)\d+ of 32]]
    SIMULATOR_ONLY "a real GPU's schedule cannot be chosen"
  RUN safe ARGS safe SIMULATOR --schedule independent --seed 1
    STDOUT "^32 of 32")

warpbook_exercise(pack_flags
  RACY "if (i % 32 == 0 && i < n) words[i / 32] = word;"
       "if (i < n) words[i / 32] |= word & 1u << i % 32;"
  AT_MOST global_atomics 0 busiest_thread_bytes 32
  LAZY "bool positive = ... positive);"
    "unsigned word = 0;
     for (unsigned j = i; j < n && j < i + 32; ++j) word |= (values[j] > 0) << j % 32;")

warpbook_exercise(two_chores
  BREAK "id / 64 * 64 + id % 32 * 2 + id / 32 % 2" "id"
  RACY "id / 64 * 64 +" ""
  AT_MOST divergent_branches 0
    multiplications 100000 busiest_thread_bytes 32
  LAZY "unsigned i = ... shake(values[i], rounds); }"
    "unsigned odd = id % 2, x = values[id];
     values[id] = stir(x, rounds) & (odd - 1) | shake(x, rounds) & -odd;")
