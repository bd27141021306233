// Checks for the statuses of CUDA and its libraries, from cuda-tidy, which adds
// a library here when a fix needs it. For a prefix P such as CUDA, on failure:
//
//   P_CHECK(call);          reports and exits
//   P_CHECK_THROW(call);    throws cudatidy_error (exits without exceptions)
//   P_CHECK_RETURN(call);   reports and returns the status
//   P_CHECK_WARN(call);     reports and goes on
//   P_CHECK_FAIL(status);   reports and exits, whatever the status
//
// After a launch, write CUDA_CHECK_LAUNCH(); or another form of it. To get only
// names that start with CUDATIDY_, define CUDATIDY_NO_SHORT_NAMES first.

// clang-format off
#ifndef CUDATIDY_CHECK_H
#define CUDATIDY_CHECK_H

#ifdef __cplusplus
extern "C++" { // In case the include stands inside extern "C".
#define CUDATIDY_INLINE inline
#define CUDATIDY_CODE static_cast<int>(cudatidy_status)
#else
#define CUDATIDY_INLINE static __inline
#define CUDATIDY_CODE ((int)cudatidy_status)
#endif
#include <stdio.h>
#include <stdlib.h>

// Rejects another library's status, which C would convert silently.
#if !defined(__cplusplus) && defined(__GNUC__)
#define CUDATIDY_EVALUATE(type, ...)                                           \
  __extension__ __auto_type cudatidy_given = (__VA_ARGS__);                    \
  const type cudatidy_status = (type)cudatidy_given;                           \
  (void)__extension__ _Generic(cudatidy_given, type: 0, int: 0)
#else
#define CUDATIDY_EVALUATE(type, ...) const type cudatidy_status = (__VA_ARGS__)
#endif

#define CUDATIDY_PARAMETERS                                                    \
  const char *file_, int line_, int code_, const char *library_,               \
  const char *call_, const char *name_, const char *lead_, const char *detail_
#define CUDATIDY_MESSAGE(end)                                                  \
  "%s:%d: %s: %.1000s failed with %s (%d)%s%s" end, file_, line_, library_,    \
  call_, name_, code_, *detail_ ? lead_ : "", detail_
#define CUDATIDY_HERE __FILE__, __LINE__, CUDATIDY_CODE
CUDATIDY_INLINE void cudatidy_report(CUDATIDY_PARAMETERS) {
  fprintf(stderr, CUDATIDY_MESSAGE("\n"));
}
#ifdef _MSC_VER
__declspec(noreturn)
#else
__attribute__((__noreturn__))
#endif
CUDATIDY_INLINE void cudatidy_exit(void) { exit(EXIT_FAILURE); }

// A form that lets the program live runs `clear`, so that the next launch is
// not blamed for this failure.
#define CUDATIDY_FAIL(failed, closing, clear, ...)                             \
  cudatidy_report(CUDATIDY_HERE, __VA_ARGS__); cudatidy_exit()
#define CUDATIDY_EXIT(failed, closing, clear, ...)                             \
  if (failed) { cudatidy_report(CUDATIDY_HERE, __VA_ARGS__); cudatidy_exit(); }
#define CUDATIDY_WARN(failed, closing, clear, ...) if (failed) {               \
  clear; if (!(closing)) cudatidy_report(CUDATIDY_HERE, __VA_ARGS__); }
#define CUDATIDY_RETURN(failed, closing, clear, ...) if (failed) {             \
  clear; cudatidy_report(CUDATIDY_HERE, __VA_ARGS__); return cudatidy_status; }
#if defined(__cplusplus) && (defined(__EXCEPTIONS) || defined(_CPPUNWIND))
#define CUDATIDY_THROW(failed, closing, clear, ...)                            \
  if (failed) { clear; throw cudatidy_error(CUDATIDY_HERE, __VA_ARGS__); }

#include <exception>
class cudatidy_error : public std::exception {
public:
  cudatidy_error(CUDATIDY_PARAMETERS) : status_(code_), source_(), message_() {
    snprintf(source_, sizeof source_, "%s", library_);
    snprintf(message_, sizeof message_, CUDATIDY_MESSAGE(""));
  }
  const char *library() const { return source_; }
  int status() const { return status_; }
#if __cplusplus >= 201103L || defined(_MSC_VER)
  const char *what() const noexcept override { return message_; }
#else
  const char *what() const throw() { return message_; }
#endif
private:
  int status_;
  char source_[32], message_[2048];
};
#else
#define CUDATIDY_THROW CUDATIDY_EXIT
#endif
#ifdef __cplusplus
} // extern "C++"
#endif

#endif // CUDATIDY_CHECK_H

#ifndef CUDATIDY_CUDA
// CUDA runtime
#define CUDATIDY_RUNTIME(form, clear, text, lead, detail, ...) do {            \
    CUDATIDY_EVALUATE(cudaError_t, __VA_ARGS__);                               \
    form(cudatidy_status != cudaSuccess,                                       \
         cudatidy_status == cudaErrorCudartUnloading, clear, "CUDA runtime",   \
         text, cudaGetErrorName(cudatidy_status), lead, detail);               \
  } while (0)
#define CUDATIDY_CUDA(form, text, ...)                                         \
  CUDATIDY_RUNTIME(form, (void)cudaGetLastError(), text, ": ",                 \
                   cudaGetErrorString(cudatidy_status), __VA_ARGS__)
#define CUDATIDY_LAUNCH_CAUSES                                                 \
  "; usual causes: an empty grid, too many threads per block, too much "       \
  "shared memory, no code for this GPU, an earlier error still pending"
#define CUDATIDY_LAUNCH(form) CUDATIDY_RUNTIME(form, (void)0, "kernel launch", \
  "", CUDATIDY_LAUNCH_CAUSES, cudaGetLastError())
#define CUDATIDY_CUDA_CHECK(...)        CUDATIDY_CUDA(CUDATIDY_EXIT, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUDA_CHECK_THROW(...)  CUDATIDY_CUDA(CUDATIDY_THROW, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUDA_CHECK_RETURN(...) CUDATIDY_CUDA(CUDATIDY_RETURN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUDA_CHECK_WARN(...)   CUDATIDY_CUDA(CUDATIDY_WARN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUDA_CHECK_FAIL(...)   CUDATIDY_CUDA(CUDATIDY_FAIL, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUDA_CHECK_LAUNCH()        CUDATIDY_LAUNCH(CUDATIDY_EXIT)
#define CUDATIDY_CUDA_CHECK_LAUNCH_THROW()  CUDATIDY_LAUNCH(CUDATIDY_THROW)
#define CUDATIDY_CUDA_CHECK_LAUNCH_RETURN() CUDATIDY_LAUNCH(CUDATIDY_RETURN)
#define CUDATIDY_CUDA_CHECK_LAUNCH_WARN()   CUDATIDY_LAUNCH(CUDATIDY_WARN)
#endif

#ifndef CUDATIDY_CU
// CUDA driver
#define CUDATIDY_CU(form, text, ...) do {                                      \
    const char *cudatidy_name = "";                                            \
    CUDATIDY_EVALUATE(CUresult, __VA_ARGS__);                                  \
    form(cudatidy_status != CUDA_SUCCESS,                                      \
         cudatidy_status == CUDA_ERROR_DEINITIALIZED, (void)0, "CUDA driver",  \
         text, cuGetErrorName(cudatidy_status, &cudatidy_name) == CUDA_SUCCESS \
                   ? cudatidy_name : "unknown status", "", "");                \
  } while (0)
#define CUDATIDY_CU_CHECK(...)        CUDATIDY_CU(CUDATIDY_EXIT, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CU_CHECK_THROW(...)  CUDATIDY_CU(CUDATIDY_THROW, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CU_CHECK_RETURN(...) CUDATIDY_CU(CUDATIDY_RETURN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CU_CHECK_WARN(...)   CUDATIDY_CU(CUDATIDY_WARN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CU_CHECK_FAIL(...)   CUDATIDY_CU(CUDATIDY_FAIL, #__VA_ARGS__, __VA_ARGS__)
#endif

#ifndef CUDATIDY_LIBRARY
// When a library's kernel fails, only the runtime knows why. Peeking leaves
// the error for the check that it belongs to. Outside CUDA sources, define
// CUDATIDY_PEEK_RUNTIME to get this.
#if defined(__CUDACC__) || defined(CUDATIDY_PEEK_RUNTIME)
#include <cuda_runtime_api.h>
#define CUDATIDY_CAUSE(kernel_failed)                                          \
  "; the runtime's last error is ",                                            \
  (kernel_failed) ? cudaGetErrorName(cudaPeekAtLastError()) : ""
#else
#define CUDATIDY_CAUSE(kernel_failed) "", ""
#endif

#define CUDATIDY_LIBRARY(form, text, library, type, failed, name,              \
                         kernel_failed, ...) do {                              \
    CUDATIDY_EVALUATE(type, __VA_ARGS__);                                      \
    form(failed, 0, (void)0, library, text, name,                              \
         CUDATIDY_CAUSE(kernel_failed));                                       \
  } while (0)
#endif

