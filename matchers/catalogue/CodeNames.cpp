#include "matchers/catalogue/CodeNames.h"

namespace cudatidy {

std::vector<CodeName> cublasCodes() {
  return {{0, "CUBLAS_STATUS_SUCCESS"},
          {1, "CUBLAS_STATUS_NOT_INITIALIZED"},
          {3, "CUBLAS_STATUS_ALLOC_FAILED"},
          {7, "CUBLAS_STATUS_INVALID_VALUE"},
          {8, "CUBLAS_STATUS_ARCH_MISMATCH"},
          {11, "CUBLAS_STATUS_MAPPING_ERROR"},
          {13, "CUBLAS_STATUS_EXECUTION_FAILED"},
          {14, "CUBLAS_STATUS_INTERNAL_ERROR"},
          {15, "CUBLAS_STATUS_NOT_SUPPORTED"},
          {16, "CUBLAS_STATUS_LICENSE_ERROR"}};
}

std::vector<CodeName> cusolverCodes() {
  return {{0, "CUSOLVER_STATUS_SUCCESS"},
          {1, "CUSOLVER_STATUS_NOT_INITIALIZED"},
          {2, "CUSOLVER_STATUS_ALLOC_FAILED"},
          {3, "CUSOLVER_STATUS_INVALID_VALUE"},
          {4, "CUSOLVER_STATUS_ARCH_MISMATCH"},
          {5, "CUSOLVER_STATUS_MAPPING_ERROR"},
          {6, "CUSOLVER_STATUS_EXECUTION_FAILED"},
          {7, "CUSOLVER_STATUS_INTERNAL_ERROR"},
          {8, "CUSOLVER_STATUS_MATRIX_TYPE_NOT_SUPPORTED"},
          {9, "CUSOLVER_STATUS_NOT_SUPPORTED"},
          {10, "CUSOLVER_STATUS_ZERO_PIVOT"},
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
          {31, "CUSOLVER_STATUS_INVALID_WORKSPACE"}};
}

std::vector<CodeName> cufftCodes() {
  return {{0, "CUFFT_SUCCESS"},
          {1, "CUFFT_INVALID_PLAN"},
          {2, "CUFFT_ALLOC_FAILED"},
          {3, "CUFFT_INVALID_TYPE"},
          {4, "CUFFT_INVALID_VALUE"},
          {5, "CUFFT_INTERNAL_ERROR"},
          {6, "CUFFT_EXEC_FAILED"},
          {7, "CUFFT_SETUP_FAILED"},
          {8, "CUFFT_INVALID_SIZE"},
          {9, "CUFFT_UNALIGNED_DATA"},
          {10, "CUFFT_INCOMPLETE_PARAMETER_LIST"},
          {11, "CUFFT_INVALID_DEVICE"},
          {12, "CUFFT_PARSE_ERROR"},
          {13, "CUFFT_NO_WORKSPACE"},
          {14, "CUFFT_NOT_IMPLEMENTED"},
          {15, "CUFFT_LICENSE_ERROR"},
          {16, "CUFFT_NOT_SUPPORTED"},
          {17, "CUFFT_MISSING_DEPENDENCY"},
          {18, "CUFFT_NVRTC_FAILURE"},
          {19, "CUFFT_NVJITLINK_FAILURE"},
          {20, "CUFFT_NVSHMEM_FAILURE"}};
}

std::vector<CodeName> curandCodes() {
  return {{0, "CURAND_STATUS_SUCCESS"},
          {100, "CURAND_STATUS_VERSION_MISMATCH"},
          {101, "CURAND_STATUS_NOT_INITIALIZED"},
          {102, "CURAND_STATUS_ALLOCATION_FAILED"},
          {103, "CURAND_STATUS_TYPE_ERROR"},
          {104, "CURAND_STATUS_OUT_OF_RANGE"},
          {105, "CURAND_STATUS_LENGTH_NOT_MULTIPLE"},
          {106, "CURAND_STATUS_DOUBLE_PRECISION_REQUIRED"},
          {201, "CURAND_STATUS_LAUNCH_FAILURE"},
          {202, "CURAND_STATUS_PREEXISTING_FAILURE"},
          {203, "CURAND_STATUS_INITIALIZATION_FAILED"},
          {204, "CURAND_STATUS_ARCH_MISMATCH"},
          {999, "CURAND_STATUS_INTERNAL_ERROR"}};
}

std::vector<CodeName> ncclCodes() {
  return {{0, "ncclSuccess"},         {1, "ncclUnhandledCudaError"},
          {2, "ncclSystemError"},     {3, "ncclInternalError"},
          {4, "ncclInvalidArgument"}, {5, "ncclInvalidUsage"},
          {6, "ncclRemoteError"},     {7, "ncclInProgress"}};
}

} // namespace cudatidy
