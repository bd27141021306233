// RUN: %findings --checks='-*,cuda-library-argument' -- | %expect
#include <cublas_v2.h>
#include <cusparse.h>
#include <vector>
#define UPLOAD(d, h, count) int *d; cudaMalloc(&d, count * sizeof(int)); cudaMemcpy(d, h, count * sizeof(int), cudaMemcpyHostToDevice)
#define CSR(m, n, nnz, base) cusparseCreateCsr(a, m, n, nnz, rows, columns, values, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_##base, CUDA_R_32F)
#define GIVEN cusparseSpMatDescr_t *a, float *values
__global__ void lower(int *x) { --x[threadIdx.x]; }

void constants(GIVEN) {
  int offsets[] = {1, 2, 3}, two = 2;
  const std::vector<int> indices = {1, 2};
  UPLOAD(rows, offsets, 3);
  UPLOAD(columns, indices.data(), 2);
  CSR(two, 2, 2, ONE);
  CSR(2, 2, 2, ZERO); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cusparseCreateCsr' is given a 'csrRowOffsets' that starts at 1, but the index base is 0
  CSR(two, 2, 1, ONE); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} ends after 2 non-zeros, but the matrix has 1
  CSR(2, 1, 2, ONE); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} 'csrColInd' that holds 2, which is out of range
}
void decreasing(GIVEN, int *columns) {
  static const int offsets[] = {0, 3, 2};
  UPLOAD(rows, offsets, 3);
  CSR(2, 2, 2, ZERO); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} decreases from 3 to 2
}
void convertedOnHost(GIVEN, int *columns) {
  int offsets[] = {1, 2, 3};
  for (int i = 0; i < 3; ++i) --offsets[i];
  UPLOAD(rows, offsets, 3);
  CSR(2, 2, 2, ZERO);
}
void convertedOnDevice(GIVEN, int *columns) {
  const int offsets[] = {1, 2, 3};
  UPLOAD(rows, offsets, 3);
  lower<<<1, 3>>>(rows);
  CSR(2, 2, 2, ZERO);
}

void tooFew(GIVEN, int m, int n, int *columns) {
  int *rows;
  cudaMalloc(&rows, m * sizeof(int));
  CSR(m, m, 1, ZERO); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cusparseCreateCsr' is given too small a 'csrRowOffsets'
  CSR(m - 1, m, 1, ZERO);
  CSR(n, m, 1, ZERO);
}

static void scale(cublasHandle_t blas, float *alpha, float *x) {
  cublasSscal(blas, 1, alpha, x, 1); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cublasSscal' is given device memory as 'alpha' while the handle is in host pointer mode
}
static void toDeviceMode(cublasHandle_t blas) { cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE); }
void scalars(cublasHandle_t given, float *x) {
  cublasHandle_t blas;
  float *alpha, *managed;
  cublasCreate(&blas);
  cudaMalloc(&alpha, 4);
  cudaMallocManaged(&managed, 4);
  scale(blas, alpha, x);
  cublasSscal(blas, 1, managed, x, 1);
  cublasSdot(blas, 1, x, 1, x, 1, alpha);
  cublasSscal(given, 1, alpha, x, 1);
  toDeviceMode(blas);
  cublasSscal(blas, 1, alpha, x, 1);
}
