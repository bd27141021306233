// Adds two vectors.
//
// Fault: a block of 2048 threads
// Original: exit 2: wrong result
// Fixed: exit 1: HERE .*kernel launch failed

#include "../sample.h"
#include "cuda_check.h"

static __global__ void add(const float *a, const float *b, float *sum, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    sum[i] = a[i] + b[i];
}

int main() {
  const int n = 100000;
  const auto a = tabulate<float>(n, [](int i) { return i; });
  const auto b = tabulate<float>(n, [](int i) { return 2 * i + 1; });
  std::vector<float> sum(n);

  float *dA = nullptr, *dB = nullptr, *dSum = nullptr;
  CUDA_CHECK(cudaMalloc(&dA, bytesOf(a)));
  CUDA_CHECK(cudaMalloc(&dB, bytesOf(b)));
  CUDA_CHECK(cudaMalloc(&dSum, bytesOf(sum)));
  CUDA_CHECK(cudaMemcpy(dA, a.data(), bytesOf(a), cudaMemcpyHostToDevice));
  CUDA_CHECK(cudaMemcpy(dB, b.data(), bytesOf(b), cudaMemcpyHostToDevice));

  const int threads = faultWanted() ? 2048 : threadsPerBlock;
  // The fault shows here.
  add<<<blocksFor(n), threads>>>(dA, dB, dSum, n);
  CUDA_CHECK_LAUNCH();
  CUDA_CHECK(cudaMemcpy(sum.data(), dSum, bytesOf(sum), cudaMemcpyDeviceToHost));

  CUDA_CHECK(cudaFree(dA));
  CUDA_CHECK(cudaFree(dB));
  CUDA_CHECK(cudaFree(dSum));
  return verdict(sum, tabulate<float>(n, [](int i) { return 3 * i + 1; }));
}
