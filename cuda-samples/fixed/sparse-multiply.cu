// Multiplies a sparse matrix by a vector with cuSPARSE.
//
// Fault: a null `alpha`
// Original: exit 2: .*wrong result
// Fixed: exit 1: .*HERE .*cusparseSpMV.*CUSPARSE_STATUS_INVALID_VALUE

#include "../sample.h"
#include <cusparse.h>
#include "cuda_check.h"

template <class T> static T *upload(const std::vector<T> &values) {
  T *copy = nullptr;
  CUDA_CHECK(cudaMalloc(&copy, bytesOf(values)));
  CUDA_CHECK(cudaMemcpy(copy, values.data(), bytesOf(values), cudaMemcpyHostToDevice));
  return copy;
}

int main() {
  const int n = 5000;
  const Tridiagonal<float> a(n);
  const auto x = tabulate<float>(n, [](int i) { return i % 7 + 1; });
  std::vector<float> y(n);

  int *dRows = upload(a.rows), *dColumns = upload(a.columns);
  float *dValues = upload(a.values), *dX = upload(x), *dY = upload(y);

  cusparseHandle_t handle;
  cusparseSpMatDescr_t matrix;
  cusparseDnVecDescr_t input, output;
  CUSPARSE_CHECK(cusparseCreate(&handle));
  CUSPARSE_CHECK(cusparseCreateCsr(&matrix, n, n, a.values.size(), dRows, dColumns, dValues,
                                   CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
                                   CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F));
  CUSPARSE_CHECK(cusparseCreateDnVec(&input, n, dX, CUDA_R_32F));
  CUSPARSE_CHECK(cusparseCreateDnVec(&output, n, dY, CUDA_R_32F));

  const auto plain = CUSPARSE_OPERATION_NON_TRANSPOSE;
  const float one = 1, zero = 0;
  size_t workBytes = 0;
  void *work = nullptr;
  CUSPARSE_CHECK(cusparseSpMV_bufferSize(handle, plain, &one, matrix, input, &zero, output,
                                         CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, &workBytes));
  CUDA_CHECK(cudaMalloc(&work, workBytes));

  const float *alpha = faultWanted() ? nullptr : &one;
  // The fault shows here.
  CUSPARSE_CHECK(cusparseSpMV(handle, plain, alpha, matrix, input, &zero, output, CUDA_R_32F,
                              CUSPARSE_SPMV_ALG_DEFAULT, work));
  CUDA_CHECK(cudaMemcpy(y.data(), dY, bytesOf(y), cudaMemcpyDeviceToHost));

  CUSPARSE_CHECK(cusparseDestroyDnVec(output));
  CUSPARSE_CHECK(cusparseDestroyDnVec(input));
  CUSPARSE_CHECK(cusparseDestroySpMat(matrix));
  CUSPARSE_CHECK(cusparseDestroy(handle));
  void *const buffers[] = {work, dY, dX, dValues, dColumns, dRows};
  for (void *buffer : buffers)
    CUDA_CHECK(cudaFree(buffer));
  return verdict(y, a.times(x));
}
