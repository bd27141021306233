// Checks for the statuses of CUDA and its libraries, in C and C++.
// This file comes with cuda-tidy.
//
// P is CUDA (the runtime), CU (the driver), CUBLAS, CUSPARSE, CUSOLVER, CUFFT,
// CURAND, CUDNN, NCCL or NVRTC. When the call fails:
//
//   P_CHECK(call);          reports and exits
//   P_CHECK_THROW(call);    throws cudatidy_error (exits without exceptions)
//   P_CHECK_RETURN(call);   reports and returns the status
//   P_CHECK_WARN(call);     reports and goes on
//   P_CHECK_FAIL(status);   reports and exits, whatever the status
//
// After a kernel launch, write CUDA_CHECK_LAUNCH(); or its _THROW, _RETURN or
// _WARN form. CUDA_CHECK_DEVICE(call); and CUDA_CHECK_LAUNCH_DEVICE(); report
// and go on, in device code too.
//
// Every name also exists with CUDATIDY_ in front. Define before the include:
//
//   CUDATIDY_NO_SHORT_NAMES   to get only those long names
//   CUDATIDY_PEEK_RUNTIME     to add the runtime's last error to a library's
//                             EXECUTION_FAILED outside CUDA sources too

// clang-format off
#ifndef CUDATIDY_CHECK_H
#define CUDATIDY_CHECK_H

