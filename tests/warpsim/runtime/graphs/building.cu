// Building a graph by hand, and asking about it.
#include <unistd.h>

#include <atomic>

#include "graphs.cuh"

static __device__ int symbol[4];

CASE(building_edges) {
  cudaGraph_t g = new_graph(), other = new_graph(), clone;
  cudaGraphNode_t a = add_empty(g), b = add_empty(g), c = add_empty(g, {b, a});
  cudaGraphNode_t foreign = add_empty(other), n, list[4], to[4];
  cudaGraphNode_t twice[] = {a, a}, null = nullptr;
  size_t count = 4;
  SHOW(cudaGraphCreate(&clone, 1));
  SHOW(cudaGraphCreate(nullptr, 0));
  SHOW(cudaGraphAddEmptyNode(&n, nullptr, nullptr, 0));
  SHOW(cudaGraphAddEmptyNode(nullptr, g, nullptr, 0));
  SHOW(cudaGraphAddEmptyNode(&n, g, nullptr, 1));
  SHOW(cudaGraphAddEmptyNode(&n, g, &null, 1));
  SHOW(cudaGraphAddEmptyNode(&n, g, &foreign, 1));
  SHOW(cudaGraphAddEmptyNode(&n, g, twice, 2));
  SHOW(cudaGraphAddDependencies(g, &a, &c, nullptr, 1));
  SHOW(cudaGraphAddDependencies(g, &a, &a, nullptr, 1));
  SHOW(cudaGraphAddDependencies(g, &a, &foreign, nullptr, 1));
  SHOW(cudaGraphAddDependencies(g, nullptr, nullptr, nullptr, 0));
  SHOW(cudaGraphRemoveDependencies(g, &a, &b, nullptr, 1));
  SHOW(cudaGraphAddDependencies(g, &a, &b, nullptr, 1));
  SHAPE(g);
  list[3] = a;
  SHOW(cudaGraphGetNodes(g, list, &count));
  VALUE(count * 10 + (list[3] == nullptr));
  SHOW(count = 2, cudaGraphGetNodes(g, list, &count));
  VALUE(count);
  SHOW(count = 0, cudaGraphGetNodes(g, list, &count));
  SHOW(cudaGraphGetNodes(g, list, nullptr));
  SHOW(count = 4, cudaGraphGetRootNodes(g, list, &count));
  VALUE(count);
  SHOW(count = 4, cudaGraphNodeGetDependencies(c, list, nullptr, &count));
  VALUE(count * 10 + index_in(g, list[0]));
  SHOW(count = 4, cudaGraphNodeGetDependentNodes(a, list, nullptr, &count));
  VALUE(count * 10 + index_in(g, list[0]));
  SHOW(cudaGraphGetEdges(g, nullptr, nullptr, nullptr, &count));
  VALUE(count);
  SHOW(cudaGraphGetEdges(g, nullptr, to, nullptr, &count));
  SHOW(cudaGraphClone(&clone, g));
  SHAPE(clone);
  SHOW(cudaGraphNodeFindInClone(&n, b, clone));
  VALUE(index_in(clone, n));
  SHOW(cudaGraphNodeFindInClone(&n, foreign, clone));
  SHOW(cudaGraphNodeFindInClone(&n, b, other));
  SHOW(cudaGraphAddDependencies(g, &c, &a, nullptr, 1));
  cudaGraphExec_t exec;
  cudaGraphInstantiateParams p = {};
  SHOW(cudaGraphInstantiate(&exec, g));
  SHOW(cudaGraphInstantiateWithParams(&exec, g, &p));
  VALUE(p.result_out);
  SHOW(cudaGraphRemoveDependencies(g, &c, &a, nullptr, 1));
  SHOW(cudaGraphDestroyNode(a));
  SHAPE(g);
  SHOW(cudaGraphDestroyNode(nullptr));
  SHOW(cudaGraphDestroy(nullptr));
  SHOW(cudaGraphExecDestroy(nullptr));
  SHOW(cudaGraphLaunch(nullptr, 0));
  SHOW(cudaGraphInstantiate(&exec, nullptr));
  SHOW(cudaGraphInstantiate(nullptr, g));
  SHOW(cudaGraphInstantiate(&exec, g, 64));
  SHOW(cudaGraphInstantiate(&exec, g, cudaGraphInstantiateFlagUpload));
  p.flags = cudaGraphInstantiateFlagUpload | 1;
  SHOW(cudaGraphInstantiateWithParams(&exec, g, &p));
  VALUE(p.result_out);
  unsigned long long flags = 0;
  SHOW(cudaGraphExecGetFlags(exec, &flags));
  VALUE(flags);
  SHOW(cudaGraphUpload(exec, 0));
  SHOW(cudaGraphLaunch(instantiated(new_graph()), 0));
  SHOW(cudaGraphDebugDotPrint(g, "/dev/null", 0));
  SHOW(cudaGraphDebugDotPrint(g, "/dev/null/graph.dot", 0));
}