#ifndef CUDATIDY_NAMES
// Names statuses by number, because enumerators come and go between releases.
struct cudatidy_entry { int code_; const char *name_; };
#define CUDATIDY_NAMES(function, ...)                                          \
  CUDATIDY_INLINE const char *function(int code_) {                            \
    static const struct cudatidy_entry table_[] = {__VA_ARGS__};               \
    size_t i_;                                                                 \
    for (i_ = 0; i_ < sizeof table_ / sizeof *table_; ++i_)                    \
      if (table_[i_].code_ == code_)                                           \
        return table_[i_].name_;                                               \
    return "unknown status";                                                   \
  }
#endif

#ifndef CUDATIDY_CUBLAS
// cuBLAS
CUDATIDY_NAMES(cudatidy_cublas_name,
  {0, "CUBLAS_STATUS_SUCCESS"}, {1, "CUBLAS_STATUS_NOT_INITIALIZED"},
  {3, "CUBLAS_STATUS_ALLOC_FAILED"}, {7, "CUBLAS_STATUS_INVALID_VALUE"},
  {8, "CUBLAS_STATUS_ARCH_MISMATCH"}, {11, "CUBLAS_STATUS_MAPPING_ERROR"},
  {13, "CUBLAS_STATUS_EXECUTION_FAILED"}, {14, "CUBLAS_STATUS_INTERNAL_ERROR"},
  {15, "CUBLAS_STATUS_NOT_SUPPORTED"}, {16, "CUBLAS_STATUS_LICENSE_ERROR"})
#define CUDATIDY_CUBLAS(form, text, ...)                                       \
  CUDATIDY_LIBRARY(form, text, "cuBLAS", cublasStatus_t,                       \
      cudatidy_status != CUBLAS_STATUS_SUCCESS,                                \
      cudatidy_cublas_name(CUDATIDY_CODE),                                     \
      cudatidy_status == CUBLAS_STATUS_EXECUTION_FAILED, __VA_ARGS__)
#define CUDATIDY_CUBLAS_CHECK(...)        CUDATIDY_CUBLAS(CUDATIDY_EXIT, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUBLAS_CHECK_THROW(...)  CUDATIDY_CUBLAS(CUDATIDY_THROW, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUBLAS_CHECK_RETURN(...) CUDATIDY_CUBLAS(CUDATIDY_RETURN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUBLAS_CHECK_WARN(...)   CUDATIDY_CUBLAS(CUDATIDY_WARN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUBLAS_CHECK_FAIL(...)   CUDATIDY_CUBLAS(CUDATIDY_FAIL, #__VA_ARGS__, __VA_ARGS__)
#endif

#ifndef CUDATIDY_CUSPARSE
// cuSPARSE
#define CUDATIDY_CUSPARSE(form, text, ...)                                     \
  CUDATIDY_LIBRARY(form, text, "cuSPARSE", cusparseStatus_t,                   \
      cudatidy_status != CUSPARSE_STATUS_SUCCESS,                              \
      cusparseGetErrorName(cudatidy_status),                                   \
      cudatidy_status == CUSPARSE_STATUS_EXECUTION_FAILED, __VA_ARGS__)
#define CUDATIDY_CUSPARSE_CHECK(...)        CUDATIDY_CUSPARSE(CUDATIDY_EXIT, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUSPARSE_CHECK_THROW(...)  CUDATIDY_CUSPARSE(CUDATIDY_THROW, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUSPARSE_CHECK_RETURN(...) CUDATIDY_CUSPARSE(CUDATIDY_RETURN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUSPARSE_CHECK_WARN(...)   CUDATIDY_CUSPARSE(CUDATIDY_WARN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUSPARSE_CHECK_FAIL(...)   CUDATIDY_CUSPARSE(CUDATIDY_FAIL, #__VA_ARGS__, __VA_ARGS__)
#endif

#ifndef CUDATIDY_CUSOLVER
// cuSOLVER
CUDATIDY_NAMES(cudatidy_cusolver_name,
  {0, "CUSOLVER_STATUS_SUCCESS"}, {1, "CUSOLVER_STATUS_NOT_INITIALIZED"},
  {2, "CUSOLVER_STATUS_ALLOC_FAILED"}, {3, "CUSOLVER_STATUS_INVALID_VALUE"},
  {4, "CUSOLVER_STATUS_ARCH_MISMATCH"}, {5, "CUSOLVER_STATUS_MAPPING_ERROR"},
  {6, "CUSOLVER_STATUS_EXECUTION_FAILED"},
  {7, "CUSOLVER_STATUS_INTERNAL_ERROR"},
  {8, "CUSOLVER_STATUS_MATRIX_TYPE_NOT_SUPPORTED"},
  {9, "CUSOLVER_STATUS_NOT_SUPPORTED"}, {10, "CUSOLVER_STATUS_ZERO_PIVOT"},
  {11, "CUSOLVER_STATUS_INVALID_LICENSE"},
  {12, "CUSOLVER_STATUS_IRS_PARAMS_NOT_INITIALIZED"},
  {13, "CUSOLVER_STATUS_IRS_PARAMS_INVALID"},
  {14, "CUSOLVER_STATUS_IRS_PARAMS_INVALID_PREC"},
  {15, "CUSOLVER_STATUS_IRS_PARAMS_INVALID_REFINE"},
  {16, "CUSOLVER_STATUS_IRS_PARAMS_INVALID_MAXITER"},
  {20, "CUSOLVER_STATUS_IRS_INTERNAL_ERROR"},
  {21, "CUSOLVER_STATUS_IRS_NOT_SUPPORTED"},
  {22, "CUSOLVER_STATUS_IRS_OUT_OF_RANGE"},
  {23, "CUSOLVER_STATUS_IRS_NRHS_NOT_SUPPORTED_FOR_REFINE_GMRES"},
  {25, "CUSOLVER_STATUS_IRS_INFOS_NOT_INITIALIZED"},
  {26, "CUSOLVER_STATUS_IRS_INFOS_NOT_DESTROYED"},
  {30, "CUSOLVER_STATUS_IRS_MATRIX_SINGULAR"},
  {31, "CUSOLVER_STATUS_INVALID_WORKSPACE"})
#define CUDATIDY_CUSOLVER(form, text, ...)                                     \
  CUDATIDY_LIBRARY(form, text, "cuSOLVER", cusolverStatus_t,                   \
      cudatidy_status != CUSOLVER_STATUS_SUCCESS,                              \
      cudatidy_cusolver_name(CUDATIDY_CODE),                                   \
      cudatidy_status == CUSOLVER_STATUS_EXECUTION_FAILED, __VA_ARGS__)
#define CUDATIDY_CUSOLVER_CHECK(...)        CUDATIDY_CUSOLVER(CUDATIDY_EXIT, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUSOLVER_CHECK_THROW(...)  CUDATIDY_CUSOLVER(CUDATIDY_THROW, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUSOLVER_CHECK_RETURN(...) CUDATIDY_CUSOLVER(CUDATIDY_RETURN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUSOLVER_CHECK_WARN(...)   CUDATIDY_CUSOLVER(CUDATIDY_WARN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUSOLVER_CHECK_FAIL(...)   CUDATIDY_CUSOLVER(CUDATIDY_FAIL, #__VA_ARGS__, __VA_ARGS__)
#endif

#ifndef CUDATIDY_CUFFT
// cuFFT
CUDATIDY_NAMES(cudatidy_cufft_name,
  {0, "CUFFT_SUCCESS"}, {1, "CUFFT_INVALID_PLAN"}, {2, "CUFFT_ALLOC_FAILED"},
  {3, "CUFFT_INVALID_TYPE"}, {4, "CUFFT_INVALID_VALUE"},
  {5, "CUFFT_INTERNAL_ERROR"}, {6, "CUFFT_EXEC_FAILED"},
  {7, "CUFFT_SETUP_FAILED"}, {8, "CUFFT_INVALID_SIZE"},
  {9, "CUFFT_UNALIGNED_DATA"}, {10, "CUFFT_INCOMPLETE_PARAMETER_LIST"},
  {11, "CUFFT_INVALID_DEVICE"}, {12, "CUFFT_PARSE_ERROR"},
  {13, "CUFFT_NO_WORKSPACE"}, {14, "CUFFT_NOT_IMPLEMENTED"},
  {15, "CUFFT_LICENSE_ERROR"}, {16, "CUFFT_NOT_SUPPORTED"},
  {17, "CUFFT_MISSING_DEPENDENCY"}, {18, "CUFFT_NVRTC_FAILURE"},
  {19, "CUFFT_NVJITLINK_FAILURE"}, {20, "CUFFT_NVSHMEM_FAILURE"})
#define CUDATIDY_CUFFT(form, text, ...)                                        \
  CUDATIDY_LIBRARY(form, text, "cuFFT", cufftResult,                           \
      cudatidy_status != CUFFT_SUCCESS,                                        \
      cudatidy_cufft_name(CUDATIDY_CODE),                                      \
      cudatidy_status == CUFFT_EXEC_FAILED, __VA_ARGS__)
#define CUDATIDY_CUFFT_CHECK(...)        CUDATIDY_CUFFT(CUDATIDY_EXIT, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUFFT_CHECK_THROW(...)  CUDATIDY_CUFFT(CUDATIDY_THROW, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUFFT_CHECK_RETURN(...) CUDATIDY_CUFFT(CUDATIDY_RETURN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUFFT_CHECK_WARN(...)   CUDATIDY_CUFFT(CUDATIDY_WARN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUFFT_CHECK_FAIL(...)   CUDATIDY_CUFFT(CUDATIDY_FAIL, #__VA_ARGS__, __VA_ARGS__)
#endif

