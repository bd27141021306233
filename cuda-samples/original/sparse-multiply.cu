// Multiplies a sparse matrix by a vector with cuSPARSE.
//
// Fault: a null `alpha`
// Original: exit 2: .*wrong result
// Fixed: exit 1: .*HERE .*cusparseSpMV.*CUSPARSE_STATUS_INVALID_VALUE

#include "../sample.h"
#include <cusparse.h>

template <class T> static T *upload(const std::vector<T> &values) {
  T *copy = nullptr;
  cudaMalloc(&copy, bytesOf(values));
  cudaMemcpy(copy, values.data(), bytesOf(values), cudaMemcpyHostToDevice);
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
  cusparseCreate(&handle);
  cusparseCreateCsr(&matrix, n, n, a.values.size(), dRows, dColumns, dValues,
                    CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
                    CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F);
  cusparseCreateDnVec(&input, n, dX, CUDA_R_32F);
  cusparseCreateDnVec(&output, n, dY, CUDA_R_32F);

  const auto plain = CUSPARSE_OPERATION_NON_TRANSPOSE;
  const float one = 1, zero = 0;
  size_t workBytes = 0;
  void *work = nullptr;
  cusparseSpMV_bufferSize(handle, plain, &one, matrix, input, &zero, output,
                          CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, &workBytes);
  cudaMalloc(&work, workBytes);

  const float *alpha = faultWanted() ? nullptr : &one;
  // The fault shows here.
  cusparseSpMV(handle, plain, alpha, matrix, input, &zero, output, CUDA_R_32F,
               CUSPARSE_SPMV_ALG_DEFAULT, work);
  cudaMemcpy(y.data(), dY, bytesOf(y), cudaMemcpyDeviceToHost);

  cusparseDestroyDnVec(output);
  cusparseDestroyDnVec(input);
  cusparseDestroySpMat(matrix);
  cusparseDestroy(handle);
  void *const buffers[] = {work, dY, dX, dValues, dColumns, dRows};
  for (void *buffer : buffers)
    cudaFree(buffer);
  return verdict(y, a.times(x));
}
