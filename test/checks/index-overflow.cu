// RUN: %findings --checks='-*,cuda-out-of-bounds,cuda-shared-race,cuda-divergent-barrier,cuda-invalid-launch,cuda-index-overflow' -- | %expect
#include <cstdint>

__global__ void declared(char *a, size_t n) {
  size_t i = blockIdx.x * blockDim.x + threadIdx.x; // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: this product wraps at 32 bits before it is widened: with n = 8589934592, thread 0 of block 33554431 multiplies 33554431 by 256 and gets 4294967040
  if (i < n)
    a[i] = 0;
}
void runDeclared(char *a, size_t n) { declared<<<(n + 255) / 256, 256>>>(a, n); }

__device__ int64_t position() { return threadIdx.x + blockDim.x * blockIdx.x; } // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: this product wraps
__global__ void returned(char *a, int64_t n) {
  if (position() < n)
    a[position()] = 0;
}
void runReturned(char *a, int64_t n) { returned<<<(n + 255) / 256, 256>>>(a, n); }

__global__ void castTooLate(char *a, size_t n) {
  auto i = (size_t)(blockIdx.x * blockDim.x) + threadIdx.x; // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: this product wraps
  if (i < n)
    a[i] = 0;
}
void runCastTooLate(char *a, size_t n) { castTooLate<<<(n + 255) / 256, 256>>>(a, n); }

__global__ void constant(char *a) {
  size_t i = blockIdx.x * 1024 + threadIdx.x; // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: this product wraps
  a[i] = 0;
}
void runConstant(char *a) { constant<<<1 << 23, 1024>>>(a); }

// The rest is quiet.

__global__ void wide(char *a, size_t n) {
  size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    a[i] = 0;
}
void countIsInt(char *a, int n) { wide<<<(n + 255) / 256, 256>>>(a, n); }
void gridIsCapped(char *a, size_t n) { wide<<<min((n + 255) / 256, size_t{65535}), 256>>>(a, n); }
void sizeIsRefused(char *a, size_t n) {
  if (n > INT32_MAX)
    return;
  wide<<<(n + 255) / 256, 256>>>(a, n);
}
__global__ void byOtherInput(char *a, int pitch) {
  size_t row = blockIdx.x * pitch;
  a[row] = 0;
}
void runByOtherInput(char *a, int rows, int pitch) { byOtherInput<<<rows, 1>>>(a, pitch); }
__global__ void slices(char *a, int nx, int ny, int nz) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y, z = blockIdx.z;
  if (x < nx)
    a[size_t(z) * nx * ny + size_t(y * nx + x)] = 0;
}
void runSlices(char *a, int nx, int ny, int nz) { slices<<<dim3((nx + 63) / 64, ny, nz), 64>>>(a, nx, ny, nz); }
