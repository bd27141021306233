// Forced ahead of every CUDA file. It gives Clang what nvcc gives without an
// #include. Nothing here is ever linked, so declarations are enough.

#ifndef CUDA_TIDY_DIALECT_NVCC_H
#define CUDA_TIDY_DIALECT_NVCC_H

#define CUDA_TIDY_IN_WRAPPER
#include <__clang_cuda_runtime_wrapper.h>
#undef CUDA_TIDY_IN_WRAPPER

// Clang defines it as nothing, which breaks `#if __CUDACC__`.
#undef __CUDACC__
#define __CUDACC__ 1

// Clang refuses a shared object that has a constructor.
#undef __shared__
#define __shared__ __attribute__((annotate("cuda_tidy_shared")))

#define _CG_CLUSTER_INTRINSICS_AVAILABLE

// CCCL must see that the compiler is Clang before __NVCC__ is defined.
#if __has_include(<cuda/std/__cccl/compiler.h>)
#if CUDART_VERSION >= 13020
// Clang rejects the annotation on Thrust's deduction guides.
#include <cuda/__cccl_config>
#undef _CCCL_HOST
#define _CCCL_HOST
#else
#include <cuda/std/__cccl/compiler.h>
#endif
#if defined(__CUDACC_VER_MAJOR__) && !defined(CUDA_TIDY_HIDE_NVCC)
#define __NVCC__ 1
#endif
#endif

// The rest is for code that the build gives to nvcc.
#ifdef __CUDACC_VER_MAJOR__

#include <math.h>
#include <time.h>

#define __nv_is_extended_device_lambda_closure_type(...) false
#define __nv_is_extended_host_device_lambda_closure_type(...) false
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) false

#define CUDA_TIDY_MIN_MAX(Result, A, B)                                        \
  Result min(A, B);                                                            \
  Result max(A, B);
#define CUDA_TIDY_MIXED_MIN_MAX(Result, Other)                                 \
  CUDA_TIDY_MIN_MAX(Result, Result, Result)                                    \
  CUDA_TIDY_MIN_MAX(Result, Result, Other)                                     \
  CUDA_TIDY_MIN_MAX(Result, Other, Result)                                     \
  CUDA_TIDY_MIN_MAX(Other, Other, Other)
CUDA_TIDY_MIXED_MIN_MAX(unsigned, int)
CUDA_TIDY_MIXED_MIN_MAX(unsigned long, long)
CUDA_TIDY_MIXED_MIN_MAX(unsigned long long, long long)
CUDA_TIDY_MIXED_MIN_MAX(double, float)
#undef CUDA_TIDY_MIXED_MIN_MAX
#undef CUDA_TIDY_MIN_MAX

unsigned umin(unsigned, unsigned);
unsigned umax(unsigned, unsigned);
long long llmin(long long, long long);
long long llmax(long long, long long);
unsigned long long ullmin(unsigned long long, unsigned long long);
unsigned long long ullmax(unsigned long long, unsigned long long);

// CUDA's additions to <math.h> are for the host too. The C library may have
// them already, and then its declaration is preferred to a template.
#define CUDA_TIDY_HOST_MATH(Name)                                              \
  template <class = void> double Name(double);                                 \
  template <class = void> float Name##f(float);
CUDA_TIDY_HOST_MATH(rsqrt)
CUDA_TIDY_HOST_MATH(rcbrt)
CUDA_TIDY_HOST_MATH(sinpi)
CUDA_TIDY_HOST_MATH(cospi)
CUDA_TIDY_HOST_MATH(erfinv)
CUDA_TIDY_HOST_MATH(erfcinv)
CUDA_TIDY_HOST_MATH(erfcx)
CUDA_TIDY_HOST_MATH(normcdf)
CUDA_TIDY_HOST_MATH(normcdfinv)
#undef CUDA_TIDY_HOST_MATH
template <class = void> void sincospi(double, double *, double *);
template <class = void> void sincospif(float, float *, float *);

// To nvcc the host's and the device's declarations of these are one function,
// with the host's default arguments. To Clang they are overloads.
__device__ cudaError_t cudaEventRecord(cudaEvent_t, cudaStream_t = 0);
__device__ cudaError_t cudaEventRecordWithFlags(cudaEvent_t, cudaStream_t = 0,
                                                unsigned = 0);
__device__ cudaError_t cudaStreamWaitEvent(cudaStream_t, cudaEvent_t,
                                           unsigned = 0);
__device__ cudaError_t cudaMemcpyAsync(void *, const void *, size_t,
                                       cudaMemcpyKind, cudaStream_t = 0);
__device__ cudaError_t cudaMemcpy2DAsync(void *, size_t, const void *, size_t,
                                         size_t, size_t, cudaMemcpyKind,
                                         cudaStream_t = 0);
__device__ cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms *,
                                         cudaStream_t = 0);
__device__ cudaError_t cudaMemsetAsync(void *, int, size_t, cudaStream_t = 0);
__device__ cudaError_t cudaMemset2DAsync(void *, size_t, int, size_t, size_t,
                                         cudaStream_t = 0);
__device__ cudaError_t cudaMemset3DAsync(cudaPitchedPtr, int, cudaExtent,
                                         cudaStream_t = 0);

// Loads and stores with cache hints.
template <class T> __device__ T __ldca(const T *);
template <class T> __device__ T __ldcg(const T *);
template <class T> __device__ T __ldcs(const T *);
template <class T> __device__ T __ldlu(const T *);
template <class T> __device__ T __ldcv(const T *);
template <class T, class U> __device__ void __stwb(T *, U);
template <class T, class U> __device__ void __stcg(T *, U);
template <class T, class U> __device__ void __stcs(T *, U);

#endif // __CUDACC_VER_MAJOR__
#endif // CUDA_TIDY_DIALECT_NVCC_H
