// RUN: %findings --checks='-*,cuda-out-of-bounds,cuda-shared-race,cuda-divergent-barrier,cuda-invalid-launch,cuda-index-overflow' -- | %expect
#include <cooperative_groups.h>
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)

__global__ void inBranch(float *a) {
  if (threadIdx.x < 32)
    __syncthreads(); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: not all threads come to this barrier: thread 0 of block 0 waits here, while thread 32 passes it by and goes on
  a[threadIdx.x] = 0;
}
void runInBranch(float *a) { inBranch<<<1, 64>>>(a); }

__global__ void inGuard(float *a, float *sums, int n) {
  if (INDEX < n) {
    a[INDEX] = 0;
    cooperative_groups::this_thread_block().sync(); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} with n = 1025, thread 0 of block 8 waits here, while thread 1
  }
  __syncthreads();
  sums[blockIdx.x] = 1;
}
void runInGuard(float *a, int n) { inGuard<<<(n + 127) / 128, 128>>>(a, a, n); }

__device__ void step(float *a) {
  if (threadIdx.x % 2)
    return;
  __syncthreads(); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: not all threads
}
__global__ void helperReturns(float *a) {
  step(a);
  __syncthreads();
}
void runHelperReturns(float *a) { helperReturns<<<1, 64>>>(a); }

__global__ void continues(float *a) {
  for (int round = 0; round < 4; ++round) {
    if (threadIdx.x < round)
      continue;
    __syncthreads(); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: not all threads
  }
  a[threadIdx.x] = 0;
}
void runContinues(float *a) { continues<<<1, 64>>>(a); }

// The rest is quiet.

__global__ void endsThere(float *a, int n) {
  if (INDEX < n) {
    __syncthreads();
    a[INDEX] = 0;
  }
}
void runEndsThere(float *a, int n) { endsThere<<<(n + 127) / 128, 128>>>(a, n); }

__global__ void bothSides(float *a) {
  if (threadIdx.x < 32)
    __syncthreads();
  else
    __syncthreads();
  a[threadIdx.x] = 0;
}
void runBothSides(float *a) { bothSides<<<1, 64>>>(a); }

__global__ void coversBlock(float *a) {
  if (threadIdx.x < 64)
    __syncthreads();
  for (int i = threadIdx.x; i < 256; i += blockDim.x)
    __syncthreads();
  a[threadIdx.x] = 0;
}
void runCoversBlock(float *a) { coversBlock<<<1, 64>>>(a); }

__global__ void onData(float *a) {
  if (a[threadIdx.x] > 0)
    __syncthreads();
  a[threadIdx.x] = 0;
}
void runOnData(float *a) { onData<<<1, 64>>>(a); }

// The callers may always give a multiple.
__global__ void onInput(float *a, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    __syncthreads();
  a[threadIdx.x] = 0;
}
void runOnInput(float *a, int n) { onInput<<<1, 64>>>(a, n); }
