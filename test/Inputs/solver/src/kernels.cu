#include "solver.cuh"

__global__ void scaleKernel(float *data) { data[threadIdx.x] *= 2; }
__global__ void shiftKernel(float *data) { data[threadIdx.x] += 1; }

// Its only caller, in main.cu, checks the launch.
void scale(float *data, int size) {
  scaleKernel<<<size / BLOCK, BLOCK>>>(data);
}

void shift(float *data, int size) {
  shiftKernel<<<size / BLOCK, BLOCK>>>(data);
}
