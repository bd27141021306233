// cuda-library-argument: cuSPARSE takes scalars as void *, and here it is told
// to read a double as a float. Every call is checked and succeeds, and the
// result is wrong. Which type was meant is the author's to say, so this is
// reported and not fixed.
//
// Fault: a `double` scalar for `CUDA_R_32F`
// Original: exit 2: wrong result

#include "../sample.h"
#include <cusparse.h>

#define CHECK_ANY(call)                                                        \
  do {                                                                         \
    if (const int code = (call)) {                                             \
      std::printf("%s:%d: status %d\n", __FILE__, __LINE__, code);             \
      std::exit(1);                                                            \
    }                                                                          \
  } while (0)

template <class T> static T *upload(const std::vector<T> &values) {
  T *copy = nullptr;
  CHECK_ANY(cudaMalloc(&copy, bytesOf(values)));
  CHECK_ANY(
      cudaMemcpy(copy, values.data(), bytesOf(values), cudaMemcpyHostToDevice));
  return copy;
}

int main() {
  const int n = 1000;
  const Tridiagonal<float> a(n);
  const std::vector<float> x(n, 1);
  std::vector<float> y(n);

  int *dRows = upload(a.rows), *dColumns = upload(a.columns);
  float *dValues = upload(a.values), *dX = upload(x), *dY = upload(y);

  cusparseHandle_t handle;
  cusparseSpMatDescr_t matrix;
  cusparseDnVecDescr_t input, output;
  CHECK_ANY(cusparseCreate(&handle));
  CHECK_ANY(cusparseCreateCsr(&matrix, n, n, a.values.size(), dRows, dColumns,
                              dValues, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
                              CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F));
  CHECK_ANY(cusparseCreateDnVec(&input, n, dX, CUDA_R_32F));
  CHECK_ANY(cusparseCreateDnVec(&output, n, dY, CUDA_R_32F));

  const auto plain = CUSPARSE_OPERATION_NON_TRANSPOSE;
  const auto algorithm = CUSPARSE_SPMV_ALG_DEFAULT;
  const float one = 1, zero = 0;
  size_t workBytes = 0;
  void *work = nullptr;
  CHECK_ANY(cusparseSpMV_bufferSize(handle, plain, &one, matrix, input, &zero,
                                    output, CUDA_R_32F, algorithm, &workBytes));
  CHECK_ANY(cudaMalloc(&work, workBytes));

  const double weight = 1;
  if (faultWanted())
    CHECK_ANY(cusparseSpMV(handle, plain, &weight, matrix, input, &zero, output,
                           CUDA_R_32F, algorithm, work));
  else
    CHECK_ANY(cusparseSpMV(handle, plain, &one, matrix, input, &zero, output,
                           CUDA_R_32F, algorithm, work));
  CHECK_ANY(cudaMemcpy(y.data(), dY, bytesOf(y), cudaMemcpyDeviceToHost));

  CHECK_ANY(cusparseDestroyDnVec(output));
  CHECK_ANY(cusparseDestroyDnVec(input));
  CHECK_ANY(cusparseDestroySpMat(matrix));
  CHECK_ANY(cusparseDestroy(handle));
  void *const buffers[] = {work, dY, dX, dValues, dColumns, dRows};
  for (void *buffer : buffers)
    CHECK_ANY(cudaFree(buffer));
  return verdict(y, a.times(x));
}