#ifndef CUDATIDY_CURAND
// cuRAND
CUDATIDY_NAMES(cudatidy_curand_name,
  {0, "CURAND_STATUS_SUCCESS"}, {100, "CURAND_STATUS_VERSION_MISMATCH"},
  {101, "CURAND_STATUS_NOT_INITIALIZED"},
  {102, "CURAND_STATUS_ALLOCATION_FAILED"}, {103, "CURAND_STATUS_TYPE_ERROR"},
  {104, "CURAND_STATUS_OUT_OF_RANGE"},
  {105, "CURAND_STATUS_LENGTH_NOT_MULTIPLE"},
  {106, "CURAND_STATUS_DOUBLE_PRECISION_REQUIRED"},
  {201, "CURAND_STATUS_LAUNCH_FAILURE"},
  {202, "CURAND_STATUS_PREEXISTING_FAILURE"},
  {203, "CURAND_STATUS_INITIALIZATION_FAILED"},
  {204, "CURAND_STATUS_ARCH_MISMATCH"}, {999, "CURAND_STATUS_INTERNAL_ERROR"})
#define CUDATIDY_CURAND(form, text, ...)                                       \
  CUDATIDY_LIBRARY(form, text, "cuRAND", curandStatus_t,                       \
      cudatidy_status != CURAND_STATUS_SUCCESS,                                \
      cudatidy_curand_name(CUDATIDY_CODE),                                     \
      cudatidy_status == CURAND_STATUS_LAUNCH_FAILURE ||                       \
      cudatidy_status == CURAND_STATUS_PREEXISTING_FAILURE, __VA_ARGS__)
#define CUDATIDY_CURAND_CHECK(...)        CUDATIDY_CURAND(CUDATIDY_EXIT, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CURAND_CHECK_THROW(...)  CUDATIDY_CURAND(CUDATIDY_THROW, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CURAND_CHECK_RETURN(...) CUDATIDY_CURAND(CUDATIDY_RETURN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CURAND_CHECK_WARN(...)   CUDATIDY_CURAND(CUDATIDY_WARN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CURAND_CHECK_FAIL(...)   CUDATIDY_CURAND(CUDATIDY_FAIL, #__VA_ARGS__, __VA_ARGS__)
#endif

#ifndef CUDATIDY_CUDNN
// cuDNN
// cuDNN 9 numbers its kinds of EXECUTION_FAILED from 5000.
#define CUDATIDY_CUDNN(form, text, ...)                                        \
  CUDATIDY_LIBRARY(form, text, "cuDNN", cudnnStatus_t,                         \
      cudatidy_status != CUDNN_STATUS_SUCCESS,                                 \
      cudnnGetErrorString(cudatidy_status),                                    \
      cudatidy_status == CUDNN_STATUS_EXECUTION_FAILED ||                      \
      CUDATIDY_CODE / 1000 == 5, __VA_ARGS__)
#define CUDATIDY_CUDNN_CHECK(...)        CUDATIDY_CUDNN(CUDATIDY_EXIT, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUDNN_CHECK_THROW(...)  CUDATIDY_CUDNN(CUDATIDY_THROW, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUDNN_CHECK_RETURN(...) CUDATIDY_CUDNN(CUDATIDY_RETURN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUDNN_CHECK_WARN(...)   CUDATIDY_CUDNN(CUDATIDY_WARN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUDNN_CHECK_FAIL(...)   CUDATIDY_CUDNN(CUDATIDY_FAIL, #__VA_ARGS__, __VA_ARGS__)
#endif

#ifndef CUDATIDY_NCCL
// NCCL
CUDATIDY_NAMES(cudatidy_nccl_name,
  {0, "ncclSuccess"}, {1, "ncclUnhandledCudaError"}, {2, "ncclSystemError"},
  {3, "ncclInternalError"}, {4, "ncclInvalidArgument"}, {5, "ncclInvalidUsage"},
  {6, "ncclRemoteError"}, {7, "ncclInProgress"})
#define CUDATIDY_NCCL(form, text, ...)                                         \
  CUDATIDY_LIBRARY(form, text, "NCCL", ncclResult_t,                           \
      cudatidy_status != ncclSuccess && cudatidy_status != ncclInProgress,     \
      cudatidy_nccl_name(CUDATIDY_CODE),                                       \
      cudatidy_status == ncclUnhandledCudaError, __VA_ARGS__)
#define CUDATIDY_NCCL_CHECK(...)        CUDATIDY_NCCL(CUDATIDY_EXIT, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_NCCL_CHECK_THROW(...)  CUDATIDY_NCCL(CUDATIDY_THROW, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_NCCL_CHECK_RETURN(...) CUDATIDY_NCCL(CUDATIDY_RETURN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_NCCL_CHECK_WARN(...)   CUDATIDY_NCCL(CUDATIDY_WARN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_NCCL_CHECK_FAIL(...)   CUDATIDY_NCCL(CUDATIDY_FAIL, #__VA_ARGS__, __VA_ARGS__)
#endif

#ifndef CUDATIDY_NVRTC
// NVRTC
#define CUDATIDY_NVRTC(form, text, ...)                                        \
  do {                                                                         \
    CUDATIDY_EVALUATE(nvrtcResult, __VA_ARGS__);                               \
    form(cudatidy_status != NVRTC_SUCCESS, 0, (void)0, "NVRTC", text,          \
         nvrtcGetErrorString(cudatidy_status), "", "");                        \
  } while (0)
#define CUDATIDY_NVRTC_CHECK(...)        CUDATIDY_NVRTC(CUDATIDY_EXIT, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_NVRTC_CHECK_THROW(...)  CUDATIDY_NVRTC(CUDATIDY_THROW, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_NVRTC_CHECK_RETURN(...) CUDATIDY_NVRTC(CUDATIDY_RETURN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_NVRTC_CHECK_WARN(...)   CUDATIDY_NVRTC(CUDATIDY_WARN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_NVRTC_CHECK_FAIL(...)   CUDATIDY_NVRTC(CUDATIDY_FAIL, #__VA_ARGS__, __VA_ARGS__)
#endif

#ifndef CUDATIDY_NPP
// NPP
CUDATIDY_NAMES(cudatidy_npp_name,
  {-9999, "NPP_NOT_SUPPORTED_MODE_ERROR"},
  {-9998, "NPP_LIBRARY_VERSION_MISMATCH_ERROR"},
  {-1032, "NPP_INVALID_HOST_POINTER_ERROR"},
  {-1031, "NPP_INVALID_DEVICE_POINTER_ERROR"},
  {-1030, "NPP_LUT_PALETTE_BITSIZE_ERROR"},
  {-1028, "NPP_ZC_MODE_NOT_SUPPORTED_ERROR"},
  {-1027, "NPP_NOT_SUFFICIENT_COMPUTE_CAPABILITY"},
  {-1024, "NPP_TEXTURE_BIND_ERROR"},
  {-1020, "NPP_WRONG_INTERSECTION_ROI_ERROR"},
  {-1006, "NPP_HAAR_CLASSIFIER_PIXEL_MATCH_ERROR"},
  {-1005, "NPP_MEMFREE_ERROR"}, {-1004, "NPP_MEMSET_ERROR"},
  {-1003, "NPP_MEMCPY_ERROR"}, {-1002, "NPP_ALIGNMENT_ERROR"},
  {-1000, "NPP_CUDA_KERNEL_EXECUTION_ERROR"}, {-215, "NPP_STREAM_CTX_ERROR"},
  {-213, "NPP_ROUND_MODE_NOT_SUPPORTED_ERROR"},
  {-210, "NPP_QUALITY_INDEX_ERROR"}, {-201, "NPP_RESIZE_NO_OPERATION_ERROR"},
  {-109, "NPP_OVERFLOW_ERROR"}, {-108, "NPP_NOT_EVEN_STEP_ERROR"},
  {-107, "NPP_HISTOGRAM_NUMBER_OF_LEVELS_ERROR"},
  {-106, "NPP_LUT_NUMBER_OF_LEVELS_ERROR"}, {-61, "NPP_CORRUPTED_DATA_ERROR"},
  {-60, "NPP_CHANNEL_ORDER_ERROR"}, {-59, "NPP_ZERO_MASK_VALUE_ERROR"},
  {-58, "NPP_QUADRANGLE_ERROR"}, {-57, "NPP_RECTANGLE_ERROR"},
  {-56, "NPP_COEFFICIENT_ERROR"}, {-53, "NPP_NUMBER_OF_CHANNELS_ERROR"},
  {-52, "NPP_COI_ERROR"}, {-51, "NPP_DIVISOR_ERROR"},
  {-47, "NPP_CHANNEL_ERROR"}, {-37, "NPP_STRIDE_ERROR"},
  {-34, "NPP_ANCHOR_ERROR"}, {-33, "NPP_MASK_SIZE_ERROR"},
  {-23, "NPP_RESIZE_FACTOR_ERROR"}, {-22, "NPP_INTERPOLATION_ERROR"},
  {-21, "NPP_MIRROR_FLIP_ERROR"}, {-20, "NPP_MOMENT_00_ZERO_ERROR"},
  {-19, "NPP_THRESHOLD_NEGATIVE_LEVEL_ERROR"}, {-18, "NPP_THRESHOLD_ERROR"},
  {-17, "NPP_CONTEXT_MATCH_ERROR"}, {-16, "NPP_FFT_FLAG_ERROR"},
  {-15, "NPP_FFT_ORDER_ERROR"}, {-14, "NPP_STEP_ERROR"},
  {-13, "NPP_SCALE_RANGE_ERROR"}, {-12, "NPP_DATA_TYPE_ERROR"},
  {-11, "NPP_OUT_OFF_RANGE_ERROR"}, {-10, "NPP_DIVIDE_BY_ZERO_ERROR"},
  {-9, "NPP_MEMORY_ALLOCATION_ERR"}, {-8, "NPP_NULL_POINTER_ERROR"},
  {-7, "NPP_RANGE_ERROR"}, {-6, "NPP_SIZE_ERROR"},
  {-5, "NPP_BAD_ARGUMENT_ERROR"}, {-4, "NPP_NO_MEMORY_ERROR"},
  {-3, "NPP_NOT_IMPLEMENTED_ERROR"}, {-2, "NPP_ERROR"},
  {-1, "NPP_ERROR_RESERVED"}, {0, "NPP_NO_ERROR"},
  {1, "NPP_NO_OPERATION_WARNING"}, {6, "NPP_DIVIDE_BY_ZERO_WARNING"},
  {28, "NPP_AFFINE_QUAD_INCORRECT_WARNING"},
  {29, "NPP_WRONG_INTERSECTION_ROI_WARNING"},
  {30, "NPP_WRONG_INTERSECTION_QUAD_WARNING"}, {35, "NPP_DOUBLE_SIZE_WARNING"},
  {10000, "NPP_MISALIGNED_DST_ROI_WARNING"})
