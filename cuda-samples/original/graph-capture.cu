// Captures one step of x = 2x + 1 as a graph and replays it. The checks that
// are added during the capture must not invalidate it.
//
// Fault: a grid that is rounded down to nothing
// Original: exit 2: wrong result
// Fixed: exit 1: HERE .*kernel launch failed.*an empty grid

#include "../sample.h"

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
  cudaMalloc(&x, bytesOf(result));
  cudaStreamCreate(&stream);
  cudaMemsetAsync(x, 0, bytesOf(result), stream);

  const int divisor = faultWanted() ? n : 1;
  cudaGraph_t graph = nullptr;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  multiply<<<blocksFor(n), threadsPerBlock, 0, stream>>>(x, 2, n);
  // The fault shows here.
  increment<<<blocksFor(n) / divisor, threadsPerBlock, 0, stream>>>(x, n);
  cudaStreamEndCapture(stream, &graph);

  cudaGraphExec_t step = nullptr;
  cudaGraphInstantiate(&step, graph);
  for (int i = 0; i < steps; ++i)
    cudaGraphLaunch(step, stream);
  cudaStreamSynchronize(stream);
  cudaMemcpy(result.data(), x, bytesOf(result), cudaMemcpyDeviceToHost);

  cudaGraphExecDestroy(step);
  cudaGraphDestroy(graph);
  cudaStreamDestroy(stream);
  cudaFree(x);
  return verdict(result, std::vector<int>(n, (1 << steps) - 1));
}
