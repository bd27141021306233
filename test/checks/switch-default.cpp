// RUN: %findings --checks='-*,cuda-switch-default' -- | %expect

#include <cuda_runtime.h>
#include <curand.h>
#include <nvrtc.h>

int fires(curandStatus_t status, cudaError_t err) {
  switch (status) { // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: this switch on a 'curandStatus_t' has no default, so nothing handles CURAND_STATUS_NOT_INITIALIZED,
  case CURAND_STATUS_SUCCESS:
  case CURAND_STATUS_VERSION_MISMATCH: return 0;
  }
  switch (static_cast<int>(err)) { // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: this switch on a 'cudaError_t' has no default, so nothing handles cudaSuccess,
  case 1: return 1;
  }
  switch (cudaGetLastError()) { // CHECK: :[[@LINE]]:{{[0-9]+}}: hygiene: this switch
  case cudaSuccess:
    switch (status) { default: return 2; }
  }
  return 3;
}

int quiet(cudaError_t err, cudaMemcpyKind kind, int code) {
  switch (kind) { case cudaMemcpyDefault: return 0; }
  switch (code) { case 0: return 0; }
  switch (err) { default: case cudaSuccess: return 1; }
}
