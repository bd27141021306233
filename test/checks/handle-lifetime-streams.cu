// RUN: %findings --checks='-*,cuda-handle-lifetime' -- | %expect
#include <cuda.h>
#include <cuda_runtime.h>
#include <cublas_v2.h>
__global__ void step() {}

void timed(cudaStream_t stream) {
  cudaEvent_t start;
  cudaEventCreate(&start); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: 'cudaEventCreate' creates 'start', which is never destroyed
  cudaEventRecord(start, stream);
}
void launched() {
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: {{.*}} creates 'stream', which is never destroyed
  step<<<1, 1, 0, stream>>>();
}
void ofDriver() {
  CUevent done;
  cuEventCreate(&done, 0); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: 'cuEventCreate' creates 'done'
}
void usedAfterwards() {
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaStreamDestroy(stream);
  cudaStreamSynchronize(stream); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} after it has been destroyed
}
void neverCreated() {
  cudaEvent_t done;
  cudaEventRecord(done); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} before it has been created
}

// The rest is quiet.

void destroyedByDriver() {
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  step<<<1, 1, 0, stream>>>();
  cuStreamDestroy(stream);
}
void keptByLibrary(cublasHandle_t blas) {
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cublasSetStream(blas, stream);
}
void defaultStream() {
  cudaStream_t stream = nullptr;
  cudaStreamSynchronize(stream);
}
struct Pool {
  int device;
  cudaStream_t streams[4];
  cudaStream_t current() {
    if (!streams[device])
      cudaStreamCreate(&streams[device]);
    return streams[device];
  }
};
void unseen();
void borrowed(Pool &pool) {
  unseen();
  cudaStream_t stream = pool.current();
  step<<<1, 1, 0, stream>>>();
}
void reset() {
  cudaEvent_t done;
  cudaEventCreate(&done);
  cudaDeviceReset();
}