#define CUDATIDY_NPP(form, text, ...)                                          \
  CUDATIDY_LIBRARY(form, text, "NPP", NppStatus,                               \
      cudatidy_status < NPP_NO_ERROR,                                          \
      cudatidy_npp_name(CUDATIDY_CODE),                                        \
      cudatidy_status == NPP_CUDA_KERNEL_EXECUTION_ERROR, __VA_ARGS__)
#define CUDATIDY_NPP_CHECK(...)        CUDATIDY_NPP(CUDATIDY_EXIT, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_NPP_CHECK_THROW(...)  CUDATIDY_NPP(CUDATIDY_THROW, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_NPP_CHECK_RETURN(...) CUDATIDY_NPP(CUDATIDY_RETURN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_NPP_CHECK_WARN(...)   CUDATIDY_NPP(CUDATIDY_WARN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_NPP_CHECK_FAIL(...)   CUDATIDY_NPP(CUDATIDY_FAIL, #__VA_ARGS__, __VA_ARGS__)
#endif

#ifndef CUDATIDY_NVJPEG
// nvJPEG
CUDATIDY_NAMES(cudatidy_nvjpeg_name,
  {0, "NVJPEG_STATUS_SUCCESS"}, {1, "NVJPEG_STATUS_NOT_INITIALIZED"},
  {2, "NVJPEG_STATUS_INVALID_PARAMETER"}, {3, "NVJPEG_STATUS_BAD_JPEG"},
  {4, "NVJPEG_STATUS_JPEG_NOT_SUPPORTED"},
  {5, "NVJPEG_STATUS_ALLOCATOR_FAILURE"}, {6, "NVJPEG_STATUS_EXECUTION_FAILED"},
  {7, "NVJPEG_STATUS_ARCH_MISMATCH"}, {8, "NVJPEG_STATUS_INTERNAL_ERROR"},
  {9, "NVJPEG_STATUS_IMPLEMENTATION_NOT_SUPPORTED"},
  {10, "NVJPEG_STATUS_INCOMPLETE_BITSTREAM"})
#define CUDATIDY_NVJPEG(form, text, ...)                                       \
  CUDATIDY_LIBRARY(form, text, "nvJPEG", nvjpegStatus_t,                       \
      cudatidy_status != NVJPEG_STATUS_SUCCESS,                                \
      cudatidy_nvjpeg_name(CUDATIDY_CODE),                                     \
      cudatidy_status == NVJPEG_STATUS_EXECUTION_FAILED, __VA_ARGS__)
#define CUDATIDY_NVJPEG_CHECK(...)        CUDATIDY_NVJPEG(CUDATIDY_EXIT, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_NVJPEG_CHECK_THROW(...)  CUDATIDY_NVJPEG(CUDATIDY_THROW, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_NVJPEG_CHECK_RETURN(...) CUDATIDY_NVJPEG(CUDATIDY_RETURN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_NVJPEG_CHECK_WARN(...)   CUDATIDY_NVJPEG(CUDATIDY_WARN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_NVJPEG_CHECK_FAIL(...)   CUDATIDY_NVJPEG(CUDATIDY_FAIL, #__VA_ARGS__, __VA_ARGS__)
#endif

#ifndef CUDATIDY_CUFILE
// cuFile
CUDATIDY_NAMES(cudatidy_cufile_name,
  {0, "CU_FILE_SUCCESS"}, {5001, "CU_FILE_DRIVER_NOT_INITIALIZED"},
  {5002, "CU_FILE_DRIVER_INVALID_PROPS"},
  {5003, "CU_FILE_DRIVER_UNSUPPORTED_LIMIT"},
  {5004, "CU_FILE_DRIVER_VERSION_MISMATCH"},
  {5005, "CU_FILE_DRIVER_VERSION_READ_ERROR"}, {5006, "CU_FILE_DRIVER_CLOSING"},
  {5007, "CU_FILE_PLATFORM_NOT_SUPPORTED"}, {5008, "CU_FILE_IO_NOT_SUPPORTED"},
  {5009, "CU_FILE_DEVICE_NOT_SUPPORTED"}, {5010, "CU_FILE_NVFS_DRIVER_ERROR"},
  {5011, "CU_FILE_CUDA_DRIVER_ERROR"}, {5012, "CU_FILE_CUDA_POINTER_INVALID"},
  {5013, "CU_FILE_CUDA_MEMORY_TYPE_INVALID"},
  {5014, "CU_FILE_CUDA_POINTER_RANGE_ERROR"},
  {5015, "CU_FILE_CUDA_CONTEXT_MISMATCH"},
  {5016, "CU_FILE_INVALID_MAPPING_SIZE"},
  {5017, "CU_FILE_INVALID_MAPPING_RANGE"}, {5018, "CU_FILE_INVALID_FILE_TYPE"},
  {5019, "CU_FILE_INVALID_FILE_OPEN_FLAG"}, {5020, "CU_FILE_DIO_NOT_SET"},
  {5022, "CU_FILE_INVALID_VALUE"}, {5023, "CU_FILE_MEMORY_ALREADY_REGISTERED"},
  {5024, "CU_FILE_MEMORY_NOT_REGISTERED"}, {5025, "CU_FILE_PERMISSION_DENIED"},
  {5026, "CU_FILE_DRIVER_ALREADY_OPEN"},
  {5027, "CU_FILE_HANDLE_NOT_REGISTERED"},
  {5028, "CU_FILE_HANDLE_ALREADY_REGISTERED"},
  {5029, "CU_FILE_DEVICE_NOT_FOUND"}, {5030, "CU_FILE_INTERNAL_ERROR"},
  {5031, "CU_FILE_GETNEWFD_FAILED"}, {5033, "CU_FILE_NVFS_SETUP_ERROR"},
  {5034, "CU_FILE_IO_DISABLED"}, {5035, "CU_FILE_BATCH_SUBMIT_FAILED"},
  {5036, "CU_FILE_GPU_MEMORY_PINNING_FAILED"}, {5037, "CU_FILE_BATCH_FULL"},
  {5038, "CU_FILE_ASYNC_NOT_SUPPORTED"},
  {5039, "CU_FILE_INTERNAL_BATCH_SETUP_ERROR"},
  {5040, "CU_FILE_INTERNAL_BATCH_SUBMIT_ERROR"},
  {5041, "CU_FILE_INTERNAL_BATCH_GETSTATUS_ERROR"},
  {5042, "CU_FILE_INTERNAL_BATCH_CANCEL_ERROR"}, {5043, "CU_FILE_NOMEM_ERROR"},
  {5044, "CU_FILE_IO_ERROR"}, {5045, "CU_FILE_INTERNAL_BUF_REGISTER_ERROR"},
  {5046, "CU_FILE_HASH_OPR_ERROR"}, {5047, "CU_FILE_INVALID_CONTEXT_ERROR"},
  {5048, "CU_FILE_NVFS_INTERNAL_DRIVER_ERROR"},
  {5049, "CU_FILE_BATCH_NOCOMPAT_ERROR"}, {5050, "CU_FILE_IO_MAX_ERROR"})
#define CUDATIDY_CUFILE(form, text, ...)                                       \
  do {                                                                         \
    const int cudatidy_status = (__VA_ARGS__).err;                             \
    form(cudatidy_status != CU_FILE_SUCCESS, 0, (void)0, "cuFile", text,       \
         cudatidy_cufile_name(CUDATIDY_CODE), "", "");                         \
  } while (0)