CASE(building_kernel_nodes) {
  int* d = zeroed_cells();
  cudaGraph_t g = new_graph();
  cudaGraphNode_t n, empty = add_empty(g);
  Step step(add, d, 3);
  cudaKernelNodeParams p = step;
  SHOW(cudaGraphAddKernelNode(&n, g, nullptr, 0, nullptr));
  SHOW(p.blockDim = 2000, cudaGraphAddKernelNode(&n, g, nullptr, 0, &p));
  SHOW(p = step, p.gridDim = 0, cudaGraphAddKernelNode(&n, g, 0, 0, &p));
  SHOW(p = step, p.func = 0, cudaGraphAddKernelNode(&n, g, 0, 0, &p));
  p = step, p.sharedMemBytes = 1 << 20;
  SHOW(cudaGraphAddKernelNode(&n, g, nullptr, 0, &p));
  n = add_step(g, step);
  step.number = 4;
  SHOW(cudaGraphKernelNodeGetParams(n, &p));
  VALUE(p.func == (void*)add && p.extra == nullptr);
  VALUE(*(int*)p.kernelParams[1]);
  SHOW(p.blockDim = 2, cudaGraphKernelNodeSetParams(n, &p));
  SHOW(cudaGraphKernelNodeGetParams(empty, &p));
  SHOW(cudaGraphKernelNodeSetParams(empty, &step));
  run_once(g);
  VALUE(read(d + 1));

  cudaKernelNodeAttrValue value = {};
  cudaGraphNode_t next = add_step(g, step, {n});
  value.priority = -1;
  SHOW(cudaGraphKernelNodeSetAttribute(n, cudaLaunchAttributePriority, &value));
  SHOW(cudaGraphKernelNodeCopyAttributes(next, n));
  for (cudaGraphNode_t node : {n, next, empty}) {
    value.priority = 9;
    SHOW(cudaGraphKernelNodeGetAttribute(node, cudaLaunchAttributePriority,
                                         &value));
    VALUE(value.priority);
  }
  value.cooperative = 1;
  SHOW(cudaGraphKernelNodeSetAttribute(n, cudaLaunchAttributeCooperative,
                                       &value));
  SHOW(cudaGraphKernelNodeSetAttribute(n, (cudaLaunchAttributeID)99, &value));
}

