// cuda_guards.h on a GPU: a product through the owning handles, and a matrix that
// cuSPARSE multiplies wrongly without a word.

#include "../fixits/cuda_guards.h"
#include "sample.h"

using cudatidy::guards::require;

template <class T> static T *share(const std::vector<T> &values) {
  T *copy = nullptr;
  require(cudaMallocManaged(&copy, bytesOf(values)), "cudaMallocManaged");
  std::copy(values.begin(), values.end(), copy);
  return copy;
}

int main() {
  const int n = 100;
  const float one = 1, zero = 0;
  const Tridiagonal<float> a(n);
  const std::vector<float> x = tabulate<float>(n, [](int i) { return i % 7; });
  float *const y = share(std::vector<float>(n));

  cudatidy::cublas_handle blas;
  cudatidy::cusolver_handle solver;
  cudatidy::cusparse_handle first;
  const cudatidy::cusparse_handle sparse = std::move(first);
  cudatidy::dense_vector in(cusparseCreateDnVec, n, share(x), CUDA_R_32F), out(cusparseCreateDnVec, n, y, CUDA_R_32F);
  for (const int added : {0, 1}) {
    // Both are said to count from zero.
    const auto shifted = [&](const std::vector<int> &indices) {
      return share(tabulate<int>(indices.size(), [&](int i) { return indices[i] + added; }));
    };
    cudatidy::sparse_matrix matrix(cusparseCreateCsr, n, n, a.values.size(), shifted(a.rows), shifted(a.columns), share(a.values),
                                   CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F);
    require(cusparseSpMV(sparse, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, matrix, in, &zero, out, CUDA_R_32F,
                         CUSPARSE_SPMV_ALG_DEFAULT, share(std::vector<char>(1 << 20))), "cusparseSpMV");
    require(cudaDeviceSynchronize(), "cudaDeviceSynchronize");
    verdict(std::vector<float>(y, y + n), a.times(x));
    try {
      CUSPARSE_CHECK_CSR(matrix);
    } catch (const cudatidy::guard_error &error) {
      std::puts(error.what());
    }
  }
}
