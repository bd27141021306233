// A two-stage pipeline: one stream fills a buffer, and an event tells a second
// stream when it may square the values.
//
// Fault: out of memory
// Original: exit 2: wrong result
// Fixed: exit 1: HERE .*cudaErrorMemoryAllocation

#include "../sample.h"
#include "cuda_check.h"

static __global__ void fill(int *values, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    values[i] = i + 1;
}

static __global__ void square(int *values, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    values[i] *= values[i];
}

int main() {
  const int n = 20000;
  std::vector<int> squares(n);

  int *values = nullptr;
  // The fault shows here.
  CUDA_CHECK(cudaMalloc(&values, faultWanted() ? petabyte : bytesOf(squares)));

  cudaStream_t producer = nullptr, consumer = nullptr;
  cudaEvent_t filled = nullptr;
  CUDA_CHECK(cudaStreamCreate(&producer));
  CUDA_CHECK(cudaStreamCreate(&consumer));
  CUDA_CHECK(cudaEventCreateWithFlags(&filled, cudaEventDisableTiming));

  fill<<<blocksFor(n), threadsPerBlock, 0, producer>>>(values, n);
  CUDA_CHECK_LAUNCH();
  CUDA_CHECK(cudaEventRecord(filled, producer));
  CUDA_CHECK(cudaStreamWaitEvent(consumer, filled));
  square<<<blocksFor(n), threadsPerBlock, 0, consumer>>>(values, n);
  CUDA_CHECK_LAUNCH();
  CUDA_CHECK(cudaMemcpyAsync(squares.data(), values, bytesOf(squares),
                             cudaMemcpyDeviceToHost, consumer));
  CUDA_CHECK(cudaStreamSynchronize(consumer));

  CUDA_CHECK(cudaEventDestroy(filled));
  CUDA_CHECK(cudaStreamDestroy(producer));
  CUDA_CHECK(cudaStreamDestroy(consumer));
  CUDA_CHECK(cudaFree(values));
  return verdict(squares,
                 tabulate<int>(n, [](int i) { return (i + 1) * (i + 1); }));
}
