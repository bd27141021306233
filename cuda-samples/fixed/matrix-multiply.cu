// Multiplies two dense matrices with cuBLAS.
//
// Fault: a leading dimension that is too small
// Original: exit 2: .*wrong result
// Fixed: exit 1: .*HERE .*cublasSgemm.*CUBLAS_STATUS_INVALID_VALUE

#include "../sample.h"
#include <cublas_v2.h>
#include "cuda_check.h"

int main() {
  const int m = 96, k = 64, n = 32;
  const auto a = tabulate<float>(m * k, [](int i) { return i % 5 + 1; });
  const auto b = tabulate<float>(k * n, [](int i) { return i % 3 + 1; });
  std::vector<float> c(m * n), expected(m * n);
  for (int column = 0; column < n; ++column)
    for (int i = 0; i < k; ++i)
      for (int row = 0; row < m; ++row)
        expected[column * m + row] += a[i * m + row] * b[column * k + i];

  float *dA = nullptr, *dB = nullptr, *dC = nullptr;
  CUDA_CHECK(cudaMalloc(&dA, bytesOf(a)));
  CUDA_CHECK(cudaMalloc(&dB, bytesOf(b)));
  CUDA_CHECK(cudaMalloc(&dC, bytesOf(c)));
  CUBLAS_CHECK(cublasSetMatrix(m, k, sizeof(float), a.data(), m, dA, m));
  CUBLAS_CHECK(cublasSetMatrix(k, n, sizeof(float), b.data(), k, dB, k));

  cublasHandle_t handle;
  CUBLAS_CHECK(cublasCreate(&handle));
  const float one = 1, zero = 0;
  const int lda = faultWanted() ? k : m; // As if A were stored by rows.
  // The fault shows here.
  CUBLAS_CHECK(cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one, dA, lda, dB, k,
                           &zero, dC, m));
  CUBLAS_CHECK(cublasGetMatrix(m, n, sizeof(float), dC, m, c.data(), m));

  CUBLAS_CHECK(cublasDestroy(handle));
  CUDA_CHECK(cudaFree(dA));
  CUDA_CHECK(cudaFree(dB));
  CUDA_CHECK(cudaFree(dC));
  return verdict(c, expected);
}
