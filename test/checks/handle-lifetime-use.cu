// RUN: %exits 1 %cuda-tidy --checks='-*,cuda-handle-lifetime' %s -- | grep -v '^ ' \
// RUN:   | FileCheck %s --implicit-check-not=warning:

#include <cstdlib>
#include <cublasLt.h>
#include <cublas_v2.h>
#include <cufft.h>
#include <curand.h>
#include <cusolverDn.h>
#include <cusparse.h>
#include <nvrtc.h>

#define MUST(call) do { if ((call) != 0) abort(); } while (0)
bool wanted();

void tooEarly() {
  cublasHandle_t handle;
  MUST(cublasSetStream(handle, nullptr)); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cublasSetStream' is given 'handle' before it has been created, so the call fails or crashes; create it first [cuda-handle-lifetime]
  // CHECK-NEXT: :[[@LINE-2]]:{{[0-9]+}}: note: 'handle' is declared here, without a value
  // CHECK-NEXT: :[[@LINE+1]]:{{[0-9]+}}: note: it is created here
  MUST(cublasCreate(&handle));
  MUST(cublasDestroy(handle));
}

void stillNull() {
  cusolverDnHandle_t handle = nullptr;
  if (wanted())
    MUST(cusolverDnSetStream(handle, nullptr)); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} before it has been created, so the call fails;
  // CHECK-NEXT: :[[@LINE-3]]:{{[0-9]+}}: note: 'handle' is set to null here
}

void otherSpellingsOfNull(float *d) {
  cusparseHandle_t braces{};
  curandGenerator_t zero = 0, macro = NULL;
  cusparseSetStream(braces, nullptr); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} 'braces' before
  curandGenerateUniform(zero, d, 1); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} 'zero' before
  for (int i = 0; i < 2; ++i)
    curandGenerateUniform(macro, d, 1); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} 'macro' before
}

void planIsAnInt(cufftComplex *d, int n) {
  cufftHandle plan;
  cufftExecC2C(plan, d, d, CUFFT_FORWARD); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} 'plan' before
  cufftPlan1d(&plan, n, CUFFT_C2C, 1);
  cufftDestroy(plan);
  cufftDestroy(plan); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cufftDestroy' destroys 'plan' a second time
  // CHECK-NEXT: :[[@LINE-2]]:{{[0-9]+}}: note: 'plan' is destroyed here
}

void constDescriptor(cusparseHandle_t handle, cusparseSpVecDescr_t x, const float *d) {
  cusparseConstDnVecDescr_t y;
  MUST(cusparseCreateConstDnVec(&y, 4, d, CUDA_R_32F));
  MUST(cusparseDestroyDnVec(y));
  MUST(cusparseGather(handle, y, x)); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cusparseGather' is given 'y' after it has been destroyed
}

void parameterOnBothPaths(cublasLtHandle_t handle) {
  if (wanted())
    cublasLtDestroy(handle);
  else
    cublasLtDestroy(handle);
  cublasLtDestroy(handle); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} a second time
}

void make(cublasHandle_t *);
void madeByHelper() {
  cublasHandle_t handle;
  make(&handle);
  cublasSetStream(handle, nullptr);
  cublasDestroy(handle);
  cublasSetStream(handle, nullptr); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} after it has been destroyed
}

void destroyedThroughPointer(const char *text) {
  nvrtcProgram program;
  nvrtcCreateProgram(&program, text, "a.cu", 0, nullptr, nullptr);
  nvrtcDestroyProgram(&program);
  nvrtcCompileProgram(program, 0, nullptr); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} after it has been destroyed
}

template <class T> void onceForAllInstantiations() {
  cusparseHandle_t handle;
  cusparseDestroy(handle); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} before
}
template void onceForAllInstantiations<int>();
template void onceForAllInstantiations<float>();

