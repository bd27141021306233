// RUN: %findings --format=concise --checks='-*,cuda-faulty-check' -- | %expect
// RUN: %findings --format=concise --checks='-*,cuda-faulty-check' -- -DNDEBUG | %expect

#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <cublas_v2.h>
#include <cuda_runtime.h>

#define TWICE(call) do { if ((call) != cudaSuccess) puts(cudaGetErrorString(call)); } while (0)
#define RETRY(call) do { if ((call) != cudaSuccess && (call) != cudaSuccess) abort(); } while (0)
#define EITHER(call) do { if (rand()) { if (call) abort(); } else if (call) exit(1); } while (0)
#define HIDES(call) do { cudaError_t err = call; if (err != cudaSuccess) exit(1); } while (0)
#define OPEN(call) if ((call) != cudaSuccess) exit(1)
#define ASSERT_OK(call) assert((call) == 0)
#define WRAPS(call) TWICE(call)

struct Failure { cudaError_t code; cudaError_t status() { return code; } };

void macros(void *d, bool wanted) {
  TWICE(Failure().status());
  TWICE(cudaFree(d)); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'TWICE' evaluates its argument twice, so 'cudaFree' runs again
  WRAPS(cudaGetLastError()); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'TWICE' evaluates its argument twice
  cudaError_t err = cudaFree(d);
  TWICE(err);
  TWICE(cudaPeekAtLastError());
  RETRY(cudaFree(d));
  for (int i = 0; i < 2; ++i)
    EITHER(cudaFree(d));
  HIDES(err); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'HIDES' declares its own 'err'
  HIDES(cudaMemcpy(&err, d, 4, cudaMemcpyDefault)); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'HIDES' declares its own 'err'
  HIDES(cudaFree(d));
  if (wanted)
    OPEN(cudaFree(d)); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'OPEN' ends in an open 'if'
  else
    puts("kept");
  if (wanted)
    OPEN(cudaFree(d));
}

void asserts(void *d, cublasHandle_t blas, cudaError_t err) {
  assert(cudaFree(d) == cudaSuccess); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cudaFree' is called inside 'assert'
  ASSERT_OK(cublasCreate(&blas)); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cublasCreate' is called inside 'assert'
  assert(err == cudaSuccess);
  assert(cudaPeekAtLastError() == cudaSuccess);
  ASSERT_OK(err);
}

int truth(void *d) {
  int code, failed;
  if ((code = cudaFree(d) != cudaSuccess)) // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'code' receives the result of the comparison
    return code;
  if (auto err = cudaFree(d) != cudaSuccess) // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'err' receives the result
    return err;
  if ((code = cudaFree(d)) != cudaSuccess)
    return code;
  if ((failed = cudaFree(d) != cudaSuccess))
    puts("failed");
  const bool ok = cudaFree(d) == cudaSuccess;
  return ok && !failed;
}

bool unlisted(void **d) {
  cudaError_t err = cudaMalloc(d, 4);
  if (err == cudaErrorMemoryAllocation) // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: this test names only some failures of 'cudaMalloc'
    return false;
  err = cudaMalloc(d, 4);
  if (err == cudaErrorMemoryAllocation)
    puts("out of memory");
  else if (err != cudaSuccess)
    return false;
  if (cudaMalloc(d, -1) != cudaErrorMemoryAllocation)
    return false;
  err = cudaDeviceEnablePeerAccess(1, 0);
  if (err == cudaErrorPeerAccessAlreadyEnabled)
    cudaGetLastError();
  else
    OPEN(err);
  return true;
}

static void onlyMemory(cudaError_t err) {
  if (err == cudaErrorMemoryAllocation) // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: 'onlyMemory' tests for only some failures
    abort();
}
static void noteMemory(cudaError_t err) {
  if (err == cudaErrorMemoryAllocation)
    puts("out of memory");
}
cudaError_t inHelpers(void **d) {
  onlyMemory(cudaMalloc(d, 4));
  const cudaError_t err = cudaMalloc(d, 4);
  noteMemory(err);
  OPEN(err);
  return (cudaError_t)(cudaMalloc(d, 4) != cudaSuccess); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: the result of the comparison
}

void polls(cudaStream_t stream) {
  while (cudaStreamQuery(stream) == cudaErrorNotReady) // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: this test takes a real error from 'cudaStreamQuery' for "done"
    rand();
  while (cudaStreamQuery(stream) != cudaSuccess) // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: this loop takes a real error from 'cudaStreamQuery' for "not yet"
    rand();
  cudaError_t status;
  do
    status = cudaStreamQuery(stream);
  while (status == cudaErrorNotReady);
  OPEN(status);
  if (cudaStreamQuery(stream) == cudaSuccess)
    puts("idle");
}

// Its caller can know every code that it returns.
static cudaError_t findSlot(int key) {
  if (key < 0)
    return cudaErrorInvalidValue;
  return cudaSuccess;
}
static cudaError_t reserveSlot(void **d) { return cudaMalloc(d, 4); }

bool lacksSlot(int key, void **d) {
  if (findSlot(key) == cudaErrorInvalidValue)
    return true;
  if (reserveSlot(d) == cudaErrorMemoryAllocation) // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: this test names only some failures of 'reserveSlot'
    return true;
  return false;
}
