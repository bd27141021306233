// Solves a sparse system Ax = b by conjugate gradients, with cuSPARSE, cuBLAS
// and a kernel of its own.
//
// Fault: a kernel writes out of bounds
// Original: exit 2: .*wrong result
// Fixed: exit 1: HERE .*cudaErrorIllegalAddress

#include "../sample.h"
#include <cublas_v2.h>
#include <cusparse.h>
#include "cuda_check.h"

// Turns the search direction p towards the residual r.
static __global__ void turn(double *p, const double *r, double beta, int n,
                            size_t stride) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    p[i * stride] = r[i] + beta * p[i * stride];
}

template <class T> static T *upload(const std::vector<T> &values) {
  T *copy = nullptr;
  CUDA_CHECK(cudaMalloc(&copy, bytesOf(values)));
  CUDA_CHECK(cudaMemcpy(copy, values.data(), bytesOf(values), cudaMemcpyHostToDevice));
  return copy;
}

int main() {
  const int n = 2000;
  const Tridiagonal<double> a(n);
  const auto solution = tabulate<double>(n, [](int i) { return i % 5 + 1; });
  const std::vector<double> b = a.times(solution), zeros(n);

  int *rows = upload(a.rows), *columns = upload(a.columns);
  double *values = upload(a.values), *x = upload(zeros), *r = upload(b);
  double *p = upload(b), *ap = upload(zeros);

  cublasHandle_t blas;
  cusparseHandle_t sparse;
  cusparseSpMatDescr_t matrix;
  cusparseDnVecDescr_t vectorP, vectorAp;
  CUBLAS_CHECK(cublasCreate(&blas));
  CUSPARSE_CHECK(cusparseCreate(&sparse));
  CUSPARSE_CHECK(cusparseCreateCsr(&matrix, n, n, a.values.size(), rows, columns, values,
                                   CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
                                   CUSPARSE_INDEX_BASE_ZERO, CUDA_R_64F));
  CUSPARSE_CHECK(cusparseCreateDnVec(&vectorP, n, p, CUDA_R_64F));
  CUSPARSE_CHECK(cusparseCreateDnVec(&vectorAp, n, ap, CUDA_R_64F));

  const auto plain = CUSPARSE_OPERATION_NON_TRANSPOSE;
  const double one = 1, zero = 0;
  size_t workBytes = 0;
  void *work = nullptr;
  CUSPARSE_CHECK(cusparseSpMV_bufferSize(sparse, plain, &one, matrix, vectorP, &zero, vectorAp,
                                         CUDA_R_64F, CUSPARSE_SPMV_ALG_DEFAULT, &workBytes));
  CUDA_CHECK(cudaMalloc(&work, workBytes));

  const size_t stride = faultWanted() ? size_t{1} << 30 : 1;
  double rr;
  CUBLAS_CHECK(cublasDdot(blas, n, r, 1, r, 1, &rr));
  for (int iteration = 0; iteration < 100 && rr > 1e-20; ++iteration) {
    double pAp = 0, nextRr = 0;
    CUSPARSE_CHECK(cusparseSpMV(sparse, plain, &one, matrix, vectorP, &zero, vectorAp,
                                CUDA_R_64F, CUSPARSE_SPMV_ALG_DEFAULT, work));
    CUBLAS_CHECK(cublasDdot(blas, n, p, 1, ap, 1, &pAp));
    const double forward = rr / pAp, back = -forward;
    CUBLAS_CHECK(cublasDaxpy(blas, n, &forward, p, 1, x, 1));
    CUBLAS_CHECK(cublasDaxpy(blas, n, &back, ap, 1, r, 1));
    CUBLAS_CHECK(cublasDdot(blas, n, r, 1, r, 1, &nextRr));
    turn<<<blocksFor(n), threadsPerBlock>>>(p, r, nextRr / rr, n, stride);
    CUDA_CHECK_LAUNCH();
    // The fault shows here.
    CUDA_CHECK(cudaDeviceSynchronize());
    rr = nextRr;
  }
  std::vector<double> result(n);
  CUDA_CHECK(cudaMemcpy(result.data(), x, bytesOf(result), cudaMemcpyDeviceToHost));

  CUSPARSE_CHECK(cusparseDestroyDnVec(vectorAp));
  CUSPARSE_CHECK(cusparseDestroyDnVec(vectorP));
  CUSPARSE_CHECK(cusparseDestroySpMat(matrix));
  CUSPARSE_CHECK(cusparseDestroy(sparse));
  CUBLAS_CHECK(cublasDestroy(blas));
  void *const buffers[] = {work, ap, p, r, x, values, columns, rows};
  for (void *buffer : buffers)
    CUDA_CHECK(cudaFree(buffer));
  return verdict(result, solution);
}