// Only the macros name anything of a library. So this file can be included
// before or after a library's header, and you link only what you check.
#ifdef __cplusplus
extern "C++" { // In case the include stands inside extern "C".
#endif

#include <stdio.h>
#include <stdlib.h>

#ifdef __cplusplus
#define CUDATIDY_INLINE inline
#define CUDATIDY_CODE static_cast<int>(cudatidy_status)
#else
#define CUDATIDY_INLINE static __inline
#define CUDATIDY_CODE ((int)cudatidy_status)
#endif

// Evaluates the call into cudatidy_status, and rejects another library's
// status. C would convert that silently, and its enumerators are ints.
#if !defined(__cplusplus) && defined(__GNUC__)
#define CUDATIDY_EVALUATE(type, ...)                                           \
  __extension__ __auto_type cudatidy_given = (__VA_ARGS__);                    \
  const type cudatidy_status = (type)cudatidy_given;                           \
  (void)__extension__ _Generic(cudatidy_given, type: 0, int: 0)
#else
#define CUDATIDY_EVALUATE(type, ...) const type cudatidy_status = (__VA_ARGS__)
#endif

// ---- Reports ----------------------------------------------------------------

// The underscores keep these clear of your macros and of -Wshadow.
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

// ---- Forms: what a check does about a failure -------------------------------

// A form that lets the program live runs `clear`, so that the next launch is
// not blamed for this failure.
#define CUDATIDY_FAIL(failed, closing, clear, ...)                             \
  cudatidy_report(CUDATIDY_HERE, __VA_ARGS__);                                 \
  cudatidy_exit()
#define CUDATIDY_EXIT(failed, closing, clear, ...)                             \
  if (failed) {                                                                \
    cudatidy_report(CUDATIDY_HERE, __VA_ARGS__);                               \
    cudatidy_exit();                                                           \
  }
#define CUDATIDY_RETURN(failed, closing, clear, ...)                           \
  if (failed) {                                                                \
    clear;                                                                     \
    cudatidy_report(CUDATIDY_HERE, __VA_ARGS__);                               \
    return cudatidy_status;                                                    \
  }
#define CUDATIDY_WARN(failed, closing, clear, ...)                             \
  if (failed) {                                                                \
    clear;                                                                     \
    if (!(closing))                                                            \
      cudatidy_report(CUDATIDY_HERE, __VA_ARGS__);                             \
  }

#if defined(__cplusplus) && (defined(__EXCEPTIONS) || defined(_CPPUNWIND))
#include <exception>

class cudatidy_error : public std::exception {
public:
  cudatidy_error(CUDATIDY_PARAMETERS) : source_(library_), status_(code_) {
    snprintf(message_, sizeof message_, CUDATIDY_MESSAGE(""));
  }
  // "CUDA runtime", "cuBLAS" and so on.
  const char *library() const { return source_; }
  // The value of that library's enumerator.
  int status() const { return status_; }
#if __cplusplus >= 201103L || defined(_MSC_VER)
  const char *what() const noexcept override { return message_; }
#else
  const char *what() const throw() { return message_; }
#endif

private:
  const char *source_;
  int status_;
  char message_[2048];
};

#define CUDATIDY_THROW(failed, closing, clear, ...)                            \
  if (failed) {                                                                \
    clear;                                                                     \
    throw cudatidy_error(CUDATIDY_HERE, __VA_ARGS__);                          \
  }
#else
#define CUDATIDY_THROW CUDATIDY_EXIT
#endif

// ---- The runtime and the driver ---------------------------------------------

#define CUDATIDY_RUNTIME(form, clear, text, lead, detail, ...)                 \
  do {                                                                         \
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
#define CUDATIDY_LAUNCH(form)                                                  \
  CUDATIDY_RUNTIME(form, (void)0, "kernel launch", "",                         \
                   CUDATIDY_LAUNCH_CAUSES, cudaGetLastError())

#define CUDATIDY_CU(form, text, ...)                                           \
  do {                                                                         \
    const char *cudatidy_name;                                                 \
    CUDATIDY_EVALUATE(CUresult, __VA_ARGS__);                                  \
    form(cudatidy_status != CUDA_SUCCESS,                                      \
         cudatidy_status == CUDA_ERROR_DEINITIALIZED, (void)0, "CUDA driver",  \
         text, cuGetErrorName(cudatidy_status, &cudatidy_name) == CUDA_SUCCESS \
                   ? cudatidy_name : "unknown status", "", "");                \
  } while (0)

// ---- Device code ------------------------------------------------------------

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

// ---- The libraries ----------------------------------------------------------

// When a library's kernel fails, only the runtime knows why. Peeking leaves
// the error for the check that it belongs to.
#if defined(__CUDACC__) || defined(CUDATIDY_PEEK_RUNTIME)
#include <cuda_runtime_api.h>
#define CUDATIDY_CAUSE(kernel_failed)                                          \
  "; the runtime's last error is ",                                            \
  (kernel_failed) ? cudaGetErrorName(cudaPeekAtLastError()) : ""
#else
#define CUDATIDY_CAUSE(kernel_failed) "", ""
#endif

#define CUDATIDY_LIBRARY(form, text, library, type, failed, name,              \
                         kernel_failed, ...)                                   \
  do {                                                                         \
    CUDATIDY_EVALUATE(type, __VA_ARGS__);                                      \
    form(failed, 0, (void)0, library, text, name,                              \
         CUDATIDY_CAUSE(kernel_failed));                                       \
  } while (0)

#define CUDATIDY_CUBLAS(form, text, ...)                                       \
  CUDATIDY_LIBRARY(form, text, "cuBLAS", cublasStatus_t,                       \
      cudatidy_status != CUBLAS_STATUS_SUCCESS,                                \
      cudatidy_cublas_name(CUDATIDY_CODE),                                     \
      cudatidy_status == CUBLAS_STATUS_EXECUTION_FAILED, __VA_ARGS__)
#define CUDATIDY_CUSPARSE(form, text, ...)                                     \
  CUDATIDY_LIBRARY(form, text, "cuSPARSE", cusparseStatus_t,                   \
      cudatidy_status != CUSPARSE_STATUS_SUCCESS,                              \
      cusparseGetErrorName(cudatidy_status),                                   \
      cudatidy_status == CUSPARSE_STATUS_EXECUTION_FAILED, __VA_ARGS__)
#define CUDATIDY_CUSOLVER(form, text, ...)                                     \
  CUDATIDY_LIBRARY(form, text, "cuSOLVER", cusolverStatus_t,                   \
      cudatidy_status != CUSOLVER_STATUS_SUCCESS,                              \
      cudatidy_cusolver_name(CUDATIDY_CODE),                                   \
      cudatidy_status == CUSOLVER_STATUS_EXECUTION_FAILED, __VA_ARGS__)
#define CUDATIDY_CUFFT(form, text, ...)                                        \
  CUDATIDY_LIBRARY(form, text, "cuFFT", cufftResult,                           \
      cudatidy_status != CUFFT_SUCCESS,                                        \
      cudatidy_cufft_name(CUDATIDY_CODE),                                      \
      cudatidy_status == CUFFT_EXEC_FAILED, __VA_ARGS__)
#define CUDATIDY_CURAND(form, text, ...)                                       \
  CUDATIDY_LIBRARY(form, text, "cuRAND", curandStatus_t,                       \
      cudatidy_status != CURAND_STATUS_SUCCESS,                                \
      cudatidy_curand_name(CUDATIDY_CODE),                                     \
      cudatidy_status == CURAND_STATUS_LAUNCH_FAILURE ||                       \
      cudatidy_status == CURAND_STATUS_PREEXISTING_FAILURE, __VA_ARGS__)
// cuDNN 9 numbers its kinds of EXECUTION_FAILED from 5000.
#define CUDATIDY_CUDNN(form, text, ...)                                        \
  CUDATIDY_LIBRARY(form, text, "cuDNN", cudnnStatus_t,                         \
      cudatidy_status != CUDNN_STATUS_SUCCESS,                                 \
      cudnnGetErrorString(cudatidy_status),                                    \
      cudatidy_status == CUDNN_STATUS_EXECUTION_FAILED ||                      \
      CUDATIDY_CODE / 1000 == 5, __VA_ARGS__)
#define CUDATIDY_NCCL(form, text, ...)                                         \
  CUDATIDY_LIBRARY(form, text, "NCCL", ncclResult_t,                           \
      cudatidy_status != ncclSuccess && cudatidy_status != ncclInProgress,     \
      cudatidy_nccl_name(CUDATIDY_CODE),                                       \
      cudatidy_status == ncclUnhandledCudaError, __VA_ARGS__)
#define CUDATIDY_NVRTC(form, text, ...)                                        \
  do {                                                                         \
    CUDATIDY_EVALUATE(nvrtcResult, __VA_ARGS__);                               \
    form(cudatidy_status != NVRTC_SUCCESS, 0, (void)0, "NVRTC", text,          \
         nvrtcGetErrorString(cudatidy_status), "", "");                        \
  } while (0)

// ---- Names of statuses, where the library has no function for them ----------

// By number, because enumerators come and go between releases. cuBLAS has such
// a function, but a program that links only cuBLASLt does not.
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

CUDATIDY_NAMES(cudatidy_cublas_name,
  {0, "CUBLAS_STATUS_SUCCESS"}, {1, "CUBLAS_STATUS_NOT_INITIALIZED"},
  {3, "CUBLAS_STATUS_ALLOC_FAILED"}, {7, "CUBLAS_STATUS_INVALID_VALUE"},
  {8, "CUBLAS_STATUS_ARCH_MISMATCH"}, {11, "CUBLAS_STATUS_MAPPING_ERROR"},
  {13, "CUBLAS_STATUS_EXECUTION_FAILED"}, {14, "CUBLAS_STATUS_INTERNAL_ERROR"},
  {15, "CUBLAS_STATUS_NOT_SUPPORTED"}, {16, "CUBLAS_STATUS_LICENSE_ERROR"})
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
CUDATIDY_NAMES(cudatidy_nccl_name,
  {0, "ncclSuccess"}, {1, "ncclUnhandledCudaError"}, {2, "ncclSystemError"},
  {3, "ncclInternalError"}, {4, "ncclInvalidArgument"}, {5, "ncclInvalidUsage"},
  {6, "ncclRemoteError"}, {7, "ncclInProgress"})

#ifdef __cplusplus
} // extern "C++"
#endif

