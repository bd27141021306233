// RUN: %findings --checks='-*,cuda-library-argument' -- | %expect
#include <cstdlib>
#include <cusolverDn.h>
#define MATRIX CUBLAS_FILL_MODE_LOWER, n, CUDA_R_64F, a, n, CUDA_R_64F

void noInfo(cusolverDnHandle_t solver, int n, float *a, float *work, int size) {
  cusolverDnSpotrf(solver, CUBLAS_FILL_MODE_LOWER, n, a, n, work, size, nullptr); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cusolverDnSpotrf' is given a null 'devInfo'
}
void infoNotNeeded(cusolverDnHandle_t solver, int n, float *a, float *b) {
  cusolverDnSpotrs(solver, CUBLAS_FILL_MODE_LOWER, n, 1, a, n, b, n, nullptr);
}
void forgetsDevice(cusolverDnHandle_t solver, int n, double *a, int *info) {
  size_t onDevice = 0, onHost = 0;
  void *device = nullptr;
  cusolverDnXpotrf_bufferSize(solver, nullptr, MATRIX, &onDevice, &onHost);
  cusolverDnXpotrf(solver, nullptr, MATRIX, device, onDevice, nullptr, 0, info); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} 'device' as its workspace, which has been sized and never allocated
}

// A test of one size says nothing of the other.
void allocatesIfNeeded(cusolverDnHandle_t solver, int n, double *a, int *info) {
  size_t onDevice = 0, onHost = 0;
  void *device = nullptr;
  cusolverDnXpotrf_bufferSize(solver, nullptr, MATRIX, &onDevice, &onHost);
  if (onDevice > 0)
    cudaMalloc(&device, onDevice);
  cusolverDnXpotrf(solver, nullptr, MATRIX, device, onDevice, nullptr, onHost, info);
  cusolverDnDestroyGesvdjInfo(nullptr);
}
