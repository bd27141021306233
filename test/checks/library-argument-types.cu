// RUN: %exits 1 %cuda-tidy --checks='-*,cuda-library-argument' %s -- | grep -v '^ ' \
// RUN:   | FileCheck %s --implicit-check-not=warning:

#include <complex>
#include <cstdint>
#include <cublasLt.h>
#include <cublas_v2.h>
#include <cusolverDn.h>
#include <cusparse.h>
#include <typeinfo>

constexpr auto Base = CUSPARSE_INDEX_BASE_ZERO;
constexpr auto I32 = CUSPARSE_INDEX_32I, I64 = CUSPARSE_INDEX_64I;
constexpr auto N = CUBLAS_OP_N;
constexpr auto Algo = CUBLAS_GEMM_DEFAULT;

void values(cusparseDnVecDescr_t *x, float *f, __half *h, cuDoubleComplex *z, std::complex<float> *c, int *i) {
  cudaDataType type = CUDA_R_64F;
  void *erased = f;
  cusparseCreateDnVec(x, 4, erased, type); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cusparseCreateDnVec' is given a pointer to 'float' as 'values', but 'valueType' is CUDA_R_64F, so it misreads the memory; make the two agree [cuda-library-argument]
  // CHECK-NEXT: :[[@LINE-2]]:{{[0-9]+}}: note: this points to 'float'
  // CHECK-NEXT: :[[@LINE-4]]:{{[0-9]+}}: note: CUDA_R_64F is chosen here
  cusparseCreateDnVec(x, 4, static_cast<void *>(f + 1), CUDA_R_16F); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} 'float'
  cusparseCreateDnVec(x, 4, (void *)h, CUDA_R_16BF); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} '__half'
  cusparseCreateDnVec(x, 4, z, CUDA_C_32F); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} 'double2'
  cusparseCreateDnVec(x, 4, c, CUDA_C_64F); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} 'std::complex<float>'
  cusparseCreateDnVec(x, 4, i, CUDA_R_32F); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} 'int'

  cusparseCreateDnVec(x, 4, h, CUDA_R_16F);
  cusparseCreateDnVec(x, 4, z, CUDA_C_64F);
  cusparseCreateDnVec(x, 4, c, CUDA_C_32F);
  cusparseCreateDnVec(x, 4, f, CUDA_C_32F);
  cusparseCreateDnVec(x, 4, (double *)f, CUDA_R_64F);
  cusparseCreateDnVec(x, 4, (float *)nullptr, CUDA_R_64F);
}

struct Fixed { int raw; };
void storage(cusparseDnVecDescr_t *x, char *bytes, uint16_t *shorts, uint32_t *words, Fixed *own, bool wide, double *d) {
  cusparseCreateDnVec(x, 4, bytes, CUDA_R_64F);
  cusparseCreateDnVec(x, 4, shorts, CUDA_R_16F);
  cusparseCreateDnVec(x, 4, words, CUDA_R_8I);
  cusparseCreateDnVec(x, 4, words, CUDA_R_32I);
  cusparseCreateDnVec(x, 4, own, CUDA_R_32F);
  cudaDataType type = CUDA_R_32F;
  if (wide)
    type = CUDA_R_64F;
  cusparseCreateDnVec(x, 4, d, type);
}

void allocated(cusparseDnVecDescr_t *x) {
  int64_t *misdeclared;
  cudaMalloc(&misdeclared, 4 * sizeof(double));
  cusparseCreateDnVec(x, 4, misdeclared, CUDA_R_64F);
  float *floats;
  cudaMalloc(&floats, 4 * sizeof(float));
  cusparseCreateDnVec(x, 4, floats, CUDA_R_64F); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} 'float'
}

void indices(cusparseSpMatDescr_t *a, cusparseConstSpMatDescr_t *b, int *narrow, size_t *wide, float *f) {
  cusparseCreateCsr(a, 4, 4, 4, wide, narrow, f, I64, I32, Base, CUDA_R_32F);
  cusparseCreateConstCsc(b, 4, 4, 4, wide, narrow, f, I64, I64, Base, CUDA_R_32F); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} 'int' as 'cscRowInd', but 'cscRowIndType' is CUSPARSE_INDEX_64I
  cusparseCreateCoo(a, 4, 4, 4, narrow, wide, f, I32, Base, CUDA_R_32F); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} as 'cooColInd', but 'cooIdxType'
}

