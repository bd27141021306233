// RUN: %findings --checks='-*,cuda-out-of-bounds,cuda-shared-race,cuda-divergent-barrier,cuda-invalid-launch,cuda-index-overflow' -- -std=c++17 | %expect
#include <cooperative_groups.h>
#include <cub/block/block_reduce.cuh>
#include <cuda_fp16.h>
namespace cg = cooperative_groups;

__global__ void reverse(float *a) {
  __shared__ float tile[64];
  tile[threadIdx.x] = a[threadIdx.x];
  a[threadIdx.x] = tile[63 - threadIdx.x]; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: two warps race on 'tile': thread 63 writes element 63 and thread 0 reads it, with no barrier between
  // CHECK: note: thread 63 writes element 63 here
}
void runReverse(float *a) { reverse<<<1, 64>>>(a); }

__global__ void transpose(__half *a) {
  __shared__ __half tile[16][17];
  tile[threadIdx.y][threadIdx.x] = a[threadIdx.y * 16 + threadIdx.x];
  __syncwarp();
  a[threadIdx.y * 16 + threadIdx.x] = tile[threadIdx.x][threadIdx.y]; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} thread (0, 2) writes element 34 and thread (2, 0) reads it
}
void runTranspose(__half *a) { transpose<<<1, dim3(16, 16)>>>(a); }

__global__ void refill(const float *a, float *out, int n) {
  __shared__ float tile[128];
  float sum = 0;
  for (int start = 0; start < n; start += 128) {
    tile[threadIdx.x] = a[start + threadIdx.x]; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} with n = 1025, thread 96 reads element 0 and thread 0 writes it
    __syncthreads();
    for (int j = 0; j < 128; ++j)
      sum += tile[j];
  }
  out[threadIdx.x] = sum;
}
void runRefill(float *a, int n) { refill<<<1, 128>>>(a, a, n); }

__global__ void allWrite(int *out) {
  __shared__ int last;
  last = threadIdx.x; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} thread 31 writes it and thread 32 writes it
  __syncthreads();
  *out = last;
}
void runAllWrite(int *a) { allWrite<<<1, 64>>>(a); }

__global__ void clearThenCount(const int *a, int *out) {
  __shared__ int count;
  if (threadIdx.x == 0)
    count = 0;
  if (a[threadIdx.x] > 0)
    atomicAdd(&count, 1); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} thread 0 writes it and thread 32 updates it
  __syncthreads();
  *out = count;
}
void runClearThenCount(int *a) { clearThenCount<<<1, 64>>>(a, a); }

__global__ void histogram(const unsigned char *a, int *out) {
  __shared__ int bins[256];
  bins[threadIdx.x] = 0;
  atomicAdd(&bins[a[threadIdx.x]], 1);
  __syncthreads();
  out[threadIdx.x] = bins[threadIdx.x];
}
void runHistogram(unsigned char *a, int *out) { histogram<<<1, 256>>>(a, out); }

__device__ float blockSum(float value) {
  __shared__ float parts[32];
  if (threadIdx.x % 32 == 0)
    parts[threadIdx.x / 32] = value; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} 'parts'
  __syncthreads();
  return parts[0] + parts[1];
}
__global__ void twice(float *a) { a[threadIdx.x] = blockSum(blockSum(a[threadIdx.x])); }
void runTwice(float *a) { twice<<<1, 64>>>(a); }

__global__ void tileSync(float4 *a) {
  __shared__ float4 tile[128];
  cg::thread_block block = cg::this_thread_block();
  tile[block.thread_rank()] = a[block.thread_rank()];
  cg::tiled_partition<32>(block).sync();
  a[block.thread_rank()] = tile[block.size() - 1 - block.thread_rank()]; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} 'tile'
}
void runTileSync(float4 *a) { tileSync<<<1, 128>>>(a); }

__global__ void reusedStorage(float *a) {
  using Reduce = cub::BlockReduce<float, 128>;
  __shared__ Reduce::TempStorage storage;
  a[0] = Reduce(storage).Sum(a[threadIdx.x]);
  a[1] = Reduce(storage).Sum(-a[threadIdx.x]); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: two warps race on 'storage'
}
void runReusedStorage(float *a) { reusedStorage<<<1, 128>>>(a); }

struct Scratch {
  float sum, parts[64];
};
__global__ void inLambda(float *a) {
  __shared__ Scratch scratch;
  auto fill = [&](int i) { scratch.parts[i] = a[i]; };
  fill(threadIdx.x);
  a[threadIdx.x] = scratch.parts[threadIdx.x ^ 32]; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} 'scratch'
}
void runInLambda(float *a) { inLambda<<<1, 64>>>(a); }

