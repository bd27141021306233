// RUN: %fix --checks='-*,cuda-unchecked-*' | FileCheck %s --match-full-lines --strict-whitespace --implicit-check-not=%any-finding
#include <cstdio>
#include <cstdlib>
#include <cublas_v2.h>
#include <cusparse.h>
#include <iostream>

#define CHECK_CUDA(call) call
#define CHECK_TWICE(call) do { if ((call) != cudaSuccess) printf("%d", call), abort(); } while (0)
#define CHECK_THREAD(call) do { if ((call) != 0) abort(); } while (0)
#define TRY(call) { cudaError_t status = (call); if (status != cudaSuccess) { std::cerr << status; return EXIT_FAILURE; } }
inline const char *describe(cublasStatus_t) { return "cuBLAS"; }
template <class T> void judge(T status, int line, bool stop = true) {
  if (status) {
    printf("%d %s", line, describe(status));
    if (stop) exit(1);
  }
}
#define blasOk(call) judge((call), __LINE__)
inline void lastError(const char *what) { if (cudaGetLastError()) { puts(what); exit(1); } }
#define afterLaunch(what) lastError(what)
#define LAUNCH_AND_WAIT() do { cudaDeviceSynchronize(); lastError(""); } while (0)
__device__ inline void judgeOnDevice(cudaError_t status) { if (status != cudaSuccess) printf("%d", status), __trap(); }
#define DEVICE_CHECK(call) { judgeOnDevice(call); }
int frames;
inline void endFrame() { ++frames; afterLaunch("frame"); }
__global__ void step() {}
template <class A, class B> cudaError_t pair();

int fits(int *d, bool wide) {
  cudaMemset(d, 0, 4);
// CHECK:  TRY(cudaMemset(d, 0, 4));
  pair<int, int>();
// CHECK-NEXT:  TRY((pair<int, int>()));
  if (wide)
    cudaMemset(d, 1, 4);
  else
    return 0;
// CHECK-NEXT:  if (wide) {
// CHECK-NEXT:    TRY(cudaMemset(d, 1, 4));
// CHECK-NEXT:  } else
  int status;
  cudaMemcpy(&status, d, 4, cudaMemcpyDefault);
// CHECK:  CUDA_CHECK(cudaMemcpy(&status, d, 4, cudaMemcpyDefault));
  cublasSetStream(nullptr, nullptr);
// CHECK-NEXT:  blasOk(cublasSetStream(nullptr, nullptr));
  cusparseSetStream(nullptr, nullptr);
// CHECK-NEXT:  CUSPARSE_CHECK(cusparseSetStream(nullptr, nullptr));
  step<<<1, 1>>>();
// CHECK:  afterLaunch("step launch failed");
  return 0;
}

int count(int *d, int n) {
  cudaMemset(d, 2, 4);
// CHECK:  CUDA_CHECK(cudaMemset(d, 2, 4));
  return n;
}
