// RUN: %fix --checks='-*,cuda-unchecked-call' | FileCheck %s --implicit-check-not=%any-finding
#include <cuda_runtime_api.h>

static cudaError_t enable(int peer) { return cudaDeviceEnablePeerAccess(peer, 0); }
static cudaError_t forget() { return cudaGetLastError(); }
__attribute__((destructor)) static void shutDown() { cudaDeviceSynchronize(); }
// CHECK: CUDA_CHECK_WARN(cudaDeviceSynchronize());

void *certain() {
  void *p;
  cudaMalloc(&p, 4);
// CHECK: CUDA_CHECK(cudaMalloc(&p, 4));
  return p;
}

void *perhaps() {
  void *p = nullptr;
  cudaMalloc(&p, 4);
// CHECK: warning: the status of 'cudaMalloc'
// CHECK-NEXT: 'p' is tested afterwards
  return p;
}

void inLoopHead() {
  int count = 0;
  cudaDeviceGetAttribute(&count, cudaDevAttrAsyncEngineCount, 0);
// CHECK: hygiene: the status of 'cudaDeviceGetAttribute'
// CHECK-NEXT: 'count' is tested afterwards
  while (count > 0)
    --count;
}

bool haveDevice() {
  int count;
  cudaFree(nullptr);
// CHECK: hygiene: the status of 'cudaFree'
// CHECK-NEXT: may be an answer
  return cudaGetDeviceCount(&count) == cudaSuccess;
}

void wrapperAndHint() {
  enable(1);
// CHECK: warning: the status of 'enable'
// CHECK-NEXT: may be an answer
  forget();
  cudaDeviceSetLimit(cudaLimitPersistingL2CacheSize, 4);
// CHECK: warning: the status of 'cudaDeviceSetLimit'
// CHECK-NEXT: may be an answer
}
