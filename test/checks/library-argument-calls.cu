// An argument is followed from the callers, and two faults of a call are two
// findings.
//
// RUN: %findings --checks='-*,cuda-library-argument' -- | %expect

#include <cusparse.h>

static void multiply(cusparseHandle_t handle, const void *alpha, cusparseSpMatDescr_t a, cusparseDnVecDescr_t x, void *work) {
  const float zero = 0;
  cusparseSpMV(handle, CUSPARSE_OPERATION_NON_TRANSPOSE, alpha, a, x, &zero, x, CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, work); // CHECK: :[[@LINE]]:{{.*}} error: {{.*}} null 'alpha'
}
void callers(cusparseHandle_t handle, cusparseSpMatDescr_t a, cusparseDnVecDescr_t x, void *work) {
  const float one = 1;
  multiply(handle, &one, a, x, work);
  multiply(handle, nullptr, a, x, work); // CHECK: :[[@LINE]]:{{.*}} note: the argument gets there through this call
}

void twoFaults(cusparseHandle_t handle, cusparseSpMatDescr_t a, cusparseDnVecDescr_t x, void *work) {
  const double zero = 0;
  cusparseSpMV(handle, CUSPARSE_OPERATION_NON_TRANSPOSE, nullptr, a, x, &zero, x, CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, work);
  // CHECK: :[[@LINE-1]]:{{.*}} error: {{.*}} null 'alpha'
  // CHECK: :[[@LINE-2]]:{{.*}} error: {{.*}} pointer to 'double'
}

// The rest is quiet.

static void withDefault(cusparseHandle_t handle, const float *alpha, cusparseSpMatDescr_t a, cusparseDnVecDescr_t x, void *work) {
  const float one = 1;
  if (!alpha)
    alpha = &one;
  cusparseSpMV(handle, CUSPARSE_OPERATION_NON_TRANSPOSE, alpha, a, x, &one, x, CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, work);
}
void leavesItOut(cusparseHandle_t handle, cusparseSpMatDescr_t a, cusparseDnVecDescr_t x, void *work) {
  withDefault(handle, nullptr, a, x, work);
}
