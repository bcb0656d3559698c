warpbook_program(my_topic_demo
  RUN five LINES 5 STDOUT "^twice 4 is 8$" TRACE)

warpbook_exercise(my_topic_reverse
  AT_MOST busiest_thread_bytes 32
  LAZY "if (i < n)" "if (i == 0) for (; i < n; ++i)"
  RACY "out[n - 1 - i] = in[i];" "out[n - 1 - i] = in[i]; out[0] = in[n - 1];")

warpbook_exercise(my_topic_rotate
  BREAK "__syncthreads();" ""
  RACY "__syncthreads();" "__syncwarp();")
