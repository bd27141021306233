// RUN: %findings --checks='-*,cuda-out-of-bounds,cuda-shared-race' -- | %expect
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)

__global__ void shuffles(float *a, int n) {
  a[INDEX] = __shfl_xor_sync(~0u, 1.0f, 1); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'a' is accessed out of bounds
  // CHECK: note: not fixed: the threads work together, so none may return early; put the access under a test against 'n'
}
void runShuffles(float *a, int n) { shuffles<<<(n + 255) / 256, 256>>>(a, n); }

__global__ void twoLaunches(float *a, int n) {
  a[INDEX] = n; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'a' is accessed out of bounds
  // CHECK: note: not fixed without --unsafe-fixes: another launch may need the threads that a guard would stop
}
void runTwoLaunches(float *a, int n) {
  twoLaunches<<<(n + 255) / 256, 256>>>(a, n);
  twoLaunches<<<4, 256>>>(a, 7);
}

__global__ void fillsPad(float *a, float *padded, int n) {
  padded[INDEX] = 0;
  a[INDEX] = 0; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'a' is accessed out of bounds
  // CHECK: note: not fixed without --unsafe-fixes: the surplus threads also write memory that has room for them
}
void runFillsPad(float *a, int n) {
  const int blocks = (n + 255) / 256;
  float *padded;
  cudaMalloc(&padded, blocks * 256 * sizeof(float));
  fillsPad<<<blocks, 256>>>(a, padded, n);
}

__global__ void otherForms(float *a, int n) {
  a[INDEX] = 0; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'a' is accessed out of bounds
  // CHECK: note: not fixed without --unsafe-fixes: other configurations give the kernel other code
#ifdef SYNCHRONISE
  __syncthreads();
#endif
}
void runOtherForms(float *a, int n) { otherForms<<<(n + 255) / 256, 256>>>(a, n); }

__global__ void afterReturn(float *a, int n) {
  __shared__ float tile[64];
  if (threadIdx.x >= n)
    return;
  tile[threadIdx.x] = a[threadIdx.x];
  a[threadIdx.x] = tile[threadIdx.x ^ 32]; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: two warps race
  // CHECK: note: not fixed: put __syncthreads() between the two accesses
}
void runAfterReturn(float *a) { afterReturn<<<1, 64>>>(a, 64); }

__global__ void unevenRounds(float *a) {
  __shared__ float tile[64];
  for (int i = 0; i < 2; ++i) {
    tile[threadIdx.x] = a[threadIdx.x];
    a[threadIdx.x] = tile[threadIdx.x ^ 32]; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: two warps race
    // CHECK: note: not fixed: put __syncthreads() between the two accesses
    if (a[threadIdx.x] > 0)
      break;
  }
}
void runUnevenRounds(float *a) { unevenRounds<<<1, 64>>>(a); }

__global__ void oneStatement(float *a) {
  __shared__ float tile[65];
  tile[threadIdx.x] = tile[threadIdx.x + 1]; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: two warps race
  // CHECK: note: not fixed: put __syncthreads() between the two accesses
}
void runOneStatement(float *a) { oneStatement<<<1, 64>>>(a); }