#define CUDATIDY_CUFILE_CHECK(...)        CUDATIDY_CUFILE(CUDATIDY_EXIT, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUFILE_CHECK_THROW(...)  CUDATIDY_CUFILE(CUDATIDY_THROW, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUFILE_CHECK_WARN(...)   CUDATIDY_CUFILE(CUDATIDY_WARN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUFILE_CHECK_FAIL(...)   CUDATIDY_CUFILE(CUDATIDY_FAIL, #__VA_ARGS__, __VA_ARGS__)
#endif

#ifndef CUDATIDY_NVML
// NVML
#define CUDATIDY_NVML(form, text, ...)                                         \
  do {                                                                         \
    CUDATIDY_EVALUATE(nvmlReturn_t, __VA_ARGS__);                              \
    form(cudatidy_status != NVML_SUCCESS, 0, (void)0, "NVML", text,            \
         nvmlErrorString(cudatidy_status), "", "");                            \
  } while (0)
#define CUDATIDY_NVML_CHECK(...)        CUDATIDY_NVML(CUDATIDY_EXIT, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_NVML_CHECK_THROW(...)  CUDATIDY_NVML(CUDATIDY_THROW, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_NVML_CHECK_RETURN(...) CUDATIDY_NVML(CUDATIDY_RETURN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_NVML_CHECK_WARN(...)   CUDATIDY_NVML(CUDATIDY_WARN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_NVML_CHECK_FAIL(...)   CUDATIDY_NVML(CUDATIDY_FAIL, #__VA_ARGS__, __VA_ARGS__)
#endif

#ifndef CUDATIDY_CUPTI
// CUPTI
CUDATIDY_NAMES(cudatidy_cupti_name,
  {0, "CUPTI_SUCCESS"}, {1, "CUPTI_ERROR_INVALID_PARAMETER"},
  {2, "CUPTI_ERROR_INVALID_DEVICE"}, {3, "CUPTI_ERROR_INVALID_CONTEXT"},
  {4, "CUPTI_ERROR_INVALID_EVENT_DOMAIN_ID"},
  {5, "CUPTI_ERROR_INVALID_EVENT_ID"}, {6, "CUPTI_ERROR_INVALID_EVENT_NAME"},
  {7, "CUPTI_ERROR_INVALID_OPERATION"}, {8, "CUPTI_ERROR_OUT_OF_MEMORY"},
  {9, "CUPTI_ERROR_HARDWARE"},
  {10, "CUPTI_ERROR_PARAMETER_SIZE_NOT_SUFFICIENT"},
  {11, "CUPTI_ERROR_API_NOT_IMPLEMENTED"},
  {12, "CUPTI_ERROR_MAX_LIMIT_REACHED"}, {13, "CUPTI_ERROR_NOT_READY"},
  {14, "CUPTI_ERROR_NOT_COMPATIBLE"}, {15, "CUPTI_ERROR_NOT_INITIALIZED"},
  {16, "CUPTI_ERROR_INVALID_METRIC_ID"},
  {17, "CUPTI_ERROR_INVALID_METRIC_NAME"}, {18, "CUPTI_ERROR_QUEUE_EMPTY"},
  {19, "CUPTI_ERROR_INVALID_HANDLE"}, {20, "CUPTI_ERROR_INVALID_STREAM"},
  {21, "CUPTI_ERROR_INVALID_KIND"}, {22, "CUPTI_ERROR_INVALID_EVENT_VALUE"},
  {23, "CUPTI_ERROR_DISABLED"}, {24, "CUPTI_ERROR_INVALID_MODULE"},
  {25, "CUPTI_ERROR_INVALID_METRIC_VALUE"}, {26, "CUPTI_ERROR_HARDWARE_BUSY"},
  {27, "CUPTI_ERROR_NOT_SUPPORTED"},
  {28, "CUPTI_ERROR_UM_PROFILING_NOT_SUPPORTED"},
  {29, "CUPTI_ERROR_UM_PROFILING_NOT_SUPPORTED_ON_DEVICE"},
  {30, "CUPTI_ERROR_UM_PROFILING_NOT_SUPPORTED_ON_NON_P2P_DEVICES"},
  {31, "CUPTI_ERROR_UM_PROFILING_NOT_SUPPORTED_WITH_MPS"},
  {32, "CUPTI_ERROR_CDP_TRACING_NOT_SUPPORTED"},
  {33, "CUPTI_ERROR_VIRTUALIZED_DEVICE_NOT_SUPPORTED"},
  {34, "CUPTI_ERROR_CUDA_COMPILER_NOT_COMPATIBLE"},
  {35, "CUPTI_ERROR_INSUFFICIENT_PRIVILEGES"},
  {36, "CUPTI_ERROR_OLD_PROFILER_API_INITIALIZED"},
  {37, "CUPTI_ERROR_OPENACC_UNDEFINED_ROUTINE"},
  {38, "CUPTI_ERROR_LEGACY_PROFILER_NOT_SUPPORTED"},
  {39, "CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED"},
  {40, "CUPTI_ERROR_VIRTUALIZED_DEVICE_INSUFFICIENT_PRIVILEGES"},
  {41, "CUPTI_ERROR_CONFIDENTIAL_COMPUTING_NOT_SUPPORTED"},
  {42, "CUPTI_ERROR_CMP_DEVICE_NOT_SUPPORTED"},
  {43, "CUPTI_ERROR_MIG_DEVICE_NOT_SUPPORTED"},
  {44, "CUPTI_ERROR_SLI_DEVICE_NOT_SUPPORTED"},
  {45, "CUPTI_ERROR_WSL_DEVICE_NOT_SUPPORTED"},
  {46, "CUPTI_ERROR_INVALID_CHIP_NAME"}, {999, "CUPTI_ERROR_UNKNOWN"})
#define CUDATIDY_CUPTI(form, text, ...)                                        \
  do {                                                                         \
    CUDATIDY_EVALUATE(CUptiResult, __VA_ARGS__);                               \
    form(cudatidy_status != CUPTI_SUCCESS, 0, (void)0, "CUPTI", text,          \
         cudatidy_cupti_name(CUDATIDY_CODE), "", "");                          \
  } while (0)
#define CUDATIDY_CUPTI_CHECK(...)        CUDATIDY_CUPTI(CUDATIDY_EXIT, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUPTI_CHECK_THROW(...)  CUDATIDY_CUPTI(CUDATIDY_THROW, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUPTI_CHECK_RETURN(...) CUDATIDY_CUPTI(CUDATIDY_RETURN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUPTI_CHECK_WARN(...)   CUDATIDY_CUPTI(CUDATIDY_WARN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUPTI_CHECK_FAIL(...)   CUDATIDY_CUPTI(CUDATIDY_FAIL, #__VA_ARGS__, __VA_ARGS__)
#endif

#ifndef CUDATIDY_NVJITLINK
// nvJitLink
CUDATIDY_NAMES(cudatidy_nvjitlink_name,
  {0, "NVJITLINK_SUCCESS"}, {1, "NVJITLINK_ERROR_UNRECOGNIZED_OPTION"},
  {2, "NVJITLINK_ERROR_MISSING_ARCH"}, {3, "NVJITLINK_ERROR_INVALID_INPUT"},
  {4, "NVJITLINK_ERROR_PTX_COMPILE"}, {5, "NVJITLINK_ERROR_NVVM_COMPILE"},
  {6, "NVJITLINK_ERROR_INTERNAL"}, {7, "NVJITLINK_ERROR_THREADPOOL"},
  {8, "NVJITLINK_ERROR_UNRECOGNIZED_INPUT"}, {9, "NVJITLINK_ERROR_FINALIZE"},
  {10, "NVJITLINK_ERROR_NULL_INPUT"},
  {11, "NVJITLINK_ERROR_INCOMPATIBLE_OPTIONS"},
  {12, "NVJITLINK_ERROR_INCORRECT_INPUT_TYPE"},
  {13, "NVJITLINK_ERROR_ARCH_MISMATCH"},
  {14, "NVJITLINK_ERROR_OUTDATED_LIBRARY"},
  {15, "NVJITLINK_ERROR_MISSING_FATBIN"},
  {16, "NVJITLINK_ERROR_UNRECOGNIZED_ARCH"},
  {17, "NVJITLINK_ERROR_UNSUPPORTED_ARCH"},
  {18, "NVJITLINK_ERROR_LTO_NOT_ENABLED"})
#define CUDATIDY_NVJITLINK(form, text, ...)                                    \
  do {                                                                         \
    CUDATIDY_EVALUATE(nvJitLinkResult, __VA_ARGS__);                           \
    form(cudatidy_status != NVJITLINK_SUCCESS, 0, (void)0, "nvJitLink", text,  \
         cudatidy_nvjitlink_name(CUDATIDY_CODE), "", "");                      \
  } while (0)
#define CUDATIDY_NVJITLINK_CHECK(...)        CUDATIDY_NVJITLINK(CUDATIDY_EXIT, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_NVJITLINK_CHECK_THROW(...)  CUDATIDY_NVJITLINK(CUDATIDY_THROW, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_NVJITLINK_CHECK_RETURN(...) CUDATIDY_NVJITLINK(CUDATIDY_RETURN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_NVJITLINK_CHECK_WARN(...)   CUDATIDY_NVJITLINK(CUDATIDY_WARN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_NVJITLINK_CHECK_FAIL(...)   CUDATIDY_NVJITLINK(CUDATIDY_FAIL, #__VA_ARGS__, __VA_ARGS__)
#endif

