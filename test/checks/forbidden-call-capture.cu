// RUN: %findings --checks='-*,cuda-forbidden-call' -- | %expect
#include <cuda.h>
#include <cuda_runtime.h>

static void *scratch() {
  void *memory;
  cudaMalloc(&memory, 4); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cudaMalloc' is called during stream capture, so it fails and invalidates the capture; make the call outside the capture
  return memory;
}
void allocates(cudaStream_t stream, cudaGraph_t *graph) {
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal);
  scratch();
  cudaStreamEndCapture(stream, graph);
}
void ofDriver(CUstream stream, CUdeviceptr *memory) {
  cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_GLOBAL);
  cuMemAlloc(memory, 4); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cuMemAlloc' is called during stream capture
}
void asks(cudaStream_t stream, cudaStream_t other, cudaEvent_t inside, cudaEvent_t outside) {
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed);
  cudaEventRecord(inside, stream);
  cudaEventRecord(outside, other);
  cudaStreamQuery(other);
  cudaEventSynchronize(outside);
  cudaStreamQuery(stream); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cudaStreamQuery' is called during stream capture
  cudaEventQuery(inside); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cudaEventQuery' is called during stream capture
}
static void begin(cudaStream_t stream) {
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} is given the legacy stream
}
void legacy() { begin(cudaStreamLegacy); }
void own(cudaUserObject_t *object, void *memory) {
  cudaUserObjectCreate(object, memory, [](void *held) {
    cudaFree(held); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cudaFree' is called in a host callback
  }, 1, cudaUserObjectNoDestructorSync);
}

// The rest is quiet.

void anyMode(cudaStream_t stream, cudaStreamCaptureMode mode, void **memory) {
  cudaStreamBeginCapture(stream, mode);
  cudaMalloc(memory, 4);
}
void inStreamOrder(void **memory, cudaEvent_t done, cudaGraph_t *graph) {
  cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeGlobal);
  cudaMallocAsync(memory, 4, cudaStreamPerThread);
  cudaEventRecord(done, cudaStreamPerThread);
  cudaStreamEndCapture(cudaStreamPerThread, graph);
  cudaMalloc(memory, 4);
}
