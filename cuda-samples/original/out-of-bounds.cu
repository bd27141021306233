// cuda-out-of-bounds: the grid is rounded up, and the surplus threads write past
// the array.
//
// Sanitizer: memcheck
// Harm: Invalid __global__ write

#include "../checked.h"

static __global__ void number(int *values, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  values[i] = n - i;
}

int main() {
  const int n = 1000;
  std::vector<int> result(n);
  int *values = nullptr;
  CHECK_GPU(cudaMalloc(&values, bytesOf(result)));

  number<<<blocksFor(n), threadsPerBlock>>>(values, n);
  CHECK_GPU(cudaGetLastError());
  CHECK_GPU(
      cudaMemcpy(result.data(), values, bytesOf(result), cudaMemcpyDefault));
  CHECK_GPU(cudaFree(values));
  return verdict(result, tabulate<int>(n, [](int i) { return n - i; }));
}
