// cuda-invalid-launch: the launch gives no size for the kernel's shared array.
// BY_HAND passes it, as the finding says.
//
// Sanitizer: memcheck
// Harm: Invalid __shared__ write|IllegalAddress

#include "../checked.h"

#ifdef BY_HAND
constexpr size_t sharedBytes = 1024 * sizeof(int);
#else
constexpr size_t sharedBytes = 0;
#endif

static __global__ void mirror(int *values) {
  extern __shared__ int tile[];
  tile[threadIdx.x] = threadIdx.x + 1;
  __syncthreads();
  values[threadIdx.x] = tile[1023 - threadIdx.x];
}

int main() {
  const int n = 1024;
  std::vector<int> result(n);
  int *values = nullptr;
  CHECK_GPU(cudaMalloc(&values, bytesOf(result)));

  mirror<<<1, n, sharedBytes>>>(values);
  CHECK_GPU(cudaGetLastError());
  CHECK_GPU(
      cudaMemcpy(result.data(), values, bytesOf(result), cudaMemcpyDefault));
  CHECK_GPU(cudaFree(values));
  return verdict(result, tabulate<int>(n, [](int i) { return n - i; }));
}
