// Changing a graph that has been instantiated.
#include "graphs.cuh"

static int after_launch(cudaGraphExec_t exec, int* cell) {
  cudaMemset(cell, 0, sizeof *cell);
  cudaGraphLaunch(exec, 0);
  return read(cell);
}

#define UPDATE(exec, graph) show_update(#graph, exec, graph)
static void show_update(const char* name, cudaGraphExec_t exec,
                        cudaGraph_t graph) {
  cudaGraphExecUpdateResultInfo info = {};
  const cudaError_t error = cudaGraphExecUpdate(exec, graph, &info);
  cudaGetLastError();
  std::printf("update to %s -> %s, result %d, node %d, from %d\n", name,
              cudaGetErrorName(error), info.result,
              index_in(graph, info.errorNode),
              index_in(graph, info.errorFromNode));
}

CASE(update_of_one_node) {
  int *d = zeroed_cells(), *h = pinned<int>(4), *elsewhere = zeroed_cells();
  int calls = 0, other_calls = 0;
  cudaGraph_t g = new_graph(), child = new_graph(), other = new_graph();
  cudaGraphNode_t fill, copy, host, nested, record;
  cudaMemsetParams p = {d, 0, 2, 4, 1, 1};
  cudaHostNodeParams call = {count_call, &calls};
  cudaGraphAddMemsetNode(&fill, g, 0, 0, &p);
  cudaGraphNode_t step = add_step(g, {add, d, 1}, {fill});
  cudaGraphNode_t inner = add_step(child, {multiply, d, 2});
  cudaGraphAddChildGraphNode(&nested, g, &step, 1, child);
  cudaGraphAddMemcpyNode1D(&copy, g, &nested, 1, h, d, 4, inferred);
  cudaGraphAddHostNode(&host, g, &copy, 1, &call);
  cudaGraphAddEventRecordNode(&record, g, &host, 1, new_event());
  cudaGraphExec_t x = instantiated(g);
  cudaGraphNode_t late = add_step(g, {add, d, 1});
  cudaGraphKernelNodeSetParams(step, Step(add, d, 50).get());
  VALUE(after_launch(x, d));
  SHOW(cudaGraphExecKernelNodeSetParams(x, step, Step(multiply, d, 5).get()));
  SHOW(cudaGraphExecKernelNodeSetParams(x, late, Step(add, d, 5).get()));
  SHOW(cudaGraphExecKernelNodeSetParams(x, fill, Step(add, d, 5).get()));
  SHOW(cudaGraphExecKernelNodeSetParams(x, inner, Step(add, d, 5).get()));
  VALUE(after_launch(x, d));
  SHOW(p.value = 3, cudaGraphExecMemsetNodeSetParams(x, fill, &p));
  SHOW(p.width = 2, cudaGraphExecMemsetNodeSetParams(x, fill, &p));
  p.pitch = 16;
  SHOW(p.height = 2, cudaGraphExecMemsetNodeSetParams(x, fill, &p));
  SHOW(cudaGraphExecMemcpyNodeSetParams1D(x, copy, h + 1, d, 8, inferred));
  SHOW(cudaGraphExecMemcpyNodeSetParams1D(x, copy, h + 1, d, 0, inferred));
  SHOW(cudaGraphExecMemcpyNodeSetParams1D(x, copy, elsewhere, d, 4, inferred));
  call.userData = &other_calls;
  SHOW(cudaGraphExecHostNodeSetParams(x, host, &call));
  SHOW(cudaGraphExecEventRecordNodeSetEvent(x, record, new_event()));
  SHOW(cudaGraphExecChildGraphNodeSetParams(x, nested, other));
  add_step(other, {multiply, d, 10});
  SHOW(cudaGraphExecChildGraphNodeSetParams(x, nested, other));
  VALUE(after_launch(x, d));
  VALUE(h[1]), VALUE(calls * 10 + other_calls);
  unsigned is_enabled = 9;
  SHOW(cudaGraphNodeSetEnabled(x, step, 0));
  SHOW(cudaGraphNodeSetEnabled(x, host, 0));
  SHOW(cudaGraphNodeSetEnabled(x, late, 0));
  SHOW(cudaGraphExecKernelNodeSetParams(x, step, Step(add, d, 4).get()));
  SHOW(cudaGraphNodeGetEnabled(x, step, &is_enabled));
  VALUE(is_enabled), VALUE(after_launch(x, d));
  SHOW(cudaGraphNodeSetEnabled(x, step, 1));
  VALUE(after_launch(x, d));
  cudaGraph_t embedded;
  cudaGraphChildGraphNodeGetGraph(nested, &embedded);
  SHOW(cudaGraphExecKernelNodeSetParams(x, nodes_of(embedded)[0],
                                        Step(add, d, 5).get()));
  VALUE(after_launch(x, d));
}

