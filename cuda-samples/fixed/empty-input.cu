// Doubles the elements of some vectors, of which the first is empty.
//
// Fault: a block of 2048 threads
// Original: exit 2: wrong result
// Fixed: exit 1: HERE .*kernel launch failed

#include "../sample.h"
#include "cuda_check.h"

static __global__ void twice(float *values, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    values[i] *= 2;
}

static void process(std::vector<float> &values) {
  const int n = values.size();
  float *device;
  CUDA_CHECK(cudaMalloc(&device, bytesOf(values)));
  CUDA_CHECK(cudaMemcpy(device, values.data(), bytesOf(values), cudaMemcpyDefault));
  const int threads = faultWanted() ? 2048 : threadsPerBlock;
  // The fault shows here.
  if (blocksFor(n) > 0) {
    twice<<<blocksFor(n), threads>>>(device, n);
    CUDA_CHECK_LAUNCH();
  }
  CUDA_CHECK(cudaMemcpy(values.data(), device, bytesOf(values), cudaMemcpyDefault));
  CUDA_CHECK(cudaFree(device));
}

int main() {
  const int n = 1000;
  std::vector<float> none, some = tabulate<float>(n, [](int i) { return i; });
  process(none);
  process(some);
  return verdict(some, tabulate<float>(n, [](int i) { return 2 * i; }));
}
