// cuda-memory-misuse: the result is copied in the wrong direction, and pinned
// memory is released as device memory.
//
// Sanitizer: memcheck
// Harm: cudaErrorInvalidValue

#include "../checked.h"

static __global__ void count(int *values) { values[threadIdx.x] += threadIdx.x; }

int main() {
  const int n = threadsPerBlock;
  std::vector<int> result(n);
  int *ones = nullptr, *values = nullptr;
  CHECK_GPU(cudaMallocHost(&ones, bytesOf(result)));
  CHECK_GPU(cudaMalloc(&values, bytesOf(result)));
  for (int i = 0; i < n; ++i)
    ones[i] = 1;
  CHECK_GPU(cudaMemcpy(values, ones, bytesOf(result), cudaMemcpyHostToDevice));

  count<<<1, n>>>(values);
  CHECK_GPU(cudaGetLastError());
  CHECK_GPU(cudaMemcpy(result.data(), values, bytesOf(result),
                       cudaMemcpyHostToDevice));
  CHECK_GPU(cudaFree(values));
  CHECK_GPU(cudaFree(ones));
  return verdict(result, tabulate<int>(n, [](int i) { return i + 1; }));
}
