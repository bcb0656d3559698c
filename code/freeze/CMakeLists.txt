set(spins NO_SANITIZER "its kernel watches the clock")
set(model SIMULATOR_ONLY "it asks a modelled card")
set(endless SIMULATOR_ONLY "the kernel never ends")

warpbook_program(spinner
  RUN wait ARGS wait 1000 VARIES ${spins} LINES 4 STDOUT "^kernel: on SM"
  RUN sleep ARGS sleep 500 VARIES ${spins} LINES 4 STDOUT "^kernel: on SM"
  RUN too_long HOST ARGS wait 2001 EXIT 2 STDERR "from 0 to 2000")

warpbook_program(bystander
  RUN time LINES 3 STDOUT "^beside another process:"
    GPU_ONLY "it times two processes on one GPU" ${spins})

warpbook_program(freeze_risk
  RUN gpu VARIES LINES 5 GPU_STDOUT "driver loaded: +yes"
    "within a block: +yes" "time limit on kernels: +no"
  RUN geforce940m SIMULATOR --device geforce-940m ${model}
    STDOUT "within a block: +no"
  RUN rtx3050ti SIMULATOR --device rtx3050ti-laptop ${model}
    STDOUT "within a block: +yes")

# An empty library with the driver's name stands in for a real GPU.
set(with_driver [[c++ -shared -x c++ /dev/null -Wl,-soname,libcuda.so.1 -o driver.so &&
  LD_PRELOAD=./driver.so ./endless]])
warpbook_program(endless
  RUN stopped SIMULATOR --budget 1000000 ${endless}
    EXIT 87 STDOUT "^kernel: on SM" STDERR "budget" "hang.cuh"
  RUN refused SHELL "${with_driver}" SIMULATOR --budget 1000000 ${endless}
    EXIT 2 STDERR "not for a real GPU"
  RUN ptx HOST
    SHELL "nvcc -arch=sm_90 -ptx -I code code/freeze/endless.cu &&\n  grep . endless.ptx | tail -n 3"
    STDOUT [[^(\$\w+):\n\s*bra\S*\s+\1]]
  RUN sass HOST
    SHELL "nvcc -arch=sm_90 -cubin -I code code/freeze/endless.cu &&\n  cuobjdump -sass endless.cubin | grep -oP '/\\*\\w{4}\\*/.*;' |\n  grep -E 'CALL|BRA|EXIT' | tr -s ' '"
    STDOUT [[0*(\w+)\*/ BRA 0x\1\b]] [[\A(?!(.|\n)*EXIT)]])

warpbook_exercise(instalments
  RACY "atomicAdd(unfinished, 1)" "*unfinished += 1"
  AT_MOST busiest_thread_bytes 4000
  AT_LEAST working_threads 1500
  LAZY "int i = ... return;" "if (threadIdx.x > 0) return;
      for (int i = blockIdx.x * 64; i < n && i < blockIdx.x * 64 + 64; ++i) {"
    "atomicAdd(unfinished, 1);" "atomicAdd(unfinished, 1); }")

warpbook_exercise(patient_wait
  BREAK "support::now_ns() + patience_ns" "patience_ns"
  RACY "atomicAdd(gave_up, 1)" "*gave_up += 1"
  AT_LEAST global_requests 400
  LAZY "do { ... deadline);"
    "if (*flag != 0) return true;
     support::spin_until(deadline);
     if (*flag != 0) return true;")
