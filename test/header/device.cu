// The _DEVICE forms build in device and host-device code, with and without
// relocatable device code, and on the host they report like _WARN.
//
// DEFINE: %{nvcc} = %nvcc -Werror all-warnings -I %root/fixits
// RUN: %{nvcc} -rdc=true -DRDC %s -o %t -lcudadevrt
// RUN: %{nvcc} -Xcompiler -fno-exceptions %s -o %t
// RUN: %t 2>&1 | FileCheck %s --implicit-check-not=failed

#include "cuda_check.h"

__host__ __device__ cudaError_t validate(int n) {
  return n < 0 ? cudaErrorInvalidValue : cudaSuccess;
}

__host__ __device__ void anywhere(int n) {
  // CHECK: device.cu:[[#@LINE+1]]: CUDA runtime: validate(n) failed with cudaErrorInvalidValue (1){{$}}
  CUDA_CHECK_DEVICE(validate(n));
  CUDA_CHECK_DEVICE(cudaErrorCudartUnloading);
}

__global__ void child(int n) { anywhere(n); }

#ifdef RDC
__host__ __device__ void launchAnywhere(int n) {
  child<<<1, 1>>>(n);
  CUDA_CHECK_LAUNCH_DEVICE();
}

__global__ void parent(void **memory, int n) {
  if (n)
    CUDA_CHECK_DEVICE(cudaMalloc(memory, n));
  else
    launchAnywhere(n);
}
#endif

int main() {
  anywhere(1);
  anywhere(-1);
  // CHECK: went on
  fputs("went on\n", stderr);
}
