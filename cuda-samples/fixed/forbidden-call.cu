// cuda-forbidden-call: a host callback fetches the result when the kernel is
// done. The runtime refuses calls from there, and the stream reports nothing.
// The cure is a change of design, so this is reported and not fixed.
//
// Fault: the copy is made from a host callback
// Original: exit 2: .*cudaErrorNotPermitted.*wrong result

#include "../checked.h"

static __global__ void number(int *values, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    values[i] = i + 1;
}

namespace {
struct Job {
  int *values;
  std::vector<int> result;
};
} // namespace

static void CUDART_CB fetch(void *data) {
  Job &job = *static_cast<Job *>(data);
  const cudaError_t copied = cudaMemcpyAsync(
      job.result.data(), job.values, bytesOf(job.result), cudaMemcpyDefault);
  if (copied != cudaSuccess)
    std::printf("callback: %s\n", cudaGetErrorName(copied));
}

int main() {
  const int n = 10000;
  Job job{nullptr, std::vector<int>(n)};

  CHECK_GPU(cudaMalloc(&job.values, bytesOf(job.result)));
  number<<<blocksFor(n), threadsPerBlock>>>(job.values, n);
  CHECK_GPU(cudaGetLastError());
  if (faultWanted())
    CHECK_GPU(cudaLaunchHostFunc(cudaStreamLegacy, fetch, &job));
  else
    CHECK_GPU(cudaMemcpyAsync(job.result.data(), job.values,
                              bytesOf(job.result), cudaMemcpyDefault));
  CHECK_GPU(cudaDeviceSynchronize());
  CHECK_GPU(cudaFree(job.values));
  return verdict(job.result, tabulate<int>(n, [](int i) { return i + 1; }));
}
