// RUN: ON_FAILURE=auto %fix -- -std=c++17 | FileCheck %s
#include <cstdio>

namespace lib {

[[nodiscard]] bool succeeded(cudaError_t status, const char *what) {
  if (status != cudaSuccess) {
    fprintf(stderr, "%s: %s\n", what, cudaGetErrorString(status));
    return false;
  }
  return true;
}

__global__ void smooth(float *) {}
bool finish();

bool usesIt(float *d) {
  
  // CHECK:      smooth<<<1, 32>>>(d);
  // CHECK-NEXT: {{^}}  if (!succeeded(cudaGetLastError(), "smooth launch failed"))
  // CHECK-NEXT: {{^}}    return false;
  smooth<<<1, 32>>>(d);
  const bool ok = succeeded(cudaDeviceSynchronize(), "smooth");
  return ok;
}

bool passesOn(float *d, bool wanted) {
  // CHECK:      if (wanted) {
  // CHECK-NEXT:   if (!succeeded(cudaMemset(d, 1, 4), "cudaMemset failed"))
  // CHECK-NEXT:     return false;
  // CHECK-NEXT: } else
  if (wanted)
    cudaMemset(d, 1, 4);
  else
    puts("skipped");
  return finish();
}

// False is an answer here.
bool isLarge(float *d, int n) {
  // CHECK: CUDA_CHECK_WARN(cudaMemset(d, 2, 4));
  cudaMemset(d, 2, 4);
  return n > 100;
}

// A return would leak.
bool releases(float *d) {
  // CHECK: CUDA_CHECK_WARN(cudaMemset(d, 3, 4));
  cudaMemset(d, 3, 4);
  return succeeded(cudaFree(d), "free");
}

void hasNoResult(float *d) {
  // CHECK: CUDA_CHECK_WARN(cudaMemset(d, 4, 4));
  cudaMemset(d, 4, 4);
}
} // namespace lib
