// Solves a dense positive definite system with cuSOLVER.
//
// Fault: a negative number of right-hand sides
// Original: exit 2: .*wrong result
// Fixed: exit 1: .*HERE .*cusolverDnDpotrs.*CUSOLVER_STATUS_INVALID_VALUE

#include "../sample.h"
#include <cusolverDn.h>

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
  cudaMalloc(&dA, bytesOf(a));
  cudaMalloc(&dB, bytesOf(b));
  cudaMalloc(&info, sizeof *info);
  cudaMemcpy(dA, a.data(), bytesOf(a), cudaMemcpyHostToDevice);
  cudaMemcpy(dB, b.data(), bytesOf(b), cudaMemcpyHostToDevice);

  const auto lower = CUBLAS_FILL_MODE_LOWER;
  cusolverDnHandle_t handle;
  int workSize = 0;
  cusolverDnCreate(&handle);
  cusolverDnDpotrf_bufferSize(handle, lower, n, dA, n, &workSize);
  cudaMalloc(&work, workSize * sizeof *work);
  cusolverDnDpotrf(handle, lower, n, dA, n, work, workSize, info);

  const int rightHandSides = faultWanted() ? -1 : 1;
  // The fault shows here.
  cusolverDnDpotrs(handle, lower, n, rightHandSides, dA, n, dB, n, info);
  cudaMemcpy(x.data(), dB, bytesOf(x), cudaMemcpyDeviceToHost);

  cusolverDnDestroy(handle);
  cudaFree(work);
  cudaFree(info);
  cudaFree(dB);
  cudaFree(dA);
  return verdict(x, solution);
}
