// RUN: %findings --checks='-*,cuda-status-mismatch' -- | %expect

#include <cublas_v2.h>
#include <cuda_runtime_api.h>

#define MUST(call) do { cudaError_t e = call; if (e != cudaSuccess) return e; } while (0)

cudaError_t implicit(cublasHandle_t blas) {
  cudaError_t err = cublasDestroy(blas); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: a cuBLAS status is converted to a CUDA runtime status
  MUST(cublasDestroy(blas)); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: a cuBLAS status is converted
  MUST(cudaSetDevice(0));
  if (err == CUBLAS_STATUS_SUCCESS) // CHECK: :[[@LINE]]:{{[0-9]+}}: hygiene: a CUDA runtime status is compared with a cuBLAS status
    return cudaSuccess;
  return cublasDestroy(blas); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: a cuBLAS status is converted
}
