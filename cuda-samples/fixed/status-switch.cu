// Scales a vector with cuBLAS, and tries again while memory is short. The
// switch lists the statuses that its author expected; any other falls off the
// end of the function, which is undefined.
//
// Fault: a status that the switch does not list
// Original: exit (2|1[0-9]+):
// Fixed: exit 1: .*HERE .*CUBLAS_STATUS_NOT_INITIALIZED

#include "../sample.h"
#include <cublas_v2.h>
#include "cuda_check.h"

static bool shouldRetry(cublasStatus_t status) {
  // The fault shows here.
  switch (status) {
  case CUBLAS_STATUS_SUCCESS:
    return false;
  case CUBLAS_STATUS_ALLOC_FAILED:
    return true;
  default:
    CUBLAS_CHECK_FAIL(status);
  }
}

int main() {
  const int n = 1000;
  auto x = tabulate<float>(n, [](int i) { return i + 1; });

  float *dX = nullptr;
  cublasHandle_t handle;
  CUDA_CHECK(cudaMalloc(&dX, bytesOf(x)));
  CUDA_CHECK(cudaMemcpy(dX, x.data(), bytesOf(x), cudaMemcpyHostToDevice));
  CUBLAS_CHECK(cublasCreate(&handle));

  const float three = 3;
  const cublasHandle_t chosen = faultWanted() ? nullptr : handle;
  for (int attempt = 0; attempt < 3; ++attempt)
    if (!shouldRetry(cublasSscal(chosen, n, &three, dX, 1)))
      break;
  CUDA_CHECK(cudaMemcpy(x.data(), dX, bytesOf(x), cudaMemcpyDeviceToHost));

  CUBLAS_CHECK_WARN(cublasDestroy(handle));
  CUDA_CHECK_WARN(cudaFree(dX));
  return verdict(x, tabulate<float>(n, [](int i) { return 3 * (i + 1); }));
}