CASE(update_of_a_whole_graph) {
  int *d = zeroed_cells(), *h = pinned<int>(4);
  const auto chain = [&](auto second, int length = 2) {
    cudaStream_t s = capturing();
    add<<<1, 1, 0, s>>>(d, 2);
    for (int i = 1; i < length; ++i) second(s);
    return ended(s);
  };
  const auto adds = [&](cudaStream_t s) { add<<<1, 1, 0, s>>>(d, 1); };
  const auto scales = [&](cudaStream_t s) { multiply<<<1, 2, 0, s>>>(d, 7); };
  const auto clears = [&](cudaStream_t s) { cudaMemsetAsync(d, 0, 4, s); };
  const auto clears_more = [&](cudaStream_t s) { cudaMemsetAsync(d, 0, 8, s); };
  const auto clears_rows = [&](cudaStream_t s) {
    cudaMemset2DAsync(d, 16, 0, 4, 2, s);
  };
  const auto fetches = [&](cudaStream_t s) {
    cudaMemcpyAsync(h, d, 4, inferred, s);
  };
  const auto fetches_more = [&](cudaStream_t s) {
    cudaMemcpyAsync(h, d, 8, inferred, s);
  };
  const auto moves = [&](cudaStream_t s) {
    cudaMemcpyAsync(d + 1, d, 4, inferred, s);
  };
  cudaGraph_t first = chain(adds), next = chain(scales), apart = new_graph();
  cudaGraphExec_t x = instantiated(first);
  UPDATE(x, next);
  VALUE(after_launch(x, d));
  UPDATE(x, chain(adds, 3));
  UPDATE(x, chain(adds, 1));
  UPDATE(x, chain(clears));
  add_step(apart, {add, d, 1}), add_step(apart, {add, d + 1, 1});
  UPDATE(x, apart);
  UPDATE(instantiated(apart), first);
  VALUE(after_launch(x, d));
  const Step step(add, d, 5);
  SHOW(cudaGraphExecKernelNodeSetParams(x, nodes_of(next)[0], &step));
  SHOW(cudaGraphExecKernelNodeSetParams(x, nodes_of(first)[0], &step));
  SHOW(cudaGraphNodeSetEnabled(x, nodes_of(first)[1], 0));
  UPDATE(x, next);
  VALUE(after_launch(x, d));
  SHOW(cudaGraphExecUpdate(x, next, nullptr));
  UPDATE(instantiated(chain(clears)), chain(clears_more));
  UPDATE(instantiated(chain(clears)), chain(clears_rows));
  UPDATE(instantiated(chain(fetches)), chain(fetches_more));
  UPDATE(instantiated(chain(fetches)), chain(moves));
  const auto copies = [&](int* to, cudaMemcpyKind kind) {
    return chain([&](cudaStream_t s) { cudaMemcpyAsync(to, d, 4, kind, s); });
  };
  x = instantiated(copies(h, cudaMemcpyDeviceToHost));
  UPDATE(x, copies(d + 1, cudaMemcpyDeviceToDevice));
  const auto join = [&](bool is_swapped) {
    cudaGraph_t g = new_graph();
    cudaGraphNode_t a = add_step(g, {add, d, 1}), b = add_empty(g);
    add_empty(g, is_swapped ? Nodes{b, a} : Nodes{a, b});
    return g;
  };
  UPDATE(instantiated(join(false)), join(true));
}

CASE(update_leaves_earlier_launches_alone) {
  int* d = zeroed_cells();
  cudaGraph_t g = new_graph();
  cudaGraphNode_t node = add_step(g, {add, d, 1});
  cudaGraphExec_t x = instantiated(g);
  cudaStream_t streams[] = {new_stream(), new_stream()};
  for (int i = 0; i < 100; ++i) {
    cudaGraphExecKernelNodeSetParams(x, node, Step(add, d, i).get());
    cudaGraphLaunch(x, streams[i % 2]);
  }
  SHOW(cudaGraphExecDestroy(x));
  VALUE(read(d));
}