// ---- The checks -------------------------------------------------------------

// Each makes the call's text itself: one level down, cublasCreate would
// already read cublasCreate_v2.
#define CUDATIDY_CUDA_CHECK(...)        CUDATIDY_CUDA(CUDATIDY_EXIT, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUDA_CHECK_THROW(...)  CUDATIDY_CUDA(CUDATIDY_THROW, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUDA_CHECK_RETURN(...) CUDATIDY_CUDA(CUDATIDY_RETURN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUDA_CHECK_WARN(...)   CUDATIDY_CUDA(CUDATIDY_WARN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUDA_CHECK_FAIL(...)   CUDATIDY_CUDA(CUDATIDY_FAIL, #__VA_ARGS__, __VA_ARGS__)

#define CUDATIDY_CUDA_CHECK_LAUNCH()        CUDATIDY_LAUNCH(CUDATIDY_EXIT)
#define CUDATIDY_CUDA_CHECK_LAUNCH_THROW()  CUDATIDY_LAUNCH(CUDATIDY_THROW)
#define CUDATIDY_CUDA_CHECK_LAUNCH_RETURN() CUDATIDY_LAUNCH(CUDATIDY_RETURN)
#define CUDATIDY_CUDA_CHECK_LAUNCH_WARN()   CUDATIDY_LAUNCH(CUDATIDY_WARN)