#ifndef CUDATIDY_CUDSS
// cuDSS
CUDATIDY_NAMES(cudatidy_cudss_name,
  {0, "CUDSS_STATUS_SUCCESS"}, {1, "CUDSS_STATUS_NOT_INITIALIZED"},
  {2, "CUDSS_STATUS_ALLOC_FAILED"}, {3, "CUDSS_STATUS_INVALID_VALUE"},
  {4, "CUDSS_STATUS_NOT_SUPPORTED"}, {5, "CUDSS_STATUS_EXECUTION_FAILED"},
  {6, "CUDSS_STATUS_INTERNAL_ERROR"})
#define CUDATIDY_CUDSS(form, text, ...)                                        \
  CUDATIDY_LIBRARY(form, text, "cuDSS", cudssStatus_t,                         \
      cudatidy_status != CUDSS_STATUS_SUCCESS,                                 \
      cudatidy_cudss_name(CUDATIDY_CODE),                                      \
      cudatidy_status == CUDSS_STATUS_EXECUTION_FAILED, __VA_ARGS__)
#define CUDATIDY_CUDSS_CHECK(...)        CUDATIDY_CUDSS(CUDATIDY_EXIT, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUDSS_CHECK_THROW(...)  CUDATIDY_CUDSS(CUDATIDY_THROW, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUDSS_CHECK_RETURN(...) CUDATIDY_CUDSS(CUDATIDY_RETURN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUDSS_CHECK_WARN(...)   CUDATIDY_CUDSS(CUDATIDY_WARN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUDSS_CHECK_FAIL(...)   CUDATIDY_CUDSS(CUDATIDY_FAIL, #__VA_ARGS__, __VA_ARGS__)
#endif

#ifndef CUDATIDY_CUTLASS
// CUTLASS
#define CUDATIDY_CUTLASS(form, text, ...)                                      \
  do {                                                                         \
    CUDATIDY_EVALUATE(cutlass::Status, __VA_ARGS__);                           \
    form(cudatidy_status != cutlass::Status::kSuccess, 0, (void)0, "CUTLASS", text, \
         cutlass::cutlassGetStatusString(cudatidy_status), "", "");            \
  } while (0)
#define CUDATIDY_CUTLASS_CHECK(...)        CUDATIDY_CUTLASS(CUDATIDY_EXIT, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUTLASS_CHECK_THROW(...)  CUDATIDY_CUTLASS(CUDATIDY_THROW, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUTLASS_CHECK_RETURN(...) CUDATIDY_CUTLASS(CUDATIDY_RETURN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUTLASS_CHECK_WARN(...)   CUDATIDY_CUTLASS(CUDATIDY_WARN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUTLASS_CHECK_FAIL(...)   CUDATIDY_CUTLASS(CUDATIDY_FAIL, #__VA_ARGS__, __VA_ARGS__)
#endif

#ifndef CUDATIDY_CUTENSOR
// cuTENSOR
#define CUDATIDY_CUTENSOR(form, text, ...)                                     \
  CUDATIDY_LIBRARY(form, text, "cuTENSOR", cutensorStatus_t,                   \
      cudatidy_status != CUTENSOR_STATUS_SUCCESS,                              \
      cutensorGetErrorString(cudatidy_status),                                 \
      cudatidy_status == CUTENSOR_STATUS_EXECUTION_FAILED ||                   \
      cudatidy_status == CUTENSOR_STATUS_CUDA_ERROR, __VA_ARGS__)
#define CUDATIDY_CUTENSOR_CHECK(...)        CUDATIDY_CUTENSOR(CUDATIDY_EXIT, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUTENSOR_CHECK_THROW(...)  CUDATIDY_CUTENSOR(CUDATIDY_THROW, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUTENSOR_CHECK_RETURN(...) CUDATIDY_CUTENSOR(CUDATIDY_RETURN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUTENSOR_CHECK_WARN(...)   CUDATIDY_CUTENSOR(CUDATIDY_WARN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUTENSOR_CHECK_FAIL(...)   CUDATIDY_CUTENSOR(CUDATIDY_FAIL, #__VA_ARGS__, __VA_ARGS__)
#endif

#ifndef CUDATIDY_OPTIX
// OptiX
CUDATIDY_NAMES(cudatidy_optix_name,
  {0, "OPTIX_SUCCESS"}, {7001, "OPTIX_ERROR_INVALID_VALUE"},
  {7002, "OPTIX_ERROR_HOST_OUT_OF_MEMORY"},
  {7003, "OPTIX_ERROR_INVALID_OPERATION"}, {7004, "OPTIX_ERROR_FILE_IO_ERROR"},
  {7005, "OPTIX_ERROR_INVALID_FILE_FORMAT"},
  {7010, "OPTIX_ERROR_DISK_CACHE_INVALID_PATH"},
  {7011, "OPTIX_ERROR_DISK_CACHE_PERMISSION_ERROR"},
  {7012, "OPTIX_ERROR_DISK_CACHE_DATABASE_ERROR"},
  {7013, "OPTIX_ERROR_DISK_CACHE_INVALID_DATA"},
  {7050, "OPTIX_ERROR_LAUNCH_FAILURE"},
  {7051, "OPTIX_ERROR_INVALID_DEVICE_CONTEXT"},
  {7052, "OPTIX_ERROR_CUDA_NOT_INITIALIZED"},
  {7053, "OPTIX_ERROR_VALIDATION_FAILURE"}, {7200, "OPTIX_ERROR_INVALID_INPUT"},
  {7201, "OPTIX_ERROR_INVALID_LAUNCH_PARAMETER"},
  {7202, "OPTIX_ERROR_INVALID_PAYLOAD_ACCESS"},
  {7203, "OPTIX_ERROR_INVALID_ATTRIBUTE_ACCESS"},
  {7204, "OPTIX_ERROR_INVALID_FUNCTION_USE"},
  {7205, "OPTIX_ERROR_INVALID_FUNCTION_ARGUMENTS"},
  {7250, "OPTIX_ERROR_PIPELINE_OUT_OF_CONSTANT_MEMORY"},
  {7251, "OPTIX_ERROR_PIPELINE_LINK_ERROR"},
  {7270, "OPTIX_ERROR_ILLEGAL_DURING_TASK_EXECUTE"},
  {7290, "OPTIX_ERROR_CREATION_CANCELED"},
  {7299, "OPTIX_ERROR_INTERNAL_COMPILER_ERROR"},
  {7300, "OPTIX_ERROR_DENOISER_MODEL_NOT_SET"},
  {7301, "OPTIX_ERROR_DENOISER_NOT_INITIALIZED"},
  {7400, "OPTIX_ERROR_NOT_COMPATIBLE"},
  {7500, "OPTIX_ERROR_PAYLOAD_TYPE_MISMATCH"},
  {7501, "OPTIX_ERROR_PAYLOAD_TYPE_RESOLUTION_FAILED"},
  {7502, "OPTIX_ERROR_PAYLOAD_TYPE_ID_INVALID"},
  {7800, "OPTIX_ERROR_NOT_SUPPORTED"},
  {7801, "OPTIX_ERROR_UNSUPPORTED_ABI_VERSION"},
  {7802, "OPTIX_ERROR_FUNCTION_TABLE_SIZE_MISMATCH"},
  {7803, "OPTIX_ERROR_INVALID_ENTRY_FUNCTION_OPTIONS"},
  {7804, "OPTIX_ERROR_LIBRARY_NOT_FOUND"},
  {7805, "OPTIX_ERROR_ENTRY_SYMBOL_NOT_FOUND"},
  {7806, "OPTIX_ERROR_LIBRARY_UNLOAD_FAILURE"},
  {7807, "OPTIX_ERROR_DEVICE_OUT_OF_MEMORY"},
  {7808, "OPTIX_ERROR_INVALID_POINTER"}, {7809, "OPTIX_ERROR_SYMBOL_NOT_FOUND"},
  {7900, "OPTIX_ERROR_CUDA_ERROR"}, {7990, "OPTIX_ERROR_INTERNAL_ERROR"},
  {7999, "OPTIX_ERROR_UNKNOWN"})
#define CUDATIDY_OPTIX(form, text, ...)                                        \
  CUDATIDY_LIBRARY(form, text, "OptiX", OptixResult,                           \
      cudatidy_status != OPTIX_SUCCESS,                                        \
      cudatidy_optix_name(CUDATIDY_CODE),                                      \
      cudatidy_status == OPTIX_ERROR_LAUNCH_FAILURE ||                         \
      cudatidy_status == OPTIX_ERROR_CUDA_ERROR, __VA_ARGS__)
#define CUDATIDY_OPTIX_CHECK(...)        CUDATIDY_OPTIX(CUDATIDY_EXIT, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_OPTIX_CHECK_THROW(...)  CUDATIDY_OPTIX(CUDATIDY_THROW, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_OPTIX_CHECK_RETURN(...) CUDATIDY_OPTIX(CUDATIDY_RETURN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_OPTIX_CHECK_WARN(...)   CUDATIDY_OPTIX(CUDATIDY_WARN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_OPTIX_CHECK_FAIL(...)   CUDATIDY_OPTIX(CUDATIDY_FAIL, #__VA_ARGS__, __VA_ARGS__)
#endif