void gemm(cublasHandle_t blas, __half *h, int8_t *b, int *i, cuComplex *c, float **batch) {
  const float one = 1;
  const __half half = {};
  const int whole = 1;
  const cuComplex pair = {};
  const auto H = CUDA_R_16F, C = CUDA_C_32F, D = CUDA_R_64F;
  cublasGemmEx(blas, N, N, 1, 1, 1, &one, h, H, 1, h, H, 1, &one, h, H, 1, CUBLAS_COMPUTE_32F_FAST_16F, Algo);
  cublasGemmEx(blas, N, N, 1, 1, 1, &half, h, H, 1, h, H, 1, &half, h, H, 1, CUBLAS_COMPUTE_16F, Algo);
  cublasGemmEx(blas, N, N, 1, 1, 1, &pair, c, C, 1, c, C, 1, &pair, c, C, 1, CUBLAS_COMPUTE_32F, Algo);
  cublasGemmEx(blas, N, N, 1, 1, 1, &whole, b, CUDA_R_8I, 1, b, CUDA_R_8I, 1, &whole, i, CUDA_R_32I, 1, CUBLAS_COMPUTE_32I, Algo);

  cublasGemmEx(blas, N, N, 1, 1, 1, &one, h, H, 1, h, H, 1, &one, h, H, 1, CUBLAS_COMPUTE_16F, Algo); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} 'float' as 'alpha', but 'computeType' is CUBLAS_COMPUTE_16F
  cublasGemmEx(blas, N, N, 1, 1, 1, &half, h, H, 1, h, H, 1, &half, h, H, 1, CUDA_R_32F, Algo); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} '__half' as 'alpha'
  cublasScalEx(blas, 1, &one, C, c, C, 1, C); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} 'float' as 'alpha', but 'alphaType' is CUDA_C_32F
  const double big = 1;
  cublasGemmBatchedEx(blas, N, N, 1, 1, 1, &big, (void **)batch, D, 1, (void **)batch, D, 1, &big, (void **)batch, D, 1, 1, CUBLAS_COMPUTE_64F, Algo); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} 'float' as 'Aarray'
}

void solve(cusolverDnHandle_t h, double *a, float *b, int *info) {
  cusolverDnXpotrs(h, nullptr, CUBLAS_FILL_MODE_LOWER, 1, 1, CUDA_R_64F, a, 1, CUDA_R_64F, b, 1, info); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} 'float' as 'B', but 'dataTypeB'
}

void throughDescriptor(cublasLtHandle_t h, cublasLtMatrixLayout_t l, float *f, double *d) {
  cusparseDnVecDescr_t x;
  cusparseCreateDnVec(&x, 4, f, CUDA_R_32F);
  cusparseDnVecSetValues(x, f);
  cusparseDnVecSetValues(x, d); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} 'double' as 'values', but 'valueType' is CUDA_R_32F
  cublasLtMatmulDesc_t product;
  cublasLtMatmulDescCreate(&product, CUBLAS_COMPUTE_32F, CUDA_R_32F);
  cublasLtMatmul(h, product, d, f, l, f, l, d, f, l, f, l, nullptr, nullptr, 0, 0); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} 'double' as 'alpha', but 'scaleType'
}

void typeIsChanged(cublasLtHandle_t h, cublasLtMatrixLayout_t l, float *f) {
  cublasLtMatmulDesc_t product;
  cublasLtMatmulDescCreate(&product, CUBLAS_COMPUTE_32I, CUDA_R_32I);
  const cudaDataType scale = CUDA_R_32F;
  cublasLtMatmulDescSetAttribute(product, CUBLASLT_MATMUL_DESC_SCALE_TYPE, &scale, sizeof scale);
  cublasLtMatmul(h, product, f, f, l, f, l, f, f, l, f, l, nullptr, nullptr, 0, 0);
}

template <class T> void generic(cusparseDnVecDescr_t *x, T *p, bool wide) {
  cusparseCreateDnVec(x, 4, p, CUDA_R_32F); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} 'double' as 'values'
  cusparseCreateDnVec(x, 4, p, sizeof(T) == 4 ? CUDA_R_32F : CUDA_R_64F);
  if (sizeof(T) == 4)
    cusparseCreateDnVec(x, 4, p, CUDA_R_32F);
  if (typeid(T) == typeid(float))
    cusparseCreateDnVec(x, 4, p, CUDA_R_32F);
  if (wide)
    cusparseCreateDnVec(x, 4, p, CUDA_R_64F);
}
template void generic(cusparseDnVecDescr_t *, float *, bool);
template void generic(cusparseDnVecDescr_t *, double *, bool);
