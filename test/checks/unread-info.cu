// RUN: %findings --checks='-*,cuda-unread-info' -- | %expect
#include <cstdio>
#include <cstdlib>
#include <cstring>
#define CK(call) do { if ((call) != 0) abort(); } while (0)
#include <cublas_v2.h>
#include <cusolverDn.h>
#define GIVEN cusolverDnHandle_t h, int n, float *a
#define FACTOR(info) CK(cusolverDnSpotrf(h, CUBLAS_FILL_MODE_LOWER, n, a, n, a, n, info))
#define SOLVE(info) CK(cusolverDnSpotrs(h, CUBLAS_FILL_MODE_LOWER, n, 1, a, n, a, n, info))
#define READ(info) int result; CK(cudaMemcpy(&result, info, 4, cudaMemcpyDeviceToHost)); CK(result)
#define NEW(info) int *info; CK(cudaMalloc(&info, 4))
__global__ void inspect(int *info) { if (*info) __trap(); }
void keep(int *);

void overwritten(GIVEN) {
  NEW(info);
  FACTOR(info); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: 'cusolverDnSpotrf' returns success even if the method fails on the matrix, and 'info'
  SOLVE(info); // CHECK: note: it is overwritten here
  READ(info);
}
void released(GIVEN) {
  NEW(info);
  FACTOR(info); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: 'cusolverDnSpotrf'
  CK(cudaFree(info)); // CHECK: note: it is released here
}
void batched(cublasHandle_t h, int n, float **a) {
  NEW(infos);
  CK(cublasSgetrfBatched(h, n, a, n, nullptr, infos, 1)); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: 'cublasSgetrfBatched'
}
static void helper(GIVEN, int *info) { FACTOR(info); } // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: 'cusolverDnSpotrf'
void forgets(GIVEN) { NEW(info); helper(h, n, a, info); } // CHECK: note: the buffer is given by this call
class Forgetful {
  int *info;
public:
  Forgetful() { CK(cudaMalloc(&info, 4)); }
  ~Forgetful() { cudaFree(info); }
  void factor(GIVEN) { FACTOR(info); } // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: 'cusolverDnSpotrf'
};

class Mindful {
  int *info;
public:
  Mindful() { CK(cudaMalloc(&info, 4)); }
  void factor(GIVEN) { FACTOR(info); }
  void verify() { READ(info); }
};
static void helperOfReader(GIVEN, int *info) { FACTOR(info); }
void reads(GIVEN) { NEW(info); helperOfReader(h, n, a, info); READ(info); }
void readsSometimes(GIVEN) { NEW(info); FACTOR(info); if (n > 9) { READ(info); } CK(cudaFree(info)); }
void readsLast(GIVEN) { NEW(info); for (int i = 0; i < n; ++i) FACTOR(info); READ(info); }
void onDevice(GIVEN) { NEW(info); FACTOR(info); inspect<<<1, 1>>>(info); }
void managed(GIVEN) { int *info; CK(cudaMallocManaged(&info, 4)); FACTOR(info); CK(cudaDeviceSynchronize()); CK(*info); }
void onlyRepeatsStatus(GIVEN) { NEW(info); SOLVE(info); }
void callers(GIVEN, int *info) { FACTOR(info); }
int *returned(GIVEN) { NEW(info); FACTOR(info); return info; }
void stored(GIVEN, int **out) { NEW(info); *out = info; FACTOR(info); }
void keptAfter(GIVEN) { NEW(info); FACTOR(info); keep(info); }
void keptBefore(GIVEN) { NEW(info); keep(info); FACTOR(info); }
void inLambda(GIVEN) { NEW(info); auto verify = [&] { READ(info); }; FACTOR(info); verify(); }
