// RUN: %exits 1 %cuda-tidy --checks='-*,cuda-handle-lifetime' %s -- | grep -v '^ ' \
// RUN:   | FileCheck %s --implicit-check-not=warning:

#include <cstdlib>
#include <cublas_v2.h>
#include <cufft.h>
#include <cusparse.h>

#define TRY(call) do { if (const int code = (call)) return code; } while (0)
bool wanted();

int never() {
  cublasHandle_t handle;
  TRY(cublasCreate(&handle)); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cublasCreate' creates 'handle', which is never destroyed, so it leaks each time this runs; destroy it after its last use [cuda-handle-lifetime]
  // CHECK-NEXT: :[[@LINE-2]]:{{[0-9]+}}: note: 'handle' is local, and no copy of it is kept
  TRY(cublasSetStream(handle, nullptr));
  return 0;
}

void overwritten() {
  cufftHandle plan;
  cufftCreate(&plan); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} never destroyed
  // CHECK-NEXT: :[[@LINE+1]]:{{[0-9]+}}: note: 'plan' is overwritten here
  cufftPlan1d(&plan, 8, CUFFT_C2C, 1);
  cufftDestroy(plan);
}

void earlyReturn(int n) {
  cusparseHandle_t handle;
  cusparseCreate(&handle); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cusparseCreate' creates 'handle', which leaks on a path where nothing has failed
  // CHECK-NEXT: :[[@LINE+1]]:{{[0-9]+}}: note: on one side of this condition, nothing destroys 'handle'
  if (n == 0)
    return;
  cusparseDestroy(handle);
}

int destroyedOnlyOnFailure() {
  cublasHandle_t handle;
  TRY(cublasCreate(&handle)); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} leaks on a path
  if (cublasSetStream(handle, nullptr) != CUBLAS_STATUS_SUCCESS) {
    cublasDestroy(handle);
    return 1;
  }
  return 0;
}

int main() {
  cusparseHandle_t once;
  cusparseCreate(&once);
  while (wanted()) {
    cusparseMatDescr_t matrix;
    cusparseCreateMatDescr(&matrix); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} 'matrix', which is never destroyed
  }
}

// The rest is quiet.

int failurePaths(int n) {
  cublasHandle_t handle;
  TRY(cublasCreate(&handle));
  TRY(cublasSetStream(handle, nullptr));
  if (n < 0)
    return -1;
  if (!wanted())
    return 0;
  if (wanted())
    throw 1;
  return cublasDestroy(handle);
}

void secondTestOfFailure() {
  cublasHandle_t handle;
  const cublasStatus_t status = cublasCreate(&handle);
  if (status != CUBLAS_STATUS_SUCCESS) {
    if (status == CUBLAS_STATUS_ALLOC_FAILED)
      cublasDestroy(handle);
    return;
  }
  cublasDestroy(handle);
}

bool destroyedIfCreated() {
  cublasHandle_t handle;
  const bool made = cublasCreate(&handle) == CUBLAS_STATUS_SUCCESS;
  if (made)
    cublasDestroy(handle);
  if (CUBLAS_STATUS_SUCCESS == cublasCreate(&handle))
    cublasDestroy(handle);
  return made;
}

int endsTheProgram() {
  cublasHandle_t handle;
  TRY(cublasCreate(&handle));
  exit(0);
}

void correlated(int n) {
  if (n == 0)
    return;
  cublasHandle_t handle;
  cublasCreate(&handle);
  if (n != 0)
    cublasDestroy(handle);
}

void retried() {
  cublasHandle_t handle = nullptr;
  while (cublasCreate(&handle) != CUBLAS_STATUS_SUCCESS) {
  }
  if (handle)
    cublasDestroy(handle);
}

struct Owner {
  explicit Owner(cublasHandle_t &);
  cublasHandle_t member;
};
void adopt(cublasHandle_t);

cublasHandle_t escapes(Owner &owner, cublasHandle_t *out) {
  cublasHandle_t returned, stored, written, passed, guarded, captured;
  Owner guard(guarded);
  cublasCreate(&returned);
  cublasCreate(&stored);
  cublasCreate(&written);
  cublasCreate(&passed);
  cublasCreate(&guarded);
  cublasCreate(&captured);
  cublasCreate(&owner.member);
  cublasCreate(out);
  owner.member = stored;
  *out = written;
  adopt(passed);
  [=] { cublasDestroy(captured); }();
  static cublasHandle_t kept;
  cublasCreate(&kept);
  return returned;
}
