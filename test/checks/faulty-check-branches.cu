// RUN: %findings --checks='-*,cuda-faulty-check' -- | %expect

#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <cublas_v2.h>
#include <stdexcept>

void *inverted(void *d, cublasHandle_t h) {
  if (!cudaMalloc(&d, 4)) return nullptr; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: this test reports a failure when 'cudaMalloc' succeeds
  cudaError_t e = cudaMemset(d, 0, 4);
  if (!e) throw std::runtime_error("memset"); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: this test reports a failure when 'cudaMemset' succeeds
  if (cublasCreate(&h) == CUBLAS_STATUS_SUCCESS) { // CHECK: :[[@LINE]]:{{[0-9]+}}: error: this test reports a failure when 'cublasCreate' succeeds
    fputs("could not create the handle", stderr);
    exit(1);
  }
  if (cudaSetDevice(1)) puts("ready"); else abort(); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: this test reports a failure when 'cudaSetDevice' succeeds
  e = cudaDeviceSynchronize();
  assert(e); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: this test reports a failure when 'cudaDeviceSynchronize' succeeds
  return d;
}
bool meant(void *d, cudaError_t given) {
  if (cudaMalloc(&d, -1) == cudaSuccess) abort();
  if (!cudaMalloc(&d, -1)) { puts("expected a failure"); exit(1); }
  if (!cudaDeviceSynchronize()) exit(0);
  if (!given) abort();
  if (!cudaMalloc(&d, 4)) { if (cudaMemset(d, 0, 4)) puts("failed"); return true; }
  return false;
}

cudaError_t wrong(void *d, cublasHandle_t h) {
  cudaError_t first = cudaSuccess;
  if (cudaMalloc(&d, 4) != cudaSuccess)
    puts(cudaGetErrorString(first)); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'first' is described for a failure, but it is known to be success here
  first = cudaMemset(d, 0, 4);
  if (first) return first;
  cudaError_t second = cudaDeviceSynchronize();
  if (second != cudaSuccess) {
    puts(cudaGetErrorName(second));
    return first; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'first' is returned for a failure
  }
  if (cublasCreate(&h)) puts(cudaGetErrorString(second)); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'second' is described
  return second;
}
cudaError_t right(void *d) {
  cudaError_t work = cudaMemset(d, 0, 4);
  if (cudaFree(d) != cudaSuccess) puts(cudaGetErrorString(work));
  if (work) return work;
  if (cudaHostRegister(d, 4, 0) != cudaSuccess) return work;
  if (cudaMalloc(&d, 4) != cudaSuccess) { (void)cudaGetLastError(); return work; }
  if (cudaMalloc(&d, 4) != cudaSuccess) { work = cudaGetLastError(); return work; }
  return work;
}

inline cudaError_t logged(cudaError_t e) { (void)cudaGetLastError(); return e; }
#define CLEARS(e) do { if (logged(e)) return e; } while (0)
#define KEEPS(e) do { if (e) return e; } while (0)
template <class T> struct Result { cudaError_t code() const { return held; } cudaError_t held; };
template <class T> cudaError_t twice(Result<int> r) {
  CLEARS(cudaPeekAtLastError()); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'CLEARS' evaluates its argument twice
  KEEPS(cudaPeekAtLastError());
  KEEPS(r.code());
  return cudaSuccess;
}
