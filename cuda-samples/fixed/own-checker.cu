// A histogram, in a project that has a checking macro and sometimes forgets it.
// The fixes use that macro.
//
// Fault: a copy that is larger than its buffer
// Original: exit 2: wrong result
// Fixed: exit 1: HERE cudaErrorInvalidValue

#include "../sample.h"

#define CHECK_GPU(call)                                                        \
  do {                                                                         \
    const cudaError_t error = (call);                                          \
    if (error != cudaSuccess) {                                                \
      std::printf("%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorName(error)); \
      std::exit(1);                                                            \
    }                                                                          \
  } while (0)

static __global__ void count(const int *keys, int *bins, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    atomicAdd(&bins[keys[i] & 15], 1);
}

int main() {
  const int n = 16000;
  const auto keys = tabulate<int>(n, [](int i) { return i; });
  std::vector<int> bins(16);

  int *dKeys = nullptr, *dBins = nullptr;
  CHECK_GPU(cudaMalloc(&dKeys, faultWanted() ? n : bytesOf(keys)));
  CHECK_GPU(cudaMalloc(&dBins, bytesOf(bins)));

  cudaError_t status;
  // The fault shows here.
  status = cudaMemcpy(dKeys, keys.data(), bytesOf(keys), cudaMemcpyDefault);
  CHECK_GPU(status);
  status = cudaMemset(dBins, 0, bytesOf(bins));
  CHECK_GPU(status);

  count<<<blocksFor(n), threadsPerBlock>>>(dKeys, dBins, n);
  CHECK_GPU(cudaGetLastError());
  CHECK_GPU(cudaMemcpy(bins.data(), dBins, bytesOf(bins), cudaMemcpyDeviceToHost));

  CHECK_GPU(cudaFree(dKeys));
  CHECK_GPU(cudaFree(dBins));
  return verdict(bins, std::vector<int>(16, n / 16));
}
