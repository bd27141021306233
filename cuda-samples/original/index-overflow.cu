// cuda-index-overflow: the index wraps at 32 bits, so no thread comes to the end
// of the range.
//
// Sanitizer: memcheck
// Harm: wrong result

#include "../checked.h"

// Marks the last `n` of `count` positions.
static __global__ void markLast(int *values, int n, size_t count) {
  const size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count && i >= count - n)
    values[count - 1 - i] = 1;
}

int main() {
  const int n = 1000;
  const size_t count = (size_t{1} << 32) + n;
  std::vector<int> result(n);
  int *values = nullptr;
  CHECK_GPU(cudaMalloc(&values, bytesOf(result)));
  CHECK_GPU(cudaMemset(values, 0, bytesOf(result)));

  markLast<<<(count + 1023) / 1024, 1024>>>(values, n, count);
  CHECK_GPU(cudaGetLastError());
  CHECK_GPU(
      cudaMemcpy(result.data(), values, bytesOf(result), cudaMemcpyDefault));
  CHECK_GPU(cudaFree(values));
  return verdict(result, std::vector<int>(n, 1));
}
