// The headers of the libraries under test, and EACH_LIBRARY(X), which expands
// X(prefix, status type, a failure) for each. Libraries beyond the first six
// take part where their headers are installed.
#include <cublas_v2.h>
#include <cuda.h>
#include <cuda_runtime_api.h>
#include <curand.h>
#include <cusolver_common.h>
#include <cusparse.h>

#if __has_include(<cufft.h>) && __has_include(<cudnn.h>) && __has_include(<nccl.h>) && __has_include(<nvrtc.h>)
#include <cudnn.h>
#include <cufft.h>
#include <nccl.h>
#include <nvrtc.h>
#define HAS_FURTHER_LIBRARIES
#define EACH_FURTHER_LIBRARY(X)                                                \
  X(CUFFT, cufftResult, CUFFT_EXEC_FAILED)                                     \
  X(CUDNN, cudnnStatus_t, CUDNN_STATUS_EXECUTION_FAILED)                       \
  X(NCCL, ncclResult_t, ncclUnhandledCudaError)                                \
  X(NVRTC, nvrtcResult, NVRTC_ERROR_COMPILATION)
#else
#define EACH_FURTHER_LIBRARY(X)
#endif

#define EACH_LIBRARY(X)                                                        \
  X(CUDA, cudaError_t, cudaErrorMemoryAllocation)                              \
  X(CU, CUresult, CUDA_ERROR_OUT_OF_MEMORY)                                    \
  X(CUBLAS, cublasStatus_t, CUBLAS_STATUS_EXECUTION_FAILED)                    \
  X(CUSPARSE, cusparseStatus_t, CUSPARSE_STATUS_EXECUTION_FAILED)              \
  X(CUSOLVER, cusolverStatus_t, CUSOLVER_STATUS_EXECUTION_FAILED)              \
  X(CURAND, curandStatus_t, CURAND_STATUS_LAUNCH_FAILURE)                      \
  EACH_FURTHER_LIBRARY(X)