CASE(building_copies_and_fills) {
  int *d = zeroed_cells(), h[4] = {1, 2, 3, 4}, calls = 0;
  cudaGraph_t g = new_graph();
  cudaGraphNode_t n, fill, in, out, host;
  const cudaMemsetParams good = {d, 32, 0x01020304, 4, 2, 2};
  cudaMemsetParams p = good;
  SHOW(p.elementSize = 3, cudaGraphAddMemsetNode(&n, g, 0, 0, &p));
  SHOW(p = good, p.width = 0, cudaGraphAddMemsetNode(&n, g, 0, 0, &p));
  SHOW(p = good, p.height = 0, cudaGraphAddMemsetNode(&n, g, 0, 0, &p));
  SHOW(p = good, p.pitch = 4, cudaGraphAddMemsetNode(&n, g, 0, 0, &p));
  SHOW(p = good, p.dst = h, cudaGraphAddMemsetNode(&n, g, 0, 0, &p));
  SHOW(p = good, p.dst = (char*)d + 1, cudaGraphAddMemsetNode(&n, g, 0, 0, &p));
  SHOW(p = good, p.height = 1 << 20, cudaGraphAddMemsetNode(&n, g, 0, 0, &p));
  SHOW(p = good, p.elementSize = 1, cudaGraphAddMemsetNode(&n, g, 0, 0, &p));
  SHOW(cudaGraphAddMemcpyNode1D(&n, g, 0, 0, d, h, 0, inferred));
  SHOW(cudaGraphAddMemcpyNode1D(&n, g, 0, 0, d, h, 1 << 24, inferred));
  SHOW(cudaGraphAddMemcpyNode1D(&n, g, 0, 0, nullptr, h, 4, inferred));
  SHOW(cudaGraphAddMemcpyNode1D(&n, g, 0, 0, h, d, 4, cudaMemcpyHostToDevice));
  SHOW(cudaGraphAddMemcpyNode1D(&n, g, 0, 0, d, h, 4, (cudaMemcpyKind)9));
  SHOW(cudaGraphAddMemcpyNodeToSymbol(&n, g, 0, 0, symbol, h, 16, 4, inferred));
  cudaHostNodeParams call = {nullptr, &calls};
  SHOW(cudaGraphAddHostNode(&n, g, 0, 0, &call));

  g = new_graph();
  SHOW(cudaGraphAddMemsetNode(&fill, g, 0, 0, &good));
  p = {d + 16, 0, 0xabcd, 2, 3, 1};
  SHOW(cudaGraphAddMemsetNode(&n, g, 0, 0, &p));
  SHOW(cudaGraphAddMemcpyNodeToSymbol(&in, g, &fill, 1, symbol, d + 8, 8, 4,
                                      inferred));
  SHOW(cudaGraphAddMemcpyNodeFromSymbol(&out, g, &in, 1, h, symbol, 8, 8,
                                        inferred));
  cudaMemcpy3DParms box = {};
  box.srcPtr = make_cudaPitchedPtr(d, 32, 8, 2);
  box.dstPtr = make_cudaPitchedPtr(d + 32, 8, 2, 2);
  box.srcPos = make_cudaPos(4, 0, 0);
  box.extent = make_cudaExtent(8, 2, 1);
  box.kind = cudaMemcpyDeviceToDevice;
  SHOW(cudaGraphAddMemcpyNode(&n, g, &fill, 1, &box));
  call.fn = count_call;
  SHOW(cudaGraphAddHostNode(&host, g, &out, 1, &call));
  SHAPE(g);
  run_once(g);
  VALUE(h[0]), VALUE(h[1]), VALUE(read(d + 17)), VALUE(read(d + 34));
  VALUE(read(d + 35)), VALUE(calls);
  SHOW(cudaGraphMemsetNodeGetParams(fill, &p));
  VALUE(p.dst == d && p.pitch == 32 && p.value == good.value && p.width == 2);
  SHOW(box = {}, cudaGraphMemcpyNodeGetParams(n, &box));
  VALUE(box.srcPtr.ptr == d), VALUE(box.srcPos.x), VALUE(box.srcPtr.pitch);
  VALUE(box.kind);
  SHOW(cudaGraphMemcpyNodeSetParams1D(n, h, d, 12, cudaMemcpyDeviceToHost));
  SHOW(cudaGraphMemcpyNodeGetParams(n, &box));
  VALUE(box.extent.width), VALUE(box.extent.height), VALUE(box.kind);
  SHOW(cudaGraphMemcpyNodeSetParams(n, &box));
  SHOW(cudaGraphMemcpyNodeGetParams(fill, &box));
  SHOW(call = {}, cudaGraphHostNodeGetParams(host, &call));
  VALUE(call.fn == count_call && call.userData == &calls);
}

