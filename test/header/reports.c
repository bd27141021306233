// The text of reports, in C and C++.
//
// DEFINE: %{build} = -I %root/fixits -isystem %cuda-path/include %s -x none stand-ins.o -o reports
// DEFINE: %{check} = ./reports 2>&1 | FileCheck %s --implicit-check-not=failed --match-full-lines
// RUN: mkdir %t && cd %t
// RUN: gcc -isystem %cuda-path/include -c %S/Inputs/stand-ins.c
// RUN: gcc %{build} && %{check} -DCAUSE=
// RUN: clang++ -x c++ %{build} && %{check} -DCAUSE=
// RUN: gcc -DCUDATIDY_PEEK_RUNTIME %{build} && %{check} "-DCAUSE=; the runtime's last error is <illegal address>"

#include "Inputs/libraries.h"
#include "cuda_check.h"

extern cudaError_t pending;

#define renamed renamed_v2
static cublasStatus_t renamed(const char *text) { return CUBLAS_STATUS_INVALID_VALUE; }

int main(void) {
  // CHECK: {{.*}}reports.c:[[#@LINE+1]]: CUDA runtime: cudaErrorMemoryAllocation failed with <runtime name> (2): <runtime text>
  CUDA_CHECK_WARN(cudaErrorMemoryAllocation);

  pending = cudaErrorInvalidValue;
  // CHECK: {{.*}}reports.c:[[#@LINE+1]]: CUDA runtime: kernel launch failed with <runtime name> (1); usual causes: an empty grid, {{.*}}
  CUDA_CHECK_LAUNCH_WARN();

  // Nothing is said while the program shuts down.
  CUDA_CHECK_WARN(cudaErrorCudartUnloading);
  CU_CHECK_WARN(CUDA_ERROR_DEINITIALIZED);

  // CHECK: {{.*}}: CUDA driver: CUDA_ERROR_OUT_OF_MEMORY failed with <driver name> (2)
  CU_CHECK_WARN(CUDA_ERROR_OUT_OF_MEMORY);

  // The call stands as it was written, and is never taken for a format.
  // CHECK: {{.*}}reports.c:[[#@LINE+1]]: cuBLAS: renamed("%s%n") failed with CUBLAS_STATUS_INVALID_VALUE (7)
  CUBLAS_CHECK_WARN(renamed("%s%n"));

  // Codes that are newer than the header.
  // CHECK: {{.*}}: cuSOLVER: (cusolverStatus_t)29 failed with unknown status (29)
  CUSOLVER_CHECK_WARN((cusolverStatus_t)29);
  // CHECK: {{.*}}: CUDA driver: (CUresult)998 failed with unknown status (998)
  CU_CHECK_WARN((CUresult)998);

  pending = cudaErrorIllegalAddress;
  // CHECK: {{.*}}: cuBLAS: {{.*}} failed with CUBLAS_STATUS_EXECUTION_FAILED (13)[[CAUSE]]
  CUBLAS_CHECK_WARN(CUBLAS_STATUS_EXECUTION_FAILED);
  // CHECK: {{.*}}: cuSPARSE: {{.*}} failed with <cuSPARSE name> (6)[[CAUSE]]
  CUSPARSE_CHECK_WARN(CUSPARSE_STATUS_EXECUTION_FAILED);
  // CHECK: {{.*}}: cuSOLVER: {{.*}} failed with CUSOLVER_STATUS_EXECUTION_FAILED (6)[[CAUSE]]
  CUSOLVER_CHECK_WARN(CUSOLVER_STATUS_EXECUTION_FAILED);
  // CHECK: {{.*}}: cuRAND: {{.*}} failed with CURAND_STATUS_LAUNCH_FAILURE (201)[[CAUSE]]
  CURAND_CHECK_WARN(CURAND_STATUS_LAUNCH_FAILURE);
  // CHECK: {{.*}}: cuSPARSE: {{.*}} failed with <cuSPARSE name> (3)
  CUSPARSE_CHECK_WARN(CUSPARSE_STATUS_INVALID_VALUE);
  return pending != cudaErrorIllegalAddress;
}
