// cuda-handle-lifetime: an option configures the cuBLAS handle before it has
// been created. Every run without that option works. The right order is the
// author's to choose, so this is reported and not fixed.
//
// Fault: the option is on
// Original: exit 1: .*HERE status 1

#include "../sample.h"
#include <cublas_v2.h>

#define CHECK_ANY(call)                                                        \
  do {                                                                         \
    if (const int code = (call)) {                                             \
      std::printf("%s:%d: status %d\n", __FILE__, __LINE__, code);             \
      std::exit(1);                                                            \
    }                                                                          \
  } while (0)

int main() {
  const int n = 1000;
  const auto x = tabulate<float>(n, [](int i) { return i % 2 ? 3 : -3; });

  float *dX = nullptr;
  CHECK_ANY(cudaMalloc(&dX, bytesOf(x)));
  CHECK_ANY(cudaMemcpy(dX, x.data(), bytesOf(x), cudaMemcpyHostToDevice));

  const bool pedantic = faultWanted();
  cublasHandle_t handle = nullptr;
  // The fault shows here.
  if (pedantic)
    CHECK_ANY(cublasSetMathMode(handle, CUBLAS_PEDANTIC_MATH));
  CHECK_ANY(cublasCreate(&handle));

  float sum = 0;
  CHECK_ANY(cublasSasum(handle, n, dX, 1, &sum));
  CHECK_ANY(cublasDestroy(handle));
  CHECK_ANY(cudaFree(dX));
  return verdict<float>({sum}, {3 * n});
}
