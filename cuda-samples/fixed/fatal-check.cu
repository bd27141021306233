// cuda-fatal-check: a destructor uses a check that throws. When a buffer
// outlives the runtime, a correct program aborts on its way out.
//
// Fault: the buffer is cached until exit
// Original: exit 134: right result.*cudaErrorCudartUnloading
// Fixed: exit 0: right result

#include "../sample.h"
#include <memory>
#include <stdexcept>
#include "cuda_check.h"

#define CHECK_GPU(call)                                                        \
  do {                                                                         \
    const cudaError_t error = (call);                                          \
    if (error != cudaSuccess)                                                  \
      throw std::runtime_error(cudaGetErrorName(error));                       \
  } while (0)

namespace {

struct Buffer {
  int *values = nullptr;

  explicit Buffer(size_t bytes) { CHECK_GPU(cudaMalloc(&values, bytes)); }
  Buffer(const Buffer &) = delete;
  ~Buffer() { CUDA_CHECK_WARN(cudaFree(values)); }
};

std::unique_ptr<Buffer> cache;

__global__ void number(int *values, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    values[i] = i + 1;
}

} // namespace

int main() {
  const int n = 10000;
  std::vector<int> result(n);

  cache = std::make_unique<Buffer>(bytesOf(result));
  number<<<blocksFor(n), threadsPerBlock>>>(cache->values, n);
  CHECK_GPU(cudaGetLastError());
  CHECK_GPU(cudaMemcpy(result.data(), cache->values, bytesOf(result),
                       cudaMemcpyDefault));
  if (!faultWanted())
    cache.reset();
  return verdict(result, tabulate<int>(n, [](int i) { return i + 1; }));
}
