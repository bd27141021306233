// cuda-faulty-check: every call is checked, but the macro makes the call a
// second time to get its message. The second cudaGetLastError() finds the error
// gone.
//
// Fault: a block of 2048 threads
// Original: exit 1: .*cudaSuccess
// Fixed: exit 1: HERE cudaErrorInvalid

#include "../sample.h"

#define CHECK_GPU(call)                                                        \
  do {                                                                         \
    const cudaError_t check_gpu_status = (call);                               \
    if ((check_gpu_status) != cudaSuccess) {                                               \
      std::printf("%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorName(check_gpu_status));  \
      std::exit(1);                                                            \
    }                                                                          \
  } while (0)

static __global__ void number(int *values, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    values[i] = i + 1;
}

int main() {
  const int n = 10000;
  std::vector<int> result(n);

  int *values = nullptr;
  CHECK_GPU(cudaMalloc(&values, bytesOf(result)));
  number<<<blocksFor(n), faultWanted() ? 2048 : threadsPerBlock>>>(values, n);
  // The fault shows here.
  CHECK_GPU(cudaGetLastError());
  CHECK_GPU(
      cudaMemcpy(result.data(), values, bytesOf(result), cudaMemcpyDefault));
  CHECK_GPU(cudaFree(values));
  return verdict(result, tabulate<int>(n, [](int i) { return i + 1; }));
}
