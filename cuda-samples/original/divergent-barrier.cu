// cuda-divergent-barrier: only the threads that add wait for each other. BY_HAND
// moves the barrier out of the branch, as the finding's note says.
//
// Sanitizer: synccheck
// Harm: Barrier error|exit 124

#include "../checked.h"

static __global__ void total(int *values) {
  __shared__ int part[threadsPerBlock];
  part[threadIdx.x] = 1;
  __syncthreads();
  for (unsigned step = threadsPerBlock / 2; step > 0; step /= 2) {
    if (threadIdx.x < step) {
      part[threadIdx.x] += part[threadIdx.x + step];
#ifndef BY_HAND
      __syncthreads();
#endif
    }
#ifdef BY_HAND
    __syncthreads();
#endif
  }
  __syncthreads();
  values[threadIdx.x] = part[0];
}

int main() {
  const int n = threadsPerBlock;
  std::vector<int> result(n);
  int *values = nullptr;
  CHECK_GPU(cudaMalloc(&values, bytesOf(result)));

  total<<<1, n>>>(values);
  CHECK_GPU(cudaGetLastError());
  CHECK_GPU(
      cudaMemcpy(result.data(), values, bytesOf(result), cudaMemcpyDefault));
  CHECK_GPU(cudaFree(values));
  return verdict(result, std::vector<int>(n, n));
}
