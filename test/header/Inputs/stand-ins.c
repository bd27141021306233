// The few library functions that the checks call, so that a test can choose
// the statuses and needs no library but their headers.
#include "libraries.h"

cudaError_t pending;

cudaError_t cudaPeekAtLastError(void) { return pending; }

cudaError_t cudaGetLastError(void) {
  const cudaError_t error = pending;
  pending = cudaSuccess;
  return error;
}

const char *cudaGetErrorName(cudaError_t error) {
  return error == cudaErrorIllegalAddress ? "<illegal address>" : "<runtime name>";
}

const char *cudaGetErrorString(cudaError_t error) { return "<runtime text>"; }

CUresult cuGetErrorName(CUresult result, const char **name) {
  const int known = result == CUDA_ERROR_OUT_OF_MEMORY;
  *name = known ? "<driver name>" : 0;
  return known ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

const char *cusparseGetErrorName(cusparseStatus_t status) { return "<cuSPARSE name>"; }

#ifdef HAS_FURTHER_LIBRARIES
const char *cudnnGetErrorString(cudnnStatus_t status) { return "<cuDNN name>"; }
const char *nvrtcGetErrorString(nvrtcResult result) { return "<NVRTC name>"; }
#endif
