// RUN: %exits 1 %cuda-tidy --checks='-*,cuda-library-argument' %s -- | grep -v '^ ' \
// RUN:   | FileCheck %s --implicit-check-not=warning:

#include <cublasLt.h>
#include <cublas_v2.h>
#include <cusolverDn.h>
#include <cusparse.h>

constexpr auto N = CUSPARSE_OPERATION_NON_TRANSPOSE;
constexpr auto Alg = CUSPARSE_SPMV_ALG_DEFAULT;
const float one = 1;

void scalars(cublasHandle_t blas, float *x, bool scale) {
  cublasSscal(blas, 4, nullptr, x, 1); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cublasSscal' is given a null 'alpha', so the call fails or crashes; pass the address of a value [cuda-library-argument]
  const float *beta = NULL;
  cublasSgemv(blas, CUBLAS_OP_N, 1, 1, &one, x, 1, x, 1, beta, x, 1); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} a null 'beta'
  // CHECK-NEXT: :[[@LINE-2]]:{{[0-9]+}}: note: 'beta' is set to null here
  cublasSnrm2(blas, 4, x, 1, 0); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} a null 'result'

  if (beta)
    cublasSscal(blas, 4, beta, x, 1);
  const float *alpha = nullptr;
  if (scale)
    alpha = &one;
  if (scale)
    cublasSscal(blas, 4, alpha, x, 1);
  float *onDevice = nullptr;
  cudaMalloc((void **)&onDevice, 4);
  cublasSscal(blas, 4, onDevice, x, 1);
}

void queried(cusparseHandle_t h, cusparseSpMatDescr_t a, cusparseSpMatDescr_t b, cusparseDnVecDescr_t x) {
  size_t bytes = 0;
  void *work = nullptr;
  cusparseSpMV_bufferSize(h, N, nullptr, a, x, nullptr, x, CUDA_R_32F, Alg, &bytes);
  cusparseSpMV(h, N, &one, a, x, &one, x, CUDA_R_32F, Alg, work);
  if (bytes == 0) {
    cusparseSpMV(h, N, &one, a, x, &one, x, CUDA_R_32F, Alg, work);
    return;
  }
  cusparseSpMV(h, N, &one, a, x, &one, x, CUDA_R_32F, Alg, work); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cusparseSpMV' is given a null 'externalBuffer' although the workspace's size is not zero
  // CHECK-NEXT: :[[@LINE-7]]:{{[0-9]+}}: note: the size is stored in 'bytes' here
  // CHECK-NEXT: :[[@LINE-6]]:{{[0-9]+}}: note: this test shows that the size is not zero
  // CHECK-NEXT: :[[@LINE-10]]:{{[0-9]+}}: note: 'work' is set to null here

  // The size is that of another product, and then of nothing.
  cusparseSpMV(h, N, &one, b, x, &one, x, CUDA_R_32F, Alg, work);
  bytes = 64;
  cusparseSpMV(h, N, &one, a, x, &one, x, CUDA_R_32F, Alg, work);
}

void allocatedIfNeeded(cusparseHandle_t h, cusparseSpMatDescr_t a, cusparseDnVecDescr_t x) {
  size_t bytes;
  void *work = nullptr;
  cusparseSpMV_bufferSize(h, N, &one, a, x, &one, x, CUDA_R_32F, Alg, &bytes);
  if (bytes > 0)
    cudaMalloc(&work, bytes);
  if (bytes > 0)
    cusparseSpMV(h, N, &one, a, x, &one, x, CUDA_R_32F, Alg, work);
}

void sizeIsAnArgument(cusolverDnHandle_t h, float *a, int *info, int lwork) {
  const auto lower = CUBLAS_FILL_MODE_LOWER;
  cusolverDnSpotrf(h, lower, 4, a, 4, nullptr, 16, info); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} a null 'Workspace'
  // CHECK-NEXT: :[[@LINE-1]]:{{[0-9]+}}: note: 'Lwork' is 16
  if (0 < lwork)
    cusolverDnSpotrf(h, lower, 4, a, 4, nullptr, lwork, info); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} a null 'Workspace'
  cusolverDnXpotrf(h, nullptr, lower, 4, CUDA_R_32F, a, 4, CUDA_R_32F, a, 64, nullptr, 8, info); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} a null 'bufferOnHost'

  cusolverDnXpotrf(h, nullptr, lower, 4, CUDA_R_32F, a, 4, CUDA_R_32F, a, 64, nullptr, 0, info);
  cusolverDnSpotrf(h, lower, 4, a, 4, nullptr, lwork, info);
  if (lwork < 8)
    cusolverDnSpotrf(h, lower, 4, a, 4, nullptr, lwork, info);
}

void light(cublasLtHandle_t h, cublasLtMatmulDesc_t d, cublasLtMatrixLayout_t l, float *a) {
  size_t bytes = 1 << 20;
  cublasLtMatmul(h, d, &one, a, l, a, l, &one, a, l, a, l, nullptr, nullptr, bytes, 0); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} a null 'workspace'
  cublasLtMatmul(h, d, &one, a, l, a, l, nullptr, a, l, a, l, nullptr, nullptr, 0, 0);
}