CASE(building_children_and_events) {
  int* d = zeroed_cells();
  cudaGraph_t child = new_graph(), g = new_graph(), inner = nullptr;
  add_step(child, {multiply, d, 3}, {add_step(child, {add, d, 1})});
  cudaGraphNode_t first, second, record, wait, n;
  cudaEvent_t event = new_event(), got = nullptr;
  SHOW(cudaGraphAddChildGraphNode(&first, g, 0, 0, child));
  SHOW(cudaGraphAddChildGraphNode(&second, g, &first, 1, child));
  SHOW(cudaGraphAddChildGraphNode(&n, g, 0, 0, nullptr));
  SHOW(cudaGraphChildGraphNodeGetGraph(second, &inner));
  VALUE(inner != child);
  SHAPE(inner);
  SHOW(cudaGraphKernelNodeSetParams(nodes_of(inner)[0], Step(add, d, 2).get()));
  SHOW(cudaGraphAddEventRecordNode(&record, g, &second, 1, event));
  SHOW(cudaGraphEventRecordNodeGetEvent(record, &got));
  VALUE(got == event);
  SHOW(cudaGraphEventWaitNodeGetEvent(record, &got));
  cudaGraph_t follower = new_graph();
  SHOW(cudaGraphAddEventWaitNode(&wait, follower, 0, 0, event));
  cudaGraphNodeParams p = {cudaGraphNodeTypeKernel};
  Step step(add, d, 100);
  p.kernel = {step.func, 1, 1, 0, step.kernelParams, nullptr};
  SHOW(cudaGraphAddNode(&n, follower, &wait, nullptr, 1, &p));
  SHOW(step.number = 200, cudaGraphNodeSetParams(n, &p));
  SHOW(cudaGraphNodeSetParams(wait, &p));
  SHOW(p.reserved2 = 1, cudaGraphAddNode(&n, follower, 0, nullptr, 0, &p));
  cudaGraphExec_t lead = instantiated(g), follow = instantiated(follower);
  cudaGraphLaunch(lead, new_stream());
  cudaGraphLaunch(follow, new_stream());
  VALUE(read(d));
}

static std::atomic<int> destroyed;

// A destructor runs on a thread of the driver's, in its own time.
static int destroyed_soon() {
  cudaDeviceSynchronize();
  for (int i = 0; i < 30 && destroyed == 0; ++i) usleep(5000);
  return destroyed.exchange(0);
}

CASE(building_with_user_objects) {
  const auto destroy = [](void*) { ++destroyed; };
  cudaUserObject_t object;
  cudaGraph_t g = new_graph(), clone;
  add_step(g, {add, zeroed_cells(), 1});
  SHOW(cudaUserObjectCreate(&object, g, destroy, 1, 0));
  SHOW(cudaUserObjectCreate(&object, g, destroy, 0, 1));
  SHOW(cudaUserObjectCreate(&object, g, destroy, 1, 1));
  SHOW(cudaUserObjectRetain(object, 2));
  SHOW(cudaUserObjectRetain(object, 0));
  SHOW(cudaUserObjectRelease(object, 2));
  SHOW(cudaGraphRetainUserObject(g, object, 2));
  SHOW(cudaGraphReleaseUserObject(g, object, 2));
  SHOW(cudaGraphRetainUserObject(g, object, 1, cudaGraphUserObjectMove));
  cudaGraphClone(&clone, g);
  cudaGraphExec_t exec = instantiated(clone);
  cudaGraphDestroy(g), cudaGraphDestroy(clone);
  VALUE(destroyed_soon());
  cudaGraphLaunch(exec, 0);
  cudaGraphExecDestroy(exec);
  VALUE(destroyed_soon());
}