#ifndef CUDATIDY_CUDA_CHECK_DEVICE
// These two report and go on, in device code too.
#ifdef __CUDACC__
inline __host__ __device__ void
cudatidy_warn(cudaError_t status_, const char *file_, int line_,
              const char *call_, const char *detail_) {
  if (status_ == cudaSuccess)
    return;
  const int code_ = static_cast<int>(status_);
  const char *const library_ = "CUDA runtime", *const lead_ = "";
#if !defined(__CUDA_ARCH__) || defined(__CUDACC_RDC__)
  (void)cudaGetLastError();
  const char *const name_ = cudaGetErrorName(status_);
#else // Device code can call the runtime only with -rdc=true.
  const char *const name_ = "status";
#endif
#ifdef __CUDA_ARCH__
  printf(CUDATIDY_MESSAGE("\n"));
#else
  if (status_ != cudaErrorCudartUnloading)
    fprintf(stderr, CUDATIDY_MESSAGE("\n"));
#endif
}

#define CUDATIDY_CUDA_CHECK_DEVICE(...)                                        \
  cudatidy_warn((__VA_ARGS__), __FILE__, __LINE__, #__VA_ARGS__, "")
#define CUDATIDY_CUDA_CHECK_LAUNCH_DEVICE()                                    \
  cudatidy_warn(cudaGetLastError(), __FILE__, __LINE__, "kernel launch",       \
                CUDATIDY_LAUNCH_CAUSES)
#else
#define CUDATIDY_CUDA_CHECK_DEVICE CUDATIDY_CUDA_CHECK_WARN
#define CUDATIDY_CUDA_CHECK_LAUNCH_DEVICE CUDATIDY_CUDA_CHECK_LAUNCH_WARN
#endif
#endif

// Each include chooses for itself. A name that is already defined stays yours.
#ifndef CUDATIDY_NO_SHORT_NAMES
#ifndef CUDA_CHECK
#define CUDA_CHECK CUDATIDY_CUDA_CHECK
#endif
#ifndef CUDA_CHECK_THROW
#define CUDA_CHECK_THROW CUDATIDY_CUDA_CHECK_THROW
#endif
#ifndef CUDA_CHECK_RETURN
#define CUDA_CHECK_RETURN CUDATIDY_CUDA_CHECK_RETURN
#endif
#ifndef CUDA_CHECK_WARN
#define CUDA_CHECK_WARN CUDATIDY_CUDA_CHECK_WARN
#endif
#ifndef CUDA_CHECK_FAIL
#define CUDA_CHECK_FAIL CUDATIDY_CUDA_CHECK_FAIL
#endif
#ifndef CUDA_CHECK_LAUNCH
#define CUDA_CHECK_LAUNCH CUDATIDY_CUDA_CHECK_LAUNCH
#endif
#ifndef CUDA_CHECK_LAUNCH_THROW
#define CUDA_CHECK_LAUNCH_THROW CUDATIDY_CUDA_CHECK_LAUNCH_THROW
#endif
#ifndef CUDA_CHECK_LAUNCH_RETURN
#define CUDA_CHECK_LAUNCH_RETURN CUDATIDY_CUDA_CHECK_LAUNCH_RETURN
#endif
#ifndef CUDA_CHECK_LAUNCH_WARN
#define CUDA_CHECK_LAUNCH_WARN CUDATIDY_CUDA_CHECK_LAUNCH_WARN
#endif
#ifndef CU_CHECK
#define CU_CHECK CUDATIDY_CU_CHECK
#endif
#ifndef CU_CHECK_THROW
#define CU_CHECK_THROW CUDATIDY_CU_CHECK_THROW
#endif
#ifndef CU_CHECK_RETURN
#define CU_CHECK_RETURN CUDATIDY_CU_CHECK_RETURN
#endif
#ifndef CU_CHECK_WARN
#define CU_CHECK_WARN CUDATIDY_CU_CHECK_WARN
#endif
#ifndef CU_CHECK_FAIL
#define CU_CHECK_FAIL CUDATIDY_CU_CHECK_FAIL
#endif
#ifndef CUBLAS_CHECK
#define CUBLAS_CHECK CUDATIDY_CUBLAS_CHECK
#endif
#ifndef CUBLAS_CHECK_THROW
#define CUBLAS_CHECK_THROW CUDATIDY_CUBLAS_CHECK_THROW
#endif
#ifndef CUBLAS_CHECK_RETURN
#define CUBLAS_CHECK_RETURN CUDATIDY_CUBLAS_CHECK_RETURN
#endif
#ifndef CUBLAS_CHECK_WARN
#define CUBLAS_CHECK_WARN CUDATIDY_CUBLAS_CHECK_WARN
#endif
#ifndef CUBLAS_CHECK_FAIL
#define CUBLAS_CHECK_FAIL CUDATIDY_CUBLAS_CHECK_FAIL
#endif
#ifndef CUSPARSE_CHECK
#define CUSPARSE_CHECK CUDATIDY_CUSPARSE_CHECK
#endif
#ifndef CUSPARSE_CHECK_THROW
#define CUSPARSE_CHECK_THROW CUDATIDY_CUSPARSE_CHECK_THROW
#endif
#ifndef CUSPARSE_CHECK_RETURN
#define CUSPARSE_CHECK_RETURN CUDATIDY_CUSPARSE_CHECK_RETURN
#endif
#ifndef CUSPARSE_CHECK_WARN
#define CUSPARSE_CHECK_WARN CUDATIDY_CUSPARSE_CHECK_WARN
#endif
#ifndef CUSPARSE_CHECK_FAIL
#define CUSPARSE_CHECK_FAIL CUDATIDY_CUSPARSE_CHECK_FAIL
#endif
#ifndef CUSOLVER_CHECK
#define CUSOLVER_CHECK CUDATIDY_CUSOLVER_CHECK
#endif
#ifndef CUSOLVER_CHECK_THROW
#define CUSOLVER_CHECK_THROW CUDATIDY_CUSOLVER_CHECK_THROW
#endif
#ifndef CUSOLVER_CHECK_RETURN
#define CUSOLVER_CHECK_RETURN CUDATIDY_CUSOLVER_CHECK_RETURN
#endif
#ifndef CUSOLVER_CHECK_WARN
#define CUSOLVER_CHECK_WARN CUDATIDY_CUSOLVER_CHECK_WARN
#endif
#ifndef CUSOLVER_CHECK_FAIL
#define CUSOLVER_CHECK_FAIL CUDATIDY_CUSOLVER_CHECK_FAIL
#endif
#ifndef CUFFT_CHECK
#define CUFFT_CHECK CUDATIDY_CUFFT_CHECK
#endif
#ifndef CUFFT_CHECK_THROW
#define CUFFT_CHECK_THROW CUDATIDY_CUFFT_CHECK_THROW
#endif
#ifndef CUFFT_CHECK_RETURN
#define CUFFT_CHECK_RETURN CUDATIDY_CUFFT_CHECK_RETURN
#endif
#ifndef CUFFT_CHECK_WARN
#define CUFFT_CHECK_WARN CUDATIDY_CUFFT_CHECK_WARN
#endif
#ifndef CUFFT_CHECK_FAIL
#define CUFFT_CHECK_FAIL CUDATIDY_CUFFT_CHECK_FAIL
#endif
#ifndef CURAND_CHECK
#define CURAND_CHECK CUDATIDY_CURAND_CHECK
#endif
#ifndef CURAND_CHECK_THROW
#define CURAND_CHECK_THROW CUDATIDY_CURAND_CHECK_THROW
#endif
#ifndef CURAND_CHECK_RETURN
#define CURAND_CHECK_RETURN CUDATIDY_CURAND_CHECK_RETURN
#endif
#ifndef CURAND_CHECK_WARN
#define CURAND_CHECK_WARN CUDATIDY_CURAND_CHECK_WARN
#endif
#ifndef CURAND_CHECK_FAIL
#define CURAND_CHECK_FAIL CUDATIDY_CURAND_CHECK_FAIL
#endif
#ifndef CUDNN_CHECK
#define CUDNN_CHECK CUDATIDY_CUDNN_CHECK
#endif
#ifndef CUDNN_CHECK_THROW
#define CUDNN_CHECK_THROW CUDATIDY_CUDNN_CHECK_THROW
#endif
#ifndef CUDNN_CHECK_RETURN
#define CUDNN_CHECK_RETURN CUDATIDY_CUDNN_CHECK_RETURN
#endif
#ifndef CUDNN_CHECK_WARN
#define CUDNN_CHECK_WARN CUDATIDY_CUDNN_CHECK_WARN
#endif
#ifndef CUDNN_CHECK_FAIL
#define CUDNN_CHECK_FAIL CUDATIDY_CUDNN_CHECK_FAIL
#endif
#ifndef NCCL_CHECK
#define NCCL_CHECK CUDATIDY_NCCL_CHECK
#endif
#ifndef NCCL_CHECK_THROW
#define NCCL_CHECK_THROW CUDATIDY_NCCL_CHECK_THROW
#endif
#ifndef NCCL_CHECK_RETURN
#define NCCL_CHECK_RETURN CUDATIDY_NCCL_CHECK_RETURN
#endif
#ifndef NCCL_CHECK_WARN
#define NCCL_CHECK_WARN CUDATIDY_NCCL_CHECK_WARN
#endif
#ifndef NCCL_CHECK_FAIL
#define NCCL_CHECK_FAIL CUDATIDY_NCCL_CHECK_FAIL
#endif
#ifndef NVRTC_CHECK
#define NVRTC_CHECK CUDATIDY_NVRTC_CHECK
#endif
#ifndef NVRTC_CHECK_THROW
#define NVRTC_CHECK_THROW CUDATIDY_NVRTC_CHECK_THROW
#endif
#ifndef NVRTC_CHECK_RETURN
#define NVRTC_CHECK_RETURN CUDATIDY_NVRTC_CHECK_RETURN
#endif
#ifndef NVRTC_CHECK_WARN
#define NVRTC_CHECK_WARN CUDATIDY_NVRTC_CHECK_WARN
#endif
#ifndef NVRTC_CHECK_FAIL
#define NVRTC_CHECK_FAIL CUDATIDY_NVRTC_CHECK_FAIL
#endif
#ifndef NPP_CHECK
#define NPP_CHECK CUDATIDY_NPP_CHECK
#endif
#ifndef NPP_CHECK_THROW
#define NPP_CHECK_THROW CUDATIDY_NPP_CHECK_THROW
#endif
#ifndef NPP_CHECK_RETURN
#define NPP_CHECK_RETURN CUDATIDY_NPP_CHECK_RETURN
#endif
#ifndef NPP_CHECK_WARN
#define NPP_CHECK_WARN CUDATIDY_NPP_CHECK_WARN
#endif
#ifndef NPP_CHECK_FAIL
#define NPP_CHECK_FAIL CUDATIDY_NPP_CHECK_FAIL
#endif
#ifndef NVJPEG_CHECK
#define NVJPEG_CHECK CUDATIDY_NVJPEG_CHECK
#endif
#ifndef NVJPEG_CHECK_THROW
#define NVJPEG_CHECK_THROW CUDATIDY_NVJPEG_CHECK_THROW
#endif
#ifndef NVJPEG_CHECK_RETURN
#define NVJPEG_CHECK_RETURN CUDATIDY_NVJPEG_CHECK_RETURN
#endif
#ifndef NVJPEG_CHECK_WARN
#define NVJPEG_CHECK_WARN CUDATIDY_NVJPEG_CHECK_WARN
#endif
#ifndef NVJPEG_CHECK_FAIL
#define NVJPEG_CHECK_FAIL CUDATIDY_NVJPEG_CHECK_FAIL
#endif
#ifndef CUFILE_CHECK
#define CUFILE_CHECK CUDATIDY_CUFILE_CHECK
#endif
#ifndef CUFILE_CHECK_THROW
#define CUFILE_CHECK_THROW CUDATIDY_CUFILE_CHECK_THROW
#endif
#ifndef CUFILE_CHECK_WARN
#define CUFILE_CHECK_WARN CUDATIDY_CUFILE_CHECK_WARN
#endif
#ifndef CUFILE_CHECK_FAIL
#define CUFILE_CHECK_FAIL CUDATIDY_CUFILE_CHECK_FAIL
#endif
#ifndef NVML_CHECK
#define NVML_CHECK CUDATIDY_NVML_CHECK
#endif
#ifndef NVML_CHECK_THROW
#define NVML_CHECK_THROW CUDATIDY_NVML_CHECK_THROW
#endif
#ifndef NVML_CHECK_RETURN
#define NVML_CHECK_RETURN CUDATIDY_NVML_CHECK_RETURN
#endif
#ifndef NVML_CHECK_WARN
#define NVML_CHECK_WARN CUDATIDY_NVML_CHECK_WARN
#endif
#ifndef NVML_CHECK_FAIL
#define NVML_CHECK_FAIL CUDATIDY_NVML_CHECK_FAIL
#endif
#ifndef CUPTI_CHECK
#define CUPTI_CHECK CUDATIDY_CUPTI_CHECK
#endif
#ifndef CUPTI_CHECK_THROW
#define CUPTI_CHECK_THROW CUDATIDY_CUPTI_CHECK_THROW
#endif
#ifndef CUPTI_CHECK_RETURN
#define CUPTI_CHECK_RETURN CUDATIDY_CUPTI_CHECK_RETURN
#endif
#ifndef CUPTI_CHECK_WARN
#define CUPTI_CHECK_WARN CUDATIDY_CUPTI_CHECK_WARN
#endif
#ifndef CUPTI_CHECK_FAIL
#define CUPTI_CHECK_FAIL CUDATIDY_CUPTI_CHECK_FAIL
#endif
#ifndef NVJITLINK_CHECK
#define NVJITLINK_CHECK CUDATIDY_NVJITLINK_CHECK
#endif
#ifndef NVJITLINK_CHECK_THROW
#define NVJITLINK_CHECK_THROW CUDATIDY_NVJITLINK_CHECK_THROW
#endif
#ifndef NVJITLINK_CHECK_RETURN
#define NVJITLINK_CHECK_RETURN CUDATIDY_NVJITLINK_CHECK_RETURN
#endif
#ifndef NVJITLINK_CHECK_WARN
#define NVJITLINK_CHECK_WARN CUDATIDY_NVJITLINK_CHECK_WARN
#endif
#ifndef NVJITLINK_CHECK_FAIL
#define NVJITLINK_CHECK_FAIL CUDATIDY_NVJITLINK_CHECK_FAIL
#endif
#ifndef CUDSS_CHECK
#define CUDSS_CHECK CUDATIDY_CUDSS_CHECK
#endif
#ifndef CUDSS_CHECK_THROW
#define CUDSS_CHECK_THROW CUDATIDY_CUDSS_CHECK_THROW
#endif
#ifndef CUDSS_CHECK_RETURN
#define CUDSS_CHECK_RETURN CUDATIDY_CUDSS_CHECK_RETURN
#endif
#ifndef CUDSS_CHECK_WARN
#define CUDSS_CHECK_WARN CUDATIDY_CUDSS_CHECK_WARN
#endif
#ifndef CUDSS_CHECK_FAIL
#define CUDSS_CHECK_FAIL CUDATIDY_CUDSS_CHECK_FAIL
#endif
#ifndef CUTLASS_CHECK
#define CUTLASS_CHECK CUDATIDY_CUTLASS_CHECK
#endif
#ifndef CUTLASS_CHECK_THROW
#define CUTLASS_CHECK_THROW CUDATIDY_CUTLASS_CHECK_THROW
#endif
#ifndef CUTLASS_CHECK_RETURN
#define CUTLASS_CHECK_RETURN CUDATIDY_CUTLASS_CHECK_RETURN
#endif
#ifndef CUTLASS_CHECK_WARN
#define CUTLASS_CHECK_WARN CUDATIDY_CUTLASS_CHECK_WARN
#endif
#ifndef CUTLASS_CHECK_FAIL
#define CUTLASS_CHECK_FAIL CUDATIDY_CUTLASS_CHECK_FAIL
#endif
#ifndef CUTENSOR_CHECK
#define CUTENSOR_CHECK CUDATIDY_CUTENSOR_CHECK
#endif
#ifndef CUTENSOR_CHECK_THROW
#define CUTENSOR_CHECK_THROW CUDATIDY_CUTENSOR_CHECK_THROW
#endif
#ifndef CUTENSOR_CHECK_RETURN
#define CUTENSOR_CHECK_RETURN CUDATIDY_CUTENSOR_CHECK_RETURN
#endif
#ifndef CUTENSOR_CHECK_WARN
#define CUTENSOR_CHECK_WARN CUDATIDY_CUTENSOR_CHECK_WARN
#endif
#ifndef CUTENSOR_CHECK_FAIL
#define CUTENSOR_CHECK_FAIL CUDATIDY_CUTENSOR_CHECK_FAIL
#endif
#ifndef OPTIX_CHECK
#define OPTIX_CHECK CUDATIDY_OPTIX_CHECK
#endif
#ifndef OPTIX_CHECK_THROW
#define OPTIX_CHECK_THROW CUDATIDY_OPTIX_CHECK_THROW
#endif
#ifndef OPTIX_CHECK_RETURN
#define OPTIX_CHECK_RETURN CUDATIDY_OPTIX_CHECK_RETURN
#endif
#ifndef OPTIX_CHECK_WARN
#define OPTIX_CHECK_WARN CUDATIDY_OPTIX_CHECK_WARN
#endif
#ifndef OPTIX_CHECK_FAIL
#define OPTIX_CHECK_FAIL CUDATIDY_OPTIX_CHECK_FAIL
#endif
#ifndef CUDA_CHECK_DEVICE
#define CUDA_CHECK_DEVICE CUDATIDY_CUDA_CHECK_DEVICE
#endif
#ifndef CUDA_CHECK_LAUNCH_DEVICE
#define CUDA_CHECK_LAUNCH_DEVICE CUDATIDY_CUDA_CHECK_LAUNCH_DEVICE
#endif
#endif // CUDATIDY_NO_SHORT_NAMES
#undef CUDATIDY_NO_SHORT_NAMES
// clang-format on
