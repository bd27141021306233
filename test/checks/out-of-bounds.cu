// RUN: %findings --checks='-*,cuda-out-of-bounds,cuda-shared-race,cuda-divergent-barrier,cuda-invalid-launch,cuda-index-overflow' -- -std=c++17 | %expect
#include <algorithm>
#include <cmath>
#include <cooperative_groups.h>
#include <thrust/device_vector.h>
#include <cstdlib>
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
template <class T = float> static T *allocate(size_t count) {
  T *p;
  cudaMalloc(&p, count * sizeof(T));
  return p;
}

__global__ void unguarded(float *a, float *b, int n) {
  a[INDEX] = 0; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'a' is accessed out of bounds: with n = 1025, thread 1 of block 4 writes element 1025 of 1025
  // CHECK: note: 4100 bytes are allocated here
  // CHECK: note: 'unguarded' is launched here, with a grid of 5 and blocks of 256
  b[INDEX] = 0;
}
void runUnguarded(int n) { unguarded<<<(n + 255) / 256, 256>>>(allocate(n), allocate(n), n); }

// Each way to round up, where the allocation is not seen.
__global__ void byReal(float *a, int n) { a[INDEX] = 0; } // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} writes element 1025, because the grid rounds 'n' up
void runByReal(float *a, int n) { byReal<<<(int)std::ceil(n / 256.0), 256>>>(a, n); }
__global__ void byRest(float *a, int n) { a[INDEX] = 0; } // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} rounds 'n' up
void runByRest(float *a, int n) {
  int blocks = n / 64;
  if (n % 64)
    ++blocks;
  byRest<<<blocks, 64>>>(a, n);
}
__global__ void byTruth(float *a, int n) { a[INDEX] = 0; } // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} rounds 'n' up
void runByTruth(float *a, int n) { byTruth<<<n / 64 + (n % 64 != 0), 64>>>(a, n); }
__global__ void byShift(float *a, int n) { a[INDEX] = 0; } // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} rounds 'n' up
void runByShift(float *a, int n) { byShift<<<(n + 255) >> 8, 256>>>(a, n); }
__global__ void anyBlock(float *a, size_t n) { a[INDEX] = 0; } // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} rounds 'n' up
void runAnyBlock(float *a, size_t n, int threads) { anyBlock<<<(n + threads - 1) / threads, threads>>>(a, n); }
__global__ void warpForRow(float *a, int rows) { a[INDEX / 32] = 0; } // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} rounds 'rows' up
void runWarpForRow(float *a, int rows) { warpForRow<<<(rows + 7) / 8, 256>>>(a, rows); }
__global__ void area(float *a, int width, int height) { a[INDEX] = 0; } // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} rounds
void runArea(float *a, int width, int height) { area<<<(width * height + 255) / 256, 256>>>(a, width, height); }

__global__ void ofGrid(float *a, int n) {
  a[cooperative_groups::this_grid().thread_rank()] = 0; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} element 1025 of 1025
}
void runOfGrid(int n) { ofGrid<<<(n + 31) / 32, 32>>>(allocate(n), n); }

__global__ void tooLate(const float *a, float *b, int n) {
  float value = a[INDEX]; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'a' {{.*}} reads element 1025
  if (INDEX < n)
    b[INDEX] = value;
}
void runTooLate(float *a, float *b, int n) { tooLate<<<(n + 31) / 32, 32>>>(a, b, n); }

__global__ void offByOne(float *a, int n) {
  if (INDEX <= n)
    a[INDEX] = 0; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} writes element 1025
}
void runOffByOne(float *a, int n) { offByOne<<<(n + 31) / 32, 32>>>(a, n); }

__global__ void strideOffByOne(float *a, int n) {
  for (int i = INDEX; i <= n; i += gridDim.x * blockDim.x)
    a[i] = 0; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} writes element 1025 of 1025
}
void runStrideOffByOne(int n) { strideOffByOne<<<64, 128>>>(allocate(n), n); }

__global__ void longStride(float *a, int n) {
  for (int i = INDEX; i <= n; i += gridDim.x * blockDim.x)
    a[i] = 0; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} writes element 1000000 of 1000000
}
void runLongStride() { longStride<<<4, 128>>>(allocate(1000000), 1000000); }

