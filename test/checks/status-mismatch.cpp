// RUN: %findings --checks='-*,cuda-status-mismatch' -- | %expect

#include <cublas_v2.h>
#include <cuda.h>
#include <cuda_runtime.h>
#include <cusparse.h>

#define RUNTIME_OK(call) ((int)(call) == cudaSuccess)
static const char *name(int code) { return cudaGetErrorName((cudaError_t)code); }
static bool failed(int code) { return code != 0; }

bool fires(cublasStatus_t blas, CUresult driver) {
  auto sparse = (cusparseStatus_t)blas; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: a cuBLAS status is cast to a cuSPARSE status, and CUBLAS_STATUS_INVALID_VALUE reads as CUSPARSE_STATUS_INTERNAL_ERROR
  const long number = driver;
  auto err = cudaError_t(number); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: a CUDA driver status is cast to a CUDA runtime status
  name(blas); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: a cuBLAS status is passed on as a CUDA runtime status
  switch (sparse) {
  case (int)CUBLAS_STATUS_ALLOC_FAILED: break; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: a cuSPARSE status is switched on as a cuBLAS status
  default: break;
  }
  return RUNTIME_OK(blas) && // CHECK: :[[@LINE]]:{{[0-9]+}}: error: a cuBLAS status is compared with a CUDA runtime status
         CUDA_SUCCESS == (int)err; // CHECK: :[[@LINE]]:{{[0-9]+}}: hygiene: a CUDA runtime status is compared with a CUDA driver status
}

cudaError_t quiet(cublasStatus_t blas, cudaError_t err, int stored) {
  static_assert((int)cudaSuccess == (int)CUDA_SUCCESS);
  int either = blas;
  either = err;
  if (either != cudaSuccess || failed(blas) || blas == 0 || !RUNTIME_OK(err) || !name(err))
    return (cudaError_t)stored;
  return blas == CUBLAS_STATUS_ALLOC_FAILED ? cudaErrorMemoryAllocation : cudaErrorUnknown;
}
