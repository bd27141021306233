// cuda-unread-info: the matrix is indefinite, and every call succeeds. BY_HAND
// reads the verdict, as the finding says, and then solves in another way.
//
// Sanitizer: memcheck
// Harm: wrong result

#include "../checked.h"
#include <cusolverDn.h>

#define CHECK_SOLVER(call)                                                     \
  do {                                                                         \
    if ((call) != CUSOLVER_STATUS_SUCCESS)                                     \
      std::exit(1);                                                            \
  } while (0)

int main() {
  const int n = 2;
  const cublasFillMode_t lower = CUBLAS_FILL_MODE_LOWER;
  const std::vector<float> diagonal = {4, 0, 0, -4};
  std::vector<float> x = {8, 8};
  cusolverDnHandle_t solver;
  float *a = nullptr, *b = nullptr, *work = nullptr;
  int *info = nullptr, size = 0, failedAt = 0;
  CHECK_SOLVER(cusolverDnCreate(&solver));
  CHECK_GPU(cudaMalloc(&a, bytesOf(diagonal)));
  CHECK_GPU(cudaMalloc(&b, bytesOf(x)));
  CHECK_GPU(cudaMalloc(&info, sizeof *info));
  CHECK_GPU(
      cudaMemcpy(a, diagonal.data(), bytesOf(diagonal), cudaMemcpyDefault));
  CHECK_GPU(cudaMemcpy(b, x.data(), bytesOf(x), cudaMemcpyDefault));
  CHECK_SOLVER(cusolverDnSpotrf_bufferSize(solver, lower, n, a, n, &size));
  CHECK_GPU(cudaMalloc(&work, size * sizeof *work));

  CHECK_SOLVER(cusolverDnSpotrf(solver, lower, n, a, n, work, size, info));
#ifdef BY_HAND
  CHECK_GPU(cudaMemcpy(&failedAt, info, sizeof *info, cudaMemcpyDefault));
#endif
  if (failedAt == 0) {
    CHECK_SOLVER(cusolverDnSpotrs(solver, lower, n, 1, a, n, b, n, info));
    CHECK_GPU(cudaMemcpy(x.data(), b, bytesOf(x), cudaMemcpyDefault));
  } else {
    x = {x[0] / diagonal[0], x[1] / diagonal[3]};
  }

  CHECK_GPU(cudaFree(work));
  CHECK_GPU(cudaFree(info));
  CHECK_GPU(cudaFree(b));
  CHECK_GPU(cudaFree(a));
  CHECK_SOLVER(cusolverDnDestroy(solver));
  return verdict<float>(x, {2, -2});
}
