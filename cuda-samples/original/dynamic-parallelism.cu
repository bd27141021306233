// Fills a triangle: each thread launches a grid as long as its own row. The
// host never hears of a launch that fails on the device, and device code cannot
// exit, so this check reports and goes on.
//
// Fault: a child block of 2048 threads
// Original: exit 2: wrong result
// Fixed: exit 2: HERE .*kernel launch failed

#include "../sample.h"

static __global__ void fillRow(int *row, int value) { row[threadIdx.x] = value; }

static __global__ void fillTriangle(int *matrix, int n, bool oversized) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= n)
    return;
  const int length = oversized && row == 0 ? 2048 : row + 1;
  // The fault shows here.
  fillRow<<<1, length>>>(matrix + row * n, row + 1);
}

int main() {
  const int n = 32;
  std::vector<int> result(n * n);

  int *matrix = nullptr;
  cudaMalloc(&matrix, bytesOf(result));
  cudaMemset(matrix, 0, bytesOf(result));
  fillTriangle<<<blocksFor(n), threadsPerBlock>>>(matrix, n, faultWanted());
  cudaDeviceSynchronize();
  cudaMemcpy(result.data(), matrix, bytesOf(result), cudaMemcpyDeviceToHost);
  cudaFree(matrix);

  return verdict(result, tabulate<int>(n * n, [](int i) {
                   return i % n <= i / n ? i / n + 1 : 0;
                 }));
}