__global__ void persistent(float *a, int rows) {
  __shared__ float first;
  for (int row = blockIdx.x; row < rows; row += gridDim.x) {
    if (threadIdx.x == 0)
      first = a[row]; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} 'first'
    __syncthreads();
    a[rows + row * 64 + threadIdx.x] = first;
  }
}
void runPersistent(float *a, int rows) { persistent<<<4096, 64>>>(a, rows); }

template <int Threads> __global__ void onlyIfLarge(float *a) {
  __shared__ float tile[Threads];
  tile[threadIdx.x] = a[threadIdx.x];
  a[threadIdx.x] = tile[Threads - 1 - threadIdx.x]; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} thread 127 writes
}
void runOnlyIfLarge(float *a, int n) {
  switch (n) {
  case 32:
    return onlyIfLarge<32><<<1, n>>>(a);
  case 128:
    return onlyIfLarge<128><<<1, 128>>>(a);
  }
}

__global__ void chosenBlock(float *a) {
  extern __shared__ float tile[];
  tile[threadIdx.x] = a[threadIdx.x];
  a[threadIdx.x] = tile[blockDim.x - 1 - threadIdx.x]; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} thread 255 writes
}
void runChosenBlock(float *a, int n) {
  const int threads = n < 256 ? 64 : 256;
  chosenBlock<<<1, threads, threads * sizeof(float)>>>(a);
}

// The rest is free of races.

__global__ void sameValue(const int *a, int *out) {
  __shared__ int found, limit;
  limit = a[blockIdx.x];
  if (a[threadIdx.x] > limit)
    found = 1;
  __syncthreads();
  *out = found;
}
void runSameValue(int *a) { sameValue<<<1, 64>>>(a, a); }

__global__ void oneWinner(const int *a, int *out, int key) {
  __shared__ int where;
  if (a[threadIdx.x] == key)
    where = threadIdx.x;
  __syncthreads();
  *out = where;
}
void runOneWinner(int *a, int key) { oneWinner<<<1, 64>>>(a, a, key); }

__device__ void unseen();
__global__ void mayWait(float *a) {
  __shared__ float tile[64];
  tile[threadIdx.x] = a[threadIdx.x];
  unseen();
  a[threadIdx.x] = tile[threadIdx.x ^ 32];
  asm volatile("bar.sync 0;");
  tile[threadIdx.x] = 0;
  if (a[0] > 0)
    __syncthreads();
  a[threadIdx.x] = tile[threadIdx.x ^ 32];
}
void runMayWait(float *a) { mayWait<<<1, 64>>>(a); }

__global__ void lastWarp(float *a) {
  __shared__ volatile float part[128];
  part[threadIdx.x] = a[threadIdx.x];
  __syncthreads();
  if (threadIdx.x < 64)
    part[threadIdx.x] += part[threadIdx.x + 64];
  __syncthreads();
  if (threadIdx.x < 32)
    for (int step = 32; step > 0; step /= 2)
      part[threadIdx.x] += part[threadIdx.x + step];
  if (threadIdx.x == 0)
    *a = part[0];
}
void runLastWarp(float *a) { lastWarp<<<1, 128>>>(a); }

__global__ void unknownBlock(float *a) {
  __shared__ float tile[1024];
  tile[threadIdx.x] = a[threadIdx.x];
  a[threadIdx.x] = tile[blockDim.x - 1 - threadIdx.x];
}
void runUnknownBlock(float *a, int threads) { unknownBlock<<<1, threads>>>(a); }

__global__ void triesFirst(const int *a, int *out) {
  __shared__ int best;
  if (a[threadIdx.x] > best)
    atomicMax(&best, a[threadIdx.x]);
  __syncthreads();
  *out = best;
}
void runTriesFirst(int *a) { triesFirst<<<1, 64>>>(a, a); }

__global__ void spins(int *out) {
  __shared__ volatile int ready, value;
  if (threadIdx.x == 0) {
    value = 7;
    __threadfence_block();
    ready = 1;
  }
  while (!ready) {
  }
  out[threadIdx.x] = value;
}
void runSpins(int *a) { spins<<<1, 64>>>(a); }

__global__ void deviceOnlyBarrier(float *a) {
  __shared__ float tile[64];
  tile[threadIdx.x] = a[threadIdx.x];
#if __CUDA_ARCH__ >= 700
  __syncthreads();
#endif
  a[threadIdx.x] = tile[threadIdx.x ^ 32];
}
void runDeviceOnlyBarrier(float *a) { deviceOnlyBarrier<<<1, 64>>>(a); }
