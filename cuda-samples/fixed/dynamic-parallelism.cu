// Fills a triangle: each thread launches a grid as long as its own row. The
// host never hears of a launch that fails on the device, and device code cannot
// exit, so this check reports and goes on.
//
// Fault: a child block of 2048 threads
// Original: exit 2: wrong result
// Fixed: exit 2: HERE .*kernel launch failed

#include "../sample.h"
#include "cuda_check.h"

static __global__ void fillRow(int *row, int value) { row[threadIdx.x] = value; }

static __global__ void fillTriangle(int *matrix, int n, bool oversized) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= n)
    return;
  const int length = oversized && row == 0 ? 2048 : row + 1;
  // The fault shows here.
  fillRow<<<1, length>>>(matrix + row * n, row + 1);
  CUDA_CHECK_LAUNCH_DEVICE();
}

int main() {
  const int n = 32;
  std::vector<int> result(n * n);

  int *matrix = nullptr;
  CUDA_CHECK(cudaMalloc(&matrix, bytesOf(result)));
  CUDA_CHECK(cudaMemset(matrix, 0, bytesOf(result)));
  fillTriangle<<<blocksFor(n), threadsPerBlock>>>(matrix, n, faultWanted());
  CUDA_CHECK_LAUNCH();
  CUDA_CHECK(cudaDeviceSynchronize());
  CUDA_CHECK(cudaMemcpy(result.data(), matrix, bytesOf(result), cudaMemcpyDeviceToHost));
  CUDA_CHECK(cudaFree(matrix));

  return verdict(result, tabulate<int>(n * n, [](int i) {
                   return i % n <= i / n ? i / n + 1 : 0;
                 }));
}
