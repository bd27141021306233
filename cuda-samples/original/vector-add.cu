// Adds two vectors.
//
// Fault: a block of 2048 threads
// Original: exit 2: wrong result
// Fixed: exit 1: HERE .*kernel launch failed

#include "../sample.h"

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
  cudaMalloc(&dA, bytesOf(a));
  cudaMalloc(&dB, bytesOf(b));
  cudaMalloc(&dSum, bytesOf(sum));
  cudaMemcpy(dA, a.data(), bytesOf(a), cudaMemcpyHostToDevice);
  cudaMemcpy(dB, b.data(), bytesOf(b), cudaMemcpyHostToDevice);

  const int threads = faultWanted() ? 2048 : threadsPerBlock;
  // The fault shows here.
  add<<<blocksFor(n), threads>>>(dA, dB, dSum, n);
  cudaMemcpy(sum.data(), dSum, bytesOf(sum), cudaMemcpyDeviceToHost);

  cudaFree(dA);
  cudaFree(dB);
  cudaFree(dSum);
  return verdict(sum, tabulate<float>(n, [](int i) { return 3 * i + 1; }));
}