__global__ void lastRound(float *a) {
  __shared__ float table[1000];
  for (int i = 0; i <= 1000; ++i)
    a[threadIdx.x] += table[i]; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'table' {{.*}} reads element 1000 of 1000
  for (int i = 999; i >= 0; i -= 3)
    a[threadIdx.x] += table[i];
}
void runLastRound(float *a) { lastRound<<<1, 64>>>(a); }

__global__ void before(float *a, float *b, int n) {
  if (int i = INDEX; i < n)
    b[i] = a[i - 1]; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} thread 0 of block 0 reads element -1 of 1025
}
void runBefore(int n) { before<<<(n + 31) / 32, 32>>>(allocate(n), allocate(n), n); }

__global__ void wrongType(double *a, int n) {
  if (INDEX < n)
    a[INDEX] = 0; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} of 512
}
void runWrongType(int n) { wrongType<<<(n + 31) / 32, 32>>>((double *)allocate(n), n); }

__device__ void put(float *at, float value) { *at = value; }
template <class T> __global__ void inHelper(T *a, int n) {
  put(a + INDEX, 1); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} writes element 1025 of 1025
}
void runInHelper(int n) { inHelper<<<(n + 31) / 32, 32>>>(allocate(n), n); }

struct View {
  float *data;
  int size;
};
__global__ void inStruct(View view) { view.data[INDEX] = 0; } // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'data' {{.*}} element 1025 of 1025
void runInStruct(int n) { inStruct<<<(n + 31) / 32, 32>>>({allocate(n), n}); }
__global__ void inUnseenStruct(View view) { view.data[INDEX] = 0; } // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'data' {{.*}} rounds
void runInUnseenStruct(const View &view) { inUnseenStruct<<<(view.size + 31) / 32, 32>>>(view); }

__global__ void ofMember(float *a) { a[INDEX] = 0; } // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} element 1025 of 1025
class Field {
  int cells;
  float *values;

public:
  explicit Field(int n) : cells(n), values(allocate(n)) {}
  void clear() { ofMember<<<(cells + 127) / 128, 128>>>(values); }
};

__global__ void ofThrust(int *a) { atomicAdd(&a[INDEX], 1); } // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} element 1000 of 1000
void runOfThrust() {
  thrust::device_vector<int> values(1000);
  ofThrust<<<4, 256>>>(thrust::raw_pointer_cast(values.data()));
}

__global__ void byArray(float *a, int n) { a[INDEX] = 0; } // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} element 1025 of 1025
void runByArray(int n) {
  float *a = allocate(n);
  void *arguments[] = {&a, &n};
  cudaLaunchKernel((void *)byArray, (n + 31) / 32, 32, arguments, 0, 0);
}

__global__ void volume(float *a, int nx, int ny, int nz) {
  int y = blockIdx.y * blockDim.y + threadIdx.y, z = blockIdx.z * blockDim.z + threadIdx.z;
  if (INDEX < nx && y < ny)
    a[(z * ny + y) * nx + INDEX] = 0; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} thread (0, 0, 1) of block
}
void runVolume(int nx, int ny, int nz) {
  volume<<<dim3((nx + 7) / 8, (ny + 7) / 8, (nz + 3) / 4), dim3(8, 8, 4)>>>(allocate(nx * ny * nz), nx, ny, nz);
}

__global__ void smallTile(float *a) {
  __shared__ float tile[128];
  tile[threadIdx.x] = a[threadIdx.x]; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'tile' {{.*}} thread 128 of block 0 writes element 128 of 128
}
void runSmallTile(float *a) { smallTile<<<1, 256>>>(a); }

__global__ void countForBytes(float *a) {
  extern __shared__ float part[];
  part[threadIdx.x] = a[threadIdx.x]; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'part' {{.*}} element 64 of 64
}
void runCountForBytes(float *a, int threads) { countForBytes<<<1, threads, threads>>>(a); }

__global__ void silenced(float *a, int n) { a[INDEX] = 0; } // NOLINT(cuda-out-of-bounds)
void runSilenced(float *a, int n) { silenced<<<(n + 31) / 32, 32>>>(a, n); }