#define CUDATIDY_CU_CHECK(...)        CUDATIDY_CU(CUDATIDY_EXIT, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CU_CHECK_THROW(...)  CUDATIDY_CU(CUDATIDY_THROW, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CU_CHECK_RETURN(...) CUDATIDY_CU(CUDATIDY_RETURN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CU_CHECK_WARN(...)   CUDATIDY_CU(CUDATIDY_WARN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CU_CHECK_FAIL(...)   CUDATIDY_CU(CUDATIDY_FAIL, #__VA_ARGS__, __VA_ARGS__)

#define CUDATIDY_CUBLAS_CHECK(...)        CUDATIDY_CUBLAS(CUDATIDY_EXIT, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUBLAS_CHECK_THROW(...)  CUDATIDY_CUBLAS(CUDATIDY_THROW, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUBLAS_CHECK_RETURN(...) CUDATIDY_CUBLAS(CUDATIDY_RETURN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUBLAS_CHECK_WARN(...)   CUDATIDY_CUBLAS(CUDATIDY_WARN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUBLAS_CHECK_FAIL(...)   CUDATIDY_CUBLAS(CUDATIDY_FAIL, #__VA_ARGS__, __VA_ARGS__)

#define CUDATIDY_CUSPARSE_CHECK(...)        CUDATIDY_CUSPARSE(CUDATIDY_EXIT, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUSPARSE_CHECK_THROW(...)  CUDATIDY_CUSPARSE(CUDATIDY_THROW, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUSPARSE_CHECK_RETURN(...) CUDATIDY_CUSPARSE(CUDATIDY_RETURN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUSPARSE_CHECK_WARN(...)   CUDATIDY_CUSPARSE(CUDATIDY_WARN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUSPARSE_CHECK_FAIL(...)   CUDATIDY_CUSPARSE(CUDATIDY_FAIL, #__VA_ARGS__, __VA_ARGS__)

#define CUDATIDY_CUSOLVER_CHECK(...)        CUDATIDY_CUSOLVER(CUDATIDY_EXIT, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUSOLVER_CHECK_THROW(...)  CUDATIDY_CUSOLVER(CUDATIDY_THROW, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUSOLVER_CHECK_RETURN(...) CUDATIDY_CUSOLVER(CUDATIDY_RETURN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUSOLVER_CHECK_WARN(...)   CUDATIDY_CUSOLVER(CUDATIDY_WARN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUSOLVER_CHECK_FAIL(...)   CUDATIDY_CUSOLVER(CUDATIDY_FAIL, #__VA_ARGS__, __VA_ARGS__)

