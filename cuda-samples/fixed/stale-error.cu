// cuda-stale-error: the program asks for a roomy buffer and falls back to a
// tight one. The failure that it handled stays pending, and a good launch takes
// the blame.
//
// Fault: no memory for the roomy buffer
// Original: exit 1: .*cudaErrorMemoryAllocation
// Fixed: exit 0: right result

#include "../checked.h"

static __global__ void number(int *values, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    values[i] = i + 1;
}

int main() {
  const int n = 10000;
  std::vector<int> result(n);

  int *values = nullptr;
  const size_t roomy = faultWanted() ? petabyte : 4 * bytesOf(result);
  if (cudaMalloc(&values, roomy) != cudaSuccess) {
    (void)cudaGetLastError();
    CHECK_GPU(cudaMalloc(&values, bytesOf(result)));
  }

  number<<<blocksFor(n), threadsPerBlock>>>(values, n);
  CHECK_GPU(cudaGetLastError());
  CHECK_GPU(
      cudaMemcpy(result.data(), values, bytesOf(result), cudaMemcpyDefault));
  CHECK_GPU(cudaFree(values));
  return verdict(result, tabulate<int>(n, [](int i) { return i + 1; }));
}
