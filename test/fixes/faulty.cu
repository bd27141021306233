// RUN: %fix --unsafe-fixes | FileCheck %s --match-full-lines --strict-whitespace --implicit-check-not=%any-finding
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <cublas_v2.h>
#include <cuda.h>

#define TWICE(call) do { if ((call) != cudaSuccess) { puts(cudaGetErrorString(call)); exit(1); } } while (0)
// CHECK:#define TWICE(call) do { const cudaError_t twice_status = (call); if ({{\(?}}twice_status{{\)?}} != cudaSuccess) { puts(cudaGetErrorString(twice_status)); exit(1); } } while (0)
#define HIDES(call) do { cudaError_t err = call; if (err) exit(1); } while (0)
// CHECK-NEXT:#define HIDES(call) do { cudaError_t hides_err = call; if (hides_err) exit(1); } while (0)
#define OPEN(call) if ((call) != cudaSuccess) exit(1)
// CHECK-NEXT:#define OPEN(call) do { if ((call) != cudaSuccess) exit(1); } while (0)
#define OR_THROW(call) do { if ((call) != cudaSuccess) throw 1; } while (0)
#define ASSERT_BLAS(call) assert((call) == CUBLAS_STATUS_SUCCESS)
// CHECK:#define ASSERT_BLAS(call) CUBLAS_CHECK((call))
__global__ void step() {}

struct Owner { ~Owner() { OR_THROW(cudaFree(this)); } };
// CHECK:struct Owner { ~Owner() { CUDA_CHECK_WARN(cudaFree(this)); } };

int run(void *d, cudaError_t err) {
  TWICE(cudaMemset(d, 0, 4));
  HIDES(err);
  if (d) OPEN(cudaMemset(d, 0, 4)); else puts("none");
  assert(cudaMemset(d, 1, 4) == cudaSuccess && "cleared");
// CHECK:  {{[A-Z_]+}}(cudaMemset(d, 1, 4));
  ASSERT_BLAS(cublasSetStream(nullptr, nullptr));
  HIDES((cudaError_t)cublasSetStream(nullptr, nullptr));
// CHECK:  CUBLAS_CHECK(cublasSetStream(nullptr, nullptr));
  if (cudaMemset(d, 2, 4) != CUDA_SUCCESS) exit(1);
// CHECK-NEXT:  if (cudaMemset(d, 2, 4) != cudaSuccess) exit(1);
  int code;
  if ((code = cudaMemset(d, 3, 4) != cudaSuccess)) return code;
// CHECK:  if (((code = cudaMemset(d, 3, 4)) != cudaSuccess)) return code;
  if (cudaHostRegister(d, 4, 0) != cudaSuccess)
    puts("not pinned");
// CHECK-NEXT:  if (cudaHostRegister(d, 4, 0) != cudaSuccess) {
// CHECK-NEXT:    (void)cudaGetLastError();
// CHECK-NEXT:    puts("not pinned");
// CHECK-NEXT:  }
  step<<<1, 1>>>();
  if (cudaGetLastError() != cudaSuccess)
// CHECK:  if (cudaPeekAtLastError() != cudaSuccess)
    puts(cudaGetErrorString(cudaGetLastError()));
  return 0;
}
