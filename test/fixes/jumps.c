// RUN: %fix --checks='-*,cuda-unchecked-call' | FileCheck %s --match-full-lines --implicit-check-not=%any-finding
#include <cuda.h>
#include <cuda_runtime_api.h>
#include <stdlib.h>

#define OR_FAIL(call) do { err = (call); if (err != cudaSuccess) goto fail; } while (0)
#define DRIVER_OK(call) do { CUresult r = call; if (r == CUDA_SUCCESS) break; abort(); } while (0)

int setUp(void **d) {
  cudaError_t err;
  cudaSetDevice(0);
// CHECK: CUDA_CHECK(cudaSetDevice(0));
  OR_FAIL(cudaMalloc(d, 4));
  cudaMemset(*d, 0, 4);
// CHECK: OR_FAIL(cudaMemset(*d, 0, 4));
  cuCtxSynchronize();
// CHECK: DRIVER_OK(cuCtxSynchronize());
  return 0;
fail:
  cudaDeviceSynchronize();
// CHECK: CUDA_CHECK_WARN(cudaDeviceSynchronize());
  return -1;
}

#define QUIETLY(call) { cudaError_t r = (call); if (r != cudaSuccess) return r; }

int callerMayIgnore(void *d) {
  cudaMemset(d, 1, 4);
// CHECK: CUDA_CHECK(cudaMemset(d, 1, 4));
  return 0;
}

cudaError_t callerMustCheck(void *d) {
  cudaMemset(d, 2, 4);
// CHECK: QUIETLY(cudaMemset(d, 2, 4));
  return cudaSuccess;
}

void sharedExit(void **d) {
  if (cudaMalloc(d, 4) != cudaSuccess)
    goto out;
  cudaMemset(*d, 0, 4);
// CHECK: CUDA_CHECK(cudaMemset(*d, 0, 4));
out:
  cudaDeviceSynchronize();
// CHECK: CUDA_CHECK_WARN(cudaDeviceSynchronize());
}
