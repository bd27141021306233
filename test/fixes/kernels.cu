// RUN: %fix --checks='-*,cuda-out-of-bounds,cuda-shared-race,cuda-index-overflow' | FileCheck %s --match-full-lines --strict-whitespace
#include <cstdint>

__global__ void named(float *a, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x; // this stays here
  // and this stays above the store
  a[i] = 0;
}
void runNamed(float *a, int n) { named<<<(n + 255) / 256, 256>>>(a, n); }
// CHECK:  const int i = blockIdx.x * blockDim.x + threadIdx.x; // this stays here
// CHECK-NEXT:  if (i >= n) return;
// CHECK-NEXT:  // and this stays above the store

__global__ void unnamed(float *a, int n) { a[blockIdx.x * blockDim.x + threadIdx.x] = 0; }
void runUnnamed(float *a, int n) { unnamed<<<(n + 255) / 256, 256>>>(a, n); }
// CHECK:__global__ void unnamed(float *a, int n) { if (blockIdx.x * blockDim.x + threadIdx.x >= n) return; a[blockIdx.x * blockDim.x + threadIdx.x] = 0; }

template <class T> __global__ void image(T *a, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  a[y * width + x] = 0;
}
void runImage(float *a, char *b, int width, int height) {
  const dim3 block(16, 16), grid((width + 15) / 16, (height + 15) / 16);
  image<<<grid, block>>>(a, width, height);
  image<<<grid, block>>>(b, width, height);
}
// CHECK:  int y = blockIdx.y * blockDim.y + threadIdx.y;
// CHECK-NEXT:  if (x >= width || y >= height) return;

__global__ void reduce(float *a) {
  __shared__ float part[256];
  part[threadIdx.x] = a[threadIdx.x];
#pragma unroll
  for (int step = 128; step > 0; step /= 2) {
    if (threadIdx.x < step) {
      part[threadIdx.x] += part[threadIdx.x + step];
    }
  }
  a[threadIdx.x] = part[0];
}
void runReduce(float *a) { reduce<<<1, 256>>>(a); }
// CHECK:  for (int step = 128; step > 0; step /= 2) {
// CHECK-NEXT:    __syncthreads();
// CHECK-NEXT:    if (threadIdx.x < step) {
// CHECK:  __syncthreads();
// CHECK-NEXT:  a[threadIdx.x] = part[0];

__global__ void beforeLoop(float *a, int n) {
  __shared__ float table[64];
  table[threadIdx.x] = a[threadIdx.x];
#pragma unroll
  for (int i = 0; i < 64; ++i) {
    a[64 + threadIdx.x] += table[i];
  }
}
void runBeforeLoop(float *a, int n) { beforeLoop<<<1, 64>>>(a, n); }
// CHECK:  table[threadIdx.x] = a[threadIdx.x];
// CHECK-NEXT:  __syncthreads();
// CHECK-NEXT:#pragma unroll

__global__ void wide(char *a, int64_t n) {
  int64_t i = threadIdx.x + blockIdx.x * blockDim.x * 2;
  if (i < n)
    a[i] = 0;
}
void runWide(char *a, int64_t n) { wide<<<(n + 511) / 512, 256>>>(a, n); }
// CHECK:  int64_t i = threadIdx.x + static_cast<int64_t>(blockIdx.x) * blockDim.x * 2;

__device__ float swapped(float value) {
  __shared__ float tile[64];
  tile[threadIdx.x] = value;
  __syncthreads();
  return tile[threadIdx.x ^ 32];
}
__global__ void first(float *a) {
  float once = swapped(1);
  a[threadIdx.x] = swapped(once);
}
__global__ void second(float *a) {
  float once = swapped(2);
  a[threadIdx.x] = -swapped(once);
}
void runBoth(float *a) { first<<<1, 64>>>(a), second<<<1, 64>>>(a); }
// CHECK:  float once = swapped(1);
// CHECK-NEXT:  __syncthreads();
// CHECK:  float once = swapped(2);
// CHECK-NEXT:  __syncthreads();
