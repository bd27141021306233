// nvcc accepts all of this with --extended-lambda -Xcompiler -fopenmp, and
// plain Clang accepts none of it.
#include <cooperative_groups.h>
#include <omp.h>

#if !__CUDACC__ || __CUDACC_VER_MAJOR__ < 12 || !defined(__NVCC__) ||          \
    !defined(__CUDACC_EXTENDED_LAMBDA__) || !defined(__CUDA_ARCH_LIST__)
#error nvcc's macros are missing
#endif

double implicitNames(int I, unsigned long N, float F) {
  return min(I, 2) + max(N, N) + min(F, 2.0) + rsqrtf(F) + erfinv(2.0) +
         isnan(F) + clock() + omp_get_max_threads();
}

dim3 narrowing(long N) { return {N, 1, 1}; }

bool lambdaTrait() {
  auto Twice = [] __device__(int V) { return 2 * V; };
  return __nv_is_extended_device_lambda_closure_type(decltype(Twice));
}

struct Counter {
  __device__ Counter() : Count(0) {}
  int Count;
};

__global__ void builtins(int *P) {
  __shared__ Counter Shared;
  __stcg(P, __ldca(P + 1) + Shared.Count);
  __nv_atomic_fetch_add(P, 1, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
#pragma unroll
  *P += 1;
#if __CUDA_ARCH__ >= 900 || !defined(__CUDA_ARCH__)
  cooperative_groups::this_cluster().sync();
#endif
}

void run(int *P) {
  // CHECK: dialect.cu:[[@LINE+1]]:3: warning: {{.*}}cuda-unchecked-call
  cudaMalloc(&P, 4);
  // CHECK: dialect.cu:[[@LINE+1]]:3: warning: {{.*}}cuda-unchecked-launch
  builtins << <1, 1 >> >(P);
}
