// Captures one step of x = 2x + 1 as a graph and replays it. The checks that
// are added during the capture must not invalidate it.
//
// Fault: a grid that is rounded down to nothing
// Original: exit 2: wrong result
// Fixed: exit 1: HERE .*kernel launch failed.*an empty grid

#include "../sample.h"
#include "cuda_check.h"

static __global__ void multiply(int *x, int factor, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    x[i] *= factor;
}

static __global__ void increment(int *x, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    ++x[i];
}

int main() {
  const int n = 1000, steps = 10;
  std::vector<int> result(n);

  int *x = nullptr;
  cudaStream_t stream = nullptr;
  CUDA_CHECK(cudaMalloc(&x, bytesOf(result)));
  CUDA_CHECK(cudaStreamCreate(&stream));
  CUDA_CHECK(cudaMemsetAsync(x, 0, bytesOf(result), stream));

  const int divisor = faultWanted() ? n : 1;
  cudaGraph_t graph = nullptr;
  CUDA_CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  multiply<<<blocksFor(n), threadsPerBlock, 0, stream>>>(x, 2, n);
  CUDA_CHECK_LAUNCH();
  // The fault shows here.
  increment<<<blocksFor(n) / divisor, threadsPerBlock, 0, stream>>>(x, n);
  CUDA_CHECK_LAUNCH();
  CUDA_CHECK(cudaStreamEndCapture(stream, &graph));

  cudaGraphExec_t step = nullptr;
  CUDA_CHECK(cudaGraphInstantiate(&step, graph));
  for (int i = 0; i < steps; ++i)
    CUDA_CHECK(cudaGraphLaunch(step, stream));
  CUDA_CHECK(cudaStreamSynchronize(stream));
  CUDA_CHECK(cudaMemcpy(result.data(), x, bytesOf(result), cudaMemcpyDeviceToHost));

  CUDA_CHECK(cudaGraphExecDestroy(step));
  CUDA_CHECK(cudaGraphDestroy(graph));
  CUDA_CHECK(cudaStreamDestroy(stream));
  CUDA_CHECK(cudaFree(x));
  return verdict(result, std::vector<int>(n, (1 << steps) - 1));
}
