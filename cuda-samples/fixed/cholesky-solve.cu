// Solves a dense positive definite system with cuSOLVER.
//
// Fault: a negative number of right-hand sides
// Original: exit 2: .*wrong result
// Fixed: exit 1: .*HERE .*cusolverDnDpotrs.*CUSOLVER_STATUS_INVALID_VALUE

#include "../sample.h"
#include <cusolverDn.h>
#include "cuda_check.h"

int main() {
  const int n = 64;
  const auto a = tabulate<double>(n * n, [](int i) {
    const int distance = std::abs(i / n - i % n);
    return distance == 0 ? n : 1.0 / distance;
  });
  const auto solution = tabulate<double>(n, [](int i) { return i + 1; });
  std::vector<double> b(n), x(n);
  for (int i = 0; i < n * n; ++i)
    b[i % n] += a[i] * solution[i / n];

  double *dA = nullptr, *dB = nullptr, *work = nullptr;
  int *info = nullptr;
  CUDA_CHECK(cudaMalloc(&dA, bytesOf(a)));
  CUDA_CHECK(cudaMalloc(&dB, bytesOf(b)));
  CUDA_CHECK(cudaMalloc(&info, sizeof *info));
  CUDA_CHECK(cudaMemcpy(dA, a.data(), bytesOf(a), cudaMemcpyHostToDevice));
  CUDA_CHECK(cudaMemcpy(dB, b.data(), bytesOf(b), cudaMemcpyHostToDevice));

  const auto lower = CUBLAS_FILL_MODE_LOWER;
  cusolverDnHandle_t handle;
  int workSize = 0;
  CUSOLVER_CHECK(cusolverDnCreate(&handle));
  CUSOLVER_CHECK(cusolverDnDpotrf_bufferSize(handle, lower, n, dA, n, &workSize));
  CUDA_CHECK(cudaMalloc(&work, workSize * sizeof *work));
  CUSOLVER_CHECK(cusolverDnDpotrf(handle, lower, n, dA, n, work, workSize, info));

  const int rightHandSides = faultWanted() ? -1 : 1;
  // The fault shows here.
  CUSOLVER_CHECK(cusolverDnDpotrs(handle, lower, n, rightHandSides, dA, n, dB, n, info));
  CUDA_CHECK(cudaMemcpy(x.data(), dB, bytesOf(x), cudaMemcpyDeviceToHost));

  CUSOLVER_CHECK(cusolverDnDestroy(handle));
  CUDA_CHECK(cudaFree(work));
  CUDA_CHECK(cudaFree(info));
  CUDA_CHECK(cudaFree(dB));
  CUDA_CHECK(cudaFree(dA));
  return verdict(x, solution);
}