#define CUDATIDY_CUFFT_CHECK(...)        CUDATIDY_CUFFT(CUDATIDY_EXIT, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUFFT_CHECK_THROW(...)  CUDATIDY_CUFFT(CUDATIDY_THROW, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUFFT_CHECK_RETURN(...) CUDATIDY_CUFFT(CUDATIDY_RETURN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUFFT_CHECK_WARN(...)   CUDATIDY_CUFFT(CUDATIDY_WARN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUFFT_CHECK_FAIL(...)   CUDATIDY_CUFFT(CUDATIDY_FAIL, #__VA_ARGS__, __VA_ARGS__)

#define CUDATIDY_CURAND_CHECK(...)        CUDATIDY_CURAND(CUDATIDY_EXIT, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CURAND_CHECK_THROW(...)  CUDATIDY_CURAND(CUDATIDY_THROW, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CURAND_CHECK_RETURN(...) CUDATIDY_CURAND(CUDATIDY_RETURN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CURAND_CHECK_WARN(...)   CUDATIDY_CURAND(CUDATIDY_WARN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CURAND_CHECK_FAIL(...)   CUDATIDY_CURAND(CUDATIDY_FAIL, #__VA_ARGS__, __VA_ARGS__)

#define CUDATIDY_CUDNN_CHECK(...)        CUDATIDY_CUDNN(CUDATIDY_EXIT, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUDNN_CHECK_THROW(...)  CUDATIDY_CUDNN(CUDATIDY_THROW, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUDNN_CHECK_RETURN(...) CUDATIDY_CUDNN(CUDATIDY_RETURN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUDNN_CHECK_WARN(...)   CUDATIDY_CUDNN(CUDATIDY_WARN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_CUDNN_CHECK_FAIL(...)   CUDATIDY_CUDNN(CUDATIDY_FAIL, #__VA_ARGS__, __VA_ARGS__)

#define CUDATIDY_NCCL_CHECK(...)        CUDATIDY_NCCL(CUDATIDY_EXIT, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_NCCL_CHECK_THROW(...)  CUDATIDY_NCCL(CUDATIDY_THROW, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_NCCL_CHECK_RETURN(...) CUDATIDY_NCCL(CUDATIDY_RETURN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_NCCL_CHECK_WARN(...)   CUDATIDY_NCCL(CUDATIDY_WARN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_NCCL_CHECK_FAIL(...)   CUDATIDY_NCCL(CUDATIDY_FAIL, #__VA_ARGS__, __VA_ARGS__)

#define CUDATIDY_NVRTC_CHECK(...)        CUDATIDY_NVRTC(CUDATIDY_EXIT, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_NVRTC_CHECK_THROW(...)  CUDATIDY_NVRTC(CUDATIDY_THROW, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_NVRTC_CHECK_RETURN(...) CUDATIDY_NVRTC(CUDATIDY_RETURN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_NVRTC_CHECK_WARN(...)   CUDATIDY_NVRTC(CUDATIDY_WARN, #__VA_ARGS__, __VA_ARGS__)
#define CUDATIDY_NVRTC_CHECK_FAIL(...)   CUDATIDY_NVRTC(CUDATIDY_FAIL, #__VA_ARGS__, __VA_ARGS__)

#endif // CUDATIDY_CHECK_H

// The short names stand outside the guard, so that each include chooses for
// itself. A name that you have already defined stays yours.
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
#ifndef CUDA_CHECK_DEVICE
#define CUDA_CHECK_DEVICE CUDATIDY_CUDA_CHECK_DEVICE
#endif
#ifndef CUDA_CHECK_LAUNCH_DEVICE
#define CUDA_CHECK_LAUNCH_DEVICE CUDATIDY_CUDA_CHECK_LAUNCH_DEVICE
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
#endif // CUDATIDY_NO_SHORT_NAMES
#undef CUDATIDY_NO_SHORT_NAMES
// clang-format on
