// RUN: %findings --checks='-*,cuda-stale-error' -- | %expect

#include <cstdio>
#include <cstdlib>

#define MUST(call) do { if ((call) != cudaSuccess) abort(); } while (0)
__global__ void step(void *) {}
static void launch(void *d) { step<<<1, 1>>>(d); MUST(cudaGetLastError()); }
void unknown();

void twice() {
  if (cudaGetLastError() != cudaSuccess)
    puts(cudaGetErrorString(cudaGetLastError())); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cudaGetLastError' reads an error that has just been reset
  // CHECK: :[[@LINE-2]]:{{[0-9]+}}: note: this read resets the error
  step<<<1, 1>>>(nullptr);
  if (cudaPeekAtLastError() != cudaSuccess)
    puts(cudaGetErrorString(cudaGetLastError()));
  step<<<1, 1>>>(nullptr);
  MUST(cudaGetLastError());
  unknown();
  MUST(cudaGetLastError());
  cudaGetLastError();
}

cudaError_t redundant() {
  MUST(cudaGetLastError());
  if (cudaError_t err = cudaGetLastError())
    return err;
  return cudaGetLastError();
}

void printsBeforeStopping() {
  const cudaError_t err = cudaGetLastError();
  puts(cudaGetErrorString(cudaGetLastError())); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cudaGetLastError' reads an error that has just been reset
  MUST(err);
}

void fallsBack(void *d) {
  if (cudaMalloc(&d, 64) != cudaSuccess) // CHECK: :[[@LINE]]:{{[0-9]+}}: error: a failure of 'cudaMalloc' is handled but stays pending
    MUST(cudaMalloc(&d, 4));
  launch(d); // CHECK: :[[@LINE]]:{{[0-9]+}}: note: it is still pending when 'launch' is called
}

static void *allocate() {
  void *d;
  if (cudaMalloc(&d, 4)) // CHECK: :[[@LINE]]:{{[0-9]+}}: error: a failure of 'cudaMalloc'
    throw 1;
  return d;
}
void caught() {
  void *d;
  try { d = allocate(); } catch (int) { d = nullptr; }
  launch(d);
}

void dropped() {
  (void)cudaDeviceEnablePeerAccess(1, 0); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: a failure of 'cudaDeviceEnablePeerAccess'
  (void)cudaFree(nullptr);
  launch(nullptr);
}

void checkedTooSoon() {
  auto status = cudaFuncSetAttribute(step, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 20); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: a failure of 'cudaFuncSetAttribute' is allowed for
  MUST(cudaGetLastError()); // CHECK: :[[@LINE]]:{{[0-9]+}}: note: this check stops the program before the fallback
  puts(status == cudaSuccess ? "fast" : "slow");
}

static bool reserve(void **d) { return cudaMalloc(d, 4) == cudaSuccess; }
static cudaError_t pin(void *h) {
  const cudaError_t err = cudaHostRegister(h, 4, 0);
  if (err != cudaSuccess)
    return err;
  return cudaSuccess;
}

void quiet(void *d) {
  if (cudaMalloc(&d, 64) != cudaSuccess)
    cudaGetLastError();
  if (cudaMalloc(&d, 64) != cudaSuccess)
    puts(cudaGetErrorString(cudaGetLastError()));
  int device;
  if (cudaGetDevice(&device) == cudaSuccess)
    puts("found");
  bool failed = false;
  if (cudaMalloc(&d, 64) != cudaSuccess)
    failed = true;
  if (failed || !reserve(&d))
    exit(1);
  MUST(pin(d));
  cudaError_t err = cudaDeviceEnablePeerAccess(1, 0);
  if (err == cudaErrorPeerAccessAlreadyEnabled)
    cudaGetLastError();
  else
    MUST(err);
  while (cudaStreamQuery(0) == cudaErrorNotReady) {}
  if (cudaMalloc(&d, 64) != cudaSuccess)
    unknown();
  launch(d);
}
