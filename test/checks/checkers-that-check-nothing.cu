// RUN: %findings --checks='-*,cuda-faulty-check,cuda-un*' -- -DNDEBUG | %expect

#include <cassert>
#include <cstdlib>
#include <cublas_v2.h>

__global__ void step() {}

inline void overwrites(cudaError_t e, bool waits = true) {
  if (waits)
    e = cudaDeviceSynchronize(); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'overwrites' overwrites the status in 'e' before it tests it
  if (e) abort();
}
#define OVERWRITES(call) do { cudaError_t e = call; e = cudaDeviceSynchronize(); if (e) abort(); } while (0) // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'OVERWRITES' overwrites
inline void afterLaunch() {
  cudaError_t e = cudaGetLastError();
  e = cudaDeviceSynchronize(); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'afterLaunch' overwrites
  if (e) abort();
}
inline void keeps(cudaError_t e) { if (!e) e = cudaDeviceSynchronize(); if (e) abort(); }
inline void refetches(cudaError_t e) { e = cudaGetLastError(); if (e) abort(); }
inline void byDefault(cudaError_t e = cudaGetLastError()) { if (e) abort(); }
void uses(void *d) {
  overwrites(cudaMalloc(&d, 4));
  OVERWRITES(cudaMemset(d, 0, 4));
  OVERWRITES(cudaMemset(d, 1, 4));
  keeps(cudaMemset(d, 2, 4));
  refetches(cudaMemset(d, 3, 4));
}
void a() { step<<<1, 1>>>(); overwrites(cudaGetLastError()); }
void b() { step<<<1, 1>>>(); afterLaunch(); }
void c() { step<<<1, 1>>>(); byDefault(); }

inline void asserts(cudaError_t e) { (void)e; assert(e == cudaSuccess); }
inline void forwards(int line, cudaError_t e) { asserts(e); }
inline void debugOnly([[maybe_unused]] int code) {
#ifdef DEBUG
  if (code) abort();
#endif
}
inline void drops(cudaError_t e) { (void)e; }
inline void waitsOnly() { if (cudaDeviceSynchronize()) abort(); }
#ifdef DEBUG
#define VERIFY(call) if ((call) != cudaSuccess) abort()
#define SAFE(call) if ((call) != cudaSuccess) abort()
#define VERIFY_LAUNCH() VERIFY(cudaGetLastError())
#else
#define VERIFY(call) call
#define SAFE(call) (void)(call)
#define VERIFY_LAUNCH()
#endif
void ignored(void *d, cublasHandle_t h) {
  forwards(1, cudaMalloc(&d, 4)); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the status of 'cudaMalloc' goes to a function that ignores it
  // CHECK: note: in this configuration, 'asserts' never reads the status
  debugOnly(cudaMemset(d, 0, 4)); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the status of 'cudaMemset' goes to a function
  drops(cudaMemset(d, 0, 4));
  VERIFY(cudaMemset(d, 0, 4)); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the status of 'cudaMemset' is discarded
  // CHECK: note: in this configuration, 'VERIFY' does not test its argument
  SAFE(cudaMemset(d, 0, 4)); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the status of 'cudaMemset' is discarded
  cudaError_t e = cudaMemset(d, 0, 4); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the status of 'cudaMemset' is stored
  assert(e == cudaSuccess); // CHECK: note: NDEBUG takes this 'assert' away
}
void library(cublasHandle_t h) {
  cublasCreate(&h); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the status of 'cublasCreate' is discarded
  byDefault(); // CHECK: note: this checks only the runtime's last error
}
void d() {
  step<<<1, 1>>>(); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the launch of 'step' is not checked
  VERIFY_LAUNCH(); // CHECK: note: 'VERIFY_LAUNCH' checks only in another configuration
}
void e() {
  step<<<1, 1>>>(); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the launch of 'step' is not checked
#ifdef DEBUG // CHECK: note: this configuration leaves out the check
  byDefault(cudaGetLastError());
#endif
}
void f() {
  step<<<1, 1>>>(); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the launch of 'step' is not checked
  waitsOnly(); // CHECK: note: 'waitsOnly' only waits
}
void g() {
  step<<<1, 1>>>(); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the launch of 'step' is not checked
  drops(cudaPeekAtLastError()); // CHECK: note: 'cudaPeekAtLastError' reads the error here, but nothing tests its result
}
