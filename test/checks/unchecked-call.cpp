// RUN: %findings --checks='-*,cuda-unchecked-call' -- | %expect

#include <cstdio>
#include <cstdlib>
#include <cublas_v2.h>
#include <cuda.h>
#include <cuda_runtime.h>
#include <cudnn.h>
#include <cufft.h>
#include <curand.h>
#include <cusolverDn.h>
#include <cusparse.h>
#include <nccl.h>
#include <nvrtc.h>
#include <tuple>

#define MUST(call) do { if ((call) != cudaSuccess) abort(); } while (0)

void everyLibrary(void *d) {
  cudaFree(d); // CHECK: :[[@LINE]]:{{[0-9]+}}: hygiene: the status of 'cudaFree' is discarded, so a failed release
  cuMemFree(0); // CHECK: :[[@LINE]]:{{[0-9]+}}: hygiene: the status of 'cuMemFree' is discarded
  cublasDestroy(nullptr); // CHECK: :[[@LINE]]:{{[0-9]+}}: hygiene: the status of 'cublasDestroy' is discarded
  cusparseDestroy(nullptr); // CHECK: :[[@LINE]]:{{[0-9]+}}: hygiene: the status of 'cusparseDestroy'
  cusolverDnDestroy(nullptr); // CHECK: :[[@LINE]]:{{[0-9]+}}: hygiene: the status of 'cusolverDnDestroy'
  cufftDestroy(0); // CHECK: :[[@LINE]]:{{[0-9]+}}: hygiene: the status of 'cufftDestroy'
  curandDestroyGenerator(nullptr); // CHECK: :[[@LINE]]:{{[0-9]+}}: hygiene: the status of 'curandDestroyGenerator'
  cudnnDestroy(nullptr); // CHECK: :[[@LINE]]:{{[0-9]+}}: hygiene: the status of 'cudnnDestroy'
  ncclGroupEnd(); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the status of 'ncclGroupEnd'
  nvrtcDestroyProgram(nullptr); // CHECK: :[[@LINE]]:{{[0-9]+}}: hygiene: the status of 'nvrtcDestroyProgram'
}

struct Buffer { cudaError_t upload(); };

void positions(Buffer &buffer, bool wanted, cudaError_t (*release)(void *)) {
  buffer.upload(); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the status of 'Buffer::upload' is discarded, so a failure inside it
  release(nullptr); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the status of 'release'
  wanted && cudaSetDevice(0); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the status of 'cudaSetDevice'
  if (cudaSetDevice(1); wanted) // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the status of 'cudaSetDevice'
    cudaPeekAtLastError(); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the status of 'cudaPeekAtLastError' is discarded, so the call does nothing
}

inline void compiledOut(cudaError_t) {}
inline void onPurpose([[maybe_unused]] cudaError_t status) {}
inline cudaError_t passesOn(cudaError_t status) { return status; }
inline cudaError_t reports(cudaError_t status) {
  if (status != cudaSuccess)
    puts(cudaGetErrorString(status));
  return status;
}
inline cudaError_t checksAll() {
  MUST(cudaSetDevice(0));
  return cudaSuccess;
}
inline cudaError_t alwaysSucceeds() {
  (void)cudaSetDevice(0);
  return cudaSuccess;
}
inline cudaError_t reportsAndFails() {
  const cudaError_t status = cudaSetDevice(0);
  if (status != cudaSuccess)
    puts("no device");
  return status;
}

void byBody() {
  compiledOut(cudaSetDevice(0)); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the status of 'cudaSetDevice' goes to a function that ignores it
  onPurpose(cudaSetDevice(0));
  passesOn(cudaSetDevice(0)); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the status of 'passesOn'
  reports(cudaSetDevice(0));
  checksAll();
  alwaysSucceeds();
  reportsAndFails(); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the status of 'reportsAndFails'
}

static void clear(void *d) { cudaMemset(d, 0, 4); }

void byLastError(void *d, bool quick) {
  clear(d);
  MUST(cudaGetLastError());
  cudaMemset(d, 1, 4); // CHECK: :[[@LINE]]:{{[0-9]+}}: hygiene: the status of 'cudaMemset'
  cudaMemset(d, 2, 4);
  MUST(cudaPeekAtLastError());
  cublasDestroy(nullptr); // CHECK: :[[@LINE]]:{{[0-9]+}}: hygiene: the status of 'cublasDestroy'
  MUST(cudaGetLastError());
  cudaMemset(d, 3, 4); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the status of 'cudaMemset'
  if (!quick)
    MUST(cudaGetLastError());
}

void givesUp(void *d, bool throws) {
  if (throws) {
    cudaFree(d); // CHECK: :[[@LINE]]:{{[0-9]+}}: hygiene: the status of 'cudaFree'
    throw 1;
  }
  cudaDeviceReset(); // CHECK: :[[@LINE]]:{{[0-9]+}}: hygiene: the status of 'cudaDeviceReset'
  exit(1);
}

static cudaError_t describe(int *size) {
  *size = 4;
  return cudaSuccess;
}
static cudaError_t describeIfSet(int *size) {
  if (!size)
    return cudaErrorInvalidValue;
  *size = 4;
  return cudaSuccess;
}
static cudaError_t stub() { return cudaSuccess; }

void cannotFail(int *size) {
  describe(size);
  describeIfSet(size); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the status of 'describeIfSet'
  stub(); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the status of 'stub'
}

static void throwsAfter() {
  cudaDeviceSynchronize(); // CHECK: :[[@LINE]]:{{[0-9]+}}: hygiene: the status of 'cudaDeviceSynchronize'
  throw 1;
}

void checksInHandler(void *d, bool throws) {
  try {
    throwsAfter();
  } catch (int) {
    MUST(cudaGetLastError());
  }
  cudaMemset(d, 0, 4);
  if (throws)
    throw 1;
  MUST(cudaGetLastError());
}

template <class T> void neverInstantiated(T **p) {
  cudaMalloc(p, 4); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the status of 'cudaMalloc'
  std::ignore = cudaMalloc(p, 4);
}

void deliberate(void *d) {
  (void)cudaFree(d);
  std::ignore = cudaFree(d);
  cudaGetLastError();
  cudaStreamQuery(nullptr);
  (void)sizeof(cudaFree(d));
  cudaFree(d); // NOLINT(cuda-unchecked-*)
  // NOLINTBEGIN(cuda-unchecked-call)
  cudaFree(d);
  // NOLINTEND(cuda-unchecked-call)
  cudaFree(d); /* NOLINT(cuda-stale-error) */ // CHECK: :[[@LINE]]:{{[0-9]+}}: hygiene: the status of 'cudaFree'
}
