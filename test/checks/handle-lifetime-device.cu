// RUN: %exits 1 %cuda-tidy --checks='-*,cuda-handle-lifetime' %s -- | grep -v '^ ' \
// RUN:   | FileCheck %s --implicit-check-not=warning:

#include <cstdio>
#include <cstdlib>
#include <cublas_v2.h>
#include <cusparse.h>

template <class Status> void check(Status status) {
  if (status != 0) {
    printf("%d\n", int(status));
    cudaDeviceReset();
    exit(1);
  }
}

void elsewhere() {
  const int second = 1;
  cublasHandle_t handle;
  check(cudaSetDevice(0));
  check(cublasCreate(&handle));
  check(cudaSetDevice(second));
  check(cublasSetStream(handle, nullptr)); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cublasSetStream' is given 'handle', which belongs to device 0, while device 1 is current; select device 0 first
  // CHECK-NEXT: :[[@LINE-4]]:{{[0-9]+}}: note: device 0 is selected here
  // CHECK-NEXT: :[[@LINE-4]]:{{[0-9]+}}: note: 'handle' is created on it here
  // CHECK-NEXT: :[[@LINE-4]]:{{[0-9]+}}: note: device 1 is selected here
  check(cudaSetDevice(0));
  check(cublasSetStream(handle, nullptr));
  check(cudaSetDevice(1));
  check(cublasDestroy(handle));
}

// The rest is quiet.

void unseen();
void backToFirst() { cudaSetDevice(0); }
struct OnFirst {
  ~OnFirst() { cudaSetDevice(0); }
};

void mayBeRestored(int device, bool back) {
  cublasHandle_t handle;
  cudaSetDevice(0);
  cublasCreate(&handle);
  cudaSetDevice(1);
  unseen();
  cublasSetStream(handle, nullptr);
  cudaSetDevice(1);
  backToFirst();
  cublasSetStream(handle, nullptr);
  {
    OnFirst restore;
    cudaSetDevice(1);
  }
  cublasSetStream(handle, nullptr);
  cudaSetDevice(device);
  cublasSetStream(handle, nullptr);
  cudaSetDevice(1);
  if (back)
    cudaSetDevice(0);
  cublasSetStream(handle, nullptr);
  cublasDestroy(handle);
}

void homeIsUnknown() {
  cublasHandle_t handle;
  cublasCreate(&handle);
  cudaSetDevice(1);
  cublasSetStream(handle, nullptr);
  cublasDestroy(handle);
}

void descriptorsHaveNoDevice() {
  cusparseMatDescr_t matrix;
  cudaSetDevice(0);
  cusparseCreateMatDescr(&matrix);
  cudaSetDevice(1);
  cusparseSetMatType(matrix, CUSPARSE_MATRIX_TYPE_GENERAL);
  cusparseDestroyMatDescr(matrix);
}