void check(cublasStatus_t);
cublasHandle_t global;
struct Solver {
  cublasHandle_t first, second;
  ~Solver() {
    check(cublasDestroy(first));
    check(cublasDestroy(second));
    check(cublasDestroy(first)); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} destroys 'first' a second time
  }
};

void shutDown(Solver &solver, cusparseHandle_t *handles, int i) {
  MUST(cublasDestroy(global));
  MUST(cublasSetStream(global, nullptr)); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} 'global' after it has been destroyed
  MUST(cusparseDestroy(handles[i]));
  MUST(cusparseDestroy(handles[i])); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} destroys 'handles[i]' a second time
}

// The rest is quiet.

void sharedAndRenewed(Solver *solver, Solver *other, cusparseHandle_t *handles, int i) {
  cublasDestroy(global);
  wanted();
  cublasDestroy(global);
  cublasCreate(&global);
  cublasDestroy(global);
  cublasDestroy(solver->first);
  cublasDestroy(other->first);
  solver = other + 1;
  cublasDestroy(solver->first);
  cusparseDestroy(handles[i++]);
  cusparseDestroy(handles[i++]);
  for (; i < 8; ++i)
    cusparseDestroy(handles[i]);
}

void leavesIfDone(cublasHandle_t handle) {
  bool done = false;
  cublasDestroy(handle);
  done = true;
  if (done)
    return;
  cublasDestroy(handle);
}

void correlated(bool blas) {
  cublasHandle_t handle;
  if (blas)
    cublasCreate(&handle);
  if (blas)
    cublasSetStream(handle, nullptr);
  if (blas)
    cublasDestroy(handle);
}

void createdInFirstRound(int n) {
  cublasHandle_t handle = nullptr;
  for (int i = 0; i < n; ++i) {
    if (i > 0)
      cublasSetStream(handle, nullptr);
    else
      cublasCreate(&handle);
  }
  cublasDestroy(handle);
}

void guardedCleanUp() {
  cublasHandle_t handle = nullptr;
  cusparseHandle_t sparse;
  bool made = false;
  if (wanted()) {
    if (handle)
      cublasSetStream(handle, nullptr);
    if (made)
      cusparseDestroy(sparse);
    return;
  }
  cusparseCreate(&sparse);
  made = true;
  cusparseDestroy(sparse);
  made = false;
  if (made)
    cusparseDestroy(sparse);
}

void nullIsAllowed(cusolverDnHandle_t solver, float *a, int *info) {
  cublasHandle_t none = nullptr;
  cublasGetVersion(none, info);
  cublasDestroy(none);
  cusolverDnParams_t defaults = nullptr;
  cusolverDnXpotrs(solver, defaults, CUBLAS_FILL_MODE_LOWER, 1, 1, CUDA_R_32F, a, 1, CUDA_R_32F, a, 1, info);
}

void createdAgain() {
  cublasHandle_t handle;
  cublasCreate(&handle);
  cublasDestroy(handle);
  cublasCreate(&handle);
  cublasDestroy(handle);
  handle = nullptr;
  cublasDestroy(handle);
}

void open(cublasHandle_t &);
void createdOutOfSight() {
  cublasHandle_t byReference, byLambda, byAlias;
  const auto create = [&] { cublasCreate(&byLambda); };
  cublasHandle_t *alias = &byAlias;
  open(byReference);
  create();
  cublasCreate(alias);
  cublasDestroy(byReference);
  cublasDestroy(byLambda);
  cublasDestroy(byAlias);
  static cublasHandle_t kept = nullptr;
  cublasSetStream(kept, nullptr);
}

void onTheStack() {
  cublasLtMatmulDescOpaque_t storage;
  cublasLtMatmulDescInit(&storage, CUBLAS_COMPUTE_32F, CUDA_R_32F);
}

void deadCode() {
  cublasHandle_t handle;
  if (sizeof(int) == 1)
    cublasDestroy(handle);
}

#define TWICE(call) if (call) exit(call)
void faultyMacro(cublasHandle_t handle) { TWICE(cublasDestroy(handle)); }
