// cuda-shared-race: each thread reads what a thread of another warp writes.
//
// Sanitizer: racecheck
// Harm: Race reported

#include "../checked.h"

static __global__ void mirror(int *values) {
  __shared__ int tile[1024];
  tile[threadIdx.x] = threadIdx.x + 1;
  __syncthreads();
  values[threadIdx.x] = tile[1023 - threadIdx.x];
}

int main() {
  const int n = 1024;
  std::vector<int> result(n);
  int *values = nullptr;
  CHECK_GPU(cudaMalloc(&values, bytesOf(result)));

  mirror<<<1, n>>>(values);
  CHECK_GPU(cudaGetLastError());
  CHECK_GPU(
      cudaMemcpy(result.data(), values, bytesOf(result), cudaMemcpyDefault));
  CHECK_GPU(cudaFree(values));
  return verdict(result, tabulate<int>(n, [](int i) { return n - i; }));
}
