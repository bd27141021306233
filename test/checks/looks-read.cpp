// RUN: %findings --checks='-*,cuda-un*,cuda-status-mismatch' -- | %expect

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cuda.h>
#include <cuda_runtime_api.h>
#include <functional>
#include <memory>
#include <nccl.h>
#include <string>
#include <thread>

static int wipe(void *d) { int e = cudaMemset(d, 0, 4); if (e) return e; return 0; }
static bool wiped(void *d) { return cudaMemset(d, 0, 4) == cudaSuccess; }
static int logs(void *d) { int e = cudaMemset(d, 0, 4); if (e) puts("failed"); return e; }
static int counts(void *d) { if (cudaMemset(d, 0, 4)) abort(); return 4; }
static cudaError_t fill(void *d) { return cudaMemset(d, 0, 4); }

void idle(void *d) {
  cudaMemset(d, 0, 4) == cudaSuccess; // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the status of 'cudaMemset' is discarded
  if (cudaMemset(d, 0, 4)) {} // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the status of 'cudaMemset' is discarded
  // CHECK: note: the test has no effect
  if (cudaMemset(d, 0, 4)) { /* Nothing can be done. */ }
  cudaGetErrorName(cudaMalloc(&d, 4)); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the status of 'cudaMalloc' is discarded
  const bool failed = !!cudaMalloc(&d, 4); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the status of 'cudaMalloc' is stored in 'failed'
  static const auto once = cudaSetDevice(0); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the status of 'cudaSetDevice' is stored in 'once'
  wipe(d); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the result of 'wipe' tells of a failed CUDA call
  wiped(d); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the result of 'wiped' tells
  logs(d);
  counts(d);
  (void)wipe(d);
}
cudaError_t kept(void *d) {
  static const cudaError_t once = cudaSetDevice(0);
  fill(d);
  if (cudaGetLastError()) abort();
  if (cudaMalloc(&d, 4)) { cudaError_t cleared = cudaGetLastError(); }
  return once;
}

void dropped(void **all) {
  std::thread(cudaDeviceSynchronize).join(); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: 'std::thread' discards the status of 'cudaDeviceSynchronize'
  std::for_each(all, all + 2, fill); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: 'std::for_each' discards the status of 'cudaMemset'
  std::for_each(all, all + 2, cudaFreeHost); // CHECK: :[[@LINE]]:{{[0-9]+}}: hygiene: 'std::for_each' discards
  std::function<void(int)> select;
  select = cudaSetDevice; // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: 'std::function' discards the status of 'cudaSetDevice'
  std::function<cudaError_t(int)> keeps = cudaSetDevice;
  std::shared_ptr<void> owner(*all, cudaFree);
  std::thread([] { if (cudaDeviceSynchronize()) abort(); }).join();
}

void asks(ncclComm_t ring) {
  ncclResult_t health = ncclSuccess;
  if (ncclCommGetAsyncError(ring, &health)) abort(); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: 'ncclCommGetAsyncError' stores a status in 'health'
}

std::string describe(CUresult e) {
  const char *name, *text;
  cuGetErrorString(e, &text);
  puts(text);
  cuGetErrorName(e, &name); // CHECK: :[[@LINE]]:{{[0-9]+}}: hygiene: the status of 'cuGetErrorName' is discarded
  return std::string("failed: ") + name;
}

#define OLD_CODE 11
int numbers(cudaError_t e, int code) {
  if (2 == e) return 1; // CHECK: :[[@LINE]]:{{[0-9]+}}: hygiene: {{.*}} the number 2, {{.*}} today it is cudaErrorMemoryAllocation
  if (e == -1) return 1; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} the number -1, which is no code
  switch (e) { case 77: return 1; default: break; } // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} the number 77
  return e != 0 && e > 700 && code == 29 && e != OLD_CODE && e != cudaError_t(999);
}

void levels(void *d, cudaEvent_t start, float *ms) {
  cudaFree(d); // CHECK: :[[@LINE]]:{{[0-9]+}}: hygiene: the status of 'cudaFree'
  cudaEventRecord(start); // CHECK: :[[@LINE]]:{{[0-9]+}}: hygiene: the status of 'cudaEventRecord'
  cudaDeviceSynchronize(); // CHECK: :[[@LINE]]:{{[0-9]+}}: hygiene: the status of 'cudaDeviceSynchronize'
  if (cudaEventElapsedTime(ms, start, start)) { // CHECK: note: a fault in a kernel makes this call fail too
    cudaMemset(d, 0, 4); // CHECK: :[[@LINE]]:{{[0-9]+}}: hygiene: the status of 'cudaMemset'
    abort();
  }
  cudaDeviceSynchronize(); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the status of 'cudaDeviceSynchronize'
}

void switches(int other) {
  int old;
  if (cudaGetDevice(&old)) abort();
  cudaSetDevice(other); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning:
  cudaSetDevice(old); // CHECK: :[[@LINE]]:{{[0-9]+}}: hygiene:
}
