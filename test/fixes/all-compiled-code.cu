// RUN: %exits 1 %cuda-tidy %s -- -rdc=true -arch=sm_80 -Xcompiler -fopenmp 2>%t.err | FileCheck %s --implicit-check-not=%any-finding
// RUN: grep '1 call would need another outcome of #if __CUDA_ARCH__ >= 900' %t.err
// RUN: %fix -- -rdc=true -arch=sm_80 -Xcompiler -fopenmp | FileCheck %s --check-prefix=CHECK-FIXED

__host__ __device__ void wipe(void *p) {
#if __CUDA_ARCH__ >= 900
  cudaMemsetAsync(p, 9, 4);
#elif defined(__CUDA_ARCH__)
  // CHECK: :[[#@LINE+2]]:{{.*}} warning:
  // CHECK-FIXED: {{^}}  CUDA_CHECK_DEVICE(cudaMemsetAsync(p, 0, 4));
  cudaMemsetAsync(p, 0, 4);
#else
  // CHECK: :[[#@LINE+1]]:{{.*}} warning:
  cudaMemset(p, 0, 4);
#endif
}

// CHECK: :[[#@LINE+1]]:{{.*}} warning:
static const bool ready = (cudaSetDevice(0), true);
static const cudaError_t kept = cudaSetDevice(0);
static const bool tested = (wipe(nullptr), cudaSetDevice(0) == cudaSuccess);

struct Buffer {
  void *data;
  // CHECK: :[[#@LINE+1]]:{{.*}} warning:
  int size = (cudaMalloc(&data, 4), 4);
} buffer;

// CHECK: :[[#@LINE+1]]:{{.*}} warning:
void use(int n = (cudaDeviceSynchronize(), 0));
void use(int) {}

void shared(void *d) {
#pragma omp parallel
  {
#pragma omp critical
    // CHECK: :[[#@LINE+2]]:{{.*}} warning:
    // CHECK-FIXED: {{^}}    CUDA_CHECK(cudaMemset(d, 1, 4));
    cudaMemset(d, 1, 4);
  }
}
