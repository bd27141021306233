// Reverses a vector held in a RAII wrapper. The static instance is destroyed
// after the runtime has shut down, so its check must neither stop nor complain.
//
// Fault: out of memory
// Original: exit 2: wrong result
// Fixed: exit 1: HERE .*cudaErrorMemoryAllocation

#include "../sample.h"
#include "cuda_check.h"

namespace {

template <class T> class DeviceBuffer {
public:
  DeviceBuffer() = default;
  DeviceBuffer(const DeviceBuffer &) = delete;
  DeviceBuffer &operator=(const DeviceBuffer &) = delete;
  ~DeviceBuffer() { CUDA_CHECK_WARN(cudaFree(memory)); }

  void allocate(size_t bytes) {
    // The fault shows here.
    CUDA_CHECK(cudaMalloc(&memory, bytes));
  }

  void write(const std::vector<T> &values) {
    CUDA_CHECK(cudaMemcpy(memory, values.data(), bytesOf(values), cudaMemcpyHostToDevice));
  }

  std::vector<T> read(int n) const {
    std::vector<T> values(n);
    CUDA_CHECK(cudaMemcpy(values.data(), memory, bytesOf(values), cudaMemcpyDeviceToHost));
    return values;
  }

  T *data() { return memory; }

private:
  T *memory = nullptr;
};

DeviceBuffer<int> scratch;

__global__ void reverse(const int *from, int *to, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    to[n - 1 - i] = from[i];
}

} // namespace

int main() {
  const int n = 4000;
  const auto values = tabulate<int>(n, [](int i) { return i; });

  DeviceBuffer<int> input;
  input.allocate(bytesOf(values));
  input.write(values);
  scratch.allocate(faultWanted() ? petabyte : bytesOf(values));
  reverse<<<blocksFor(n), threadsPerBlock>>>(input.data(), scratch.data(), n);
  CUDA_CHECK_LAUNCH();

  return verdict(scratch.read(n),
                 tabulate<int>(n, [](int i) { return n - 1 - i; }));
}
