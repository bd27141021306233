#include "solver.cuh"

int main() {
  float *data = 0;
  cudaMalloc(&data, 1024 * sizeof(float));
  clear(data, 1024);
  cudaDeviceSynchronize(); // NOLINT(cuda-unchecked-call)
  scale(data, 1024);
  if (cudaGetLastError() != cudaSuccess)
    return 1;
  shift(data, 1024);
  /* größe 🚀 */ cudaFree(data);
  return 0;
}
