// Sums the rows of a matrix with cuBLAS, in a project whose only macro is for
// cuSPARSE. A cast makes the status fit, and changes its meaning.
//
// Fault: a leading dimension that is too small
// Original: exit 1: .*CUSPARSE_STATUS_INTERNAL_ERROR
// Fixed: exit 1: .*HERE .*CUBLAS_STATUS_INVALID_VALUE

#include "../sample.h"
#include <cublas_v2.h>
#include <cusparse.h>
#include "cuda_check.h"

#define CHECK_SPARSE(call)                                                     \
  do {                                                                         \
    const cusparseStatus_t status = (call);                                    \
    if (status != CUSPARSE_STATUS_SUCCESS) {                                   \
      std::printf("%s:%d: %s\n", __FILE__, __LINE__,                           \
                  cusparseGetErrorName(status));                               \
      std::exit(1);                                                            \
    }                                                                          \
  } while (0)

int main() {
  const int n = 100;
  const auto a = tabulate<float>(n * n, [](int i) { return i % n + 1; });
  const std::vector<float> ones(n, 1);
  std::vector<float> sums(n);

  float *dA = nullptr, *dOnes = nullptr, *dSums = nullptr;
  CUDA_CHECK(cudaMalloc(&dA, bytesOf(a)));
  CUDA_CHECK(cudaMalloc(&dOnes, bytesOf(ones)));
  CUDA_CHECK(cudaMalloc(&dSums, bytesOf(sums)));
  CUDA_CHECK(cudaMemcpy(dA, a.data(), bytesOf(a), cudaMemcpyHostToDevice));
  CUDA_CHECK(cudaMemcpy(dOnes, ones.data(), bytesOf(ones), cudaMemcpyHostToDevice));

  cublasHandle_t handle;
  const cublasStatus_t created = cublasCreate(&handle);
  if (created != CUBLAS_STATUS_SUCCESS) {
    std::puts("cuBLAS is not available");
    return 1;
  }

  const float one = 1, zero = 0;
  const int lda = faultWanted() ? n - 1 : n;
  // The fault shows here.
  CUBLAS_CHECK(cublasSgemv(handle, CUBLAS_OP_N, n, n, &one, dA,
                           lda, dOnes, 1, &zero, dSums, 1));
  CUDA_CHECK(cudaMemcpy(sums.data(), dSums, bytesOf(sums), cudaMemcpyDeviceToHost));

  CUBLAS_CHECK(cublasDestroy(handle));
  CUDA_CHECK(cudaFree(dA));
  CUDA_CHECK(cudaFree(dOnes));
  CUDA_CHECK(cudaFree(dSums));
  return verdict(sums, tabulate<float>(n, [](int i) { return n * (i + 1); }));
}
