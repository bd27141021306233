// RUN: %findings --checks='-*,cuda-out-of-bounds,cuda-shared-race,cuda-divergent-barrier,cuda-invalid-launch,cuda-index-overflow' -- -std=c++17 | %expect
#include <algorithm>
#include <cassert>
#include <stdexcept>
#include <vector>
#include <cstdlib>
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
template <class T = float> static T *allocate(size_t count) {
  T *p;
  cudaMalloc(&p, count * sizeof(T));
  return p;
}

// One finding shows that the file was judged.
__global__ void control(float *a, int n) { a[INDEX] = 0; } // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'a' is accessed out of bounds
void runControl(float *a, int n) { control<<<(n + 31) / 32, 32>>>(a, n); }

__global__ void bare(float *a, int n) { a[INDEX] = n; }
static void launchBare(float *a, int n) { bare<<<(n + 255) / 256, 256>>>(a, n); }
void callerGivesMultiple(float *a, int rows) { launchBare(a, rows * 256); }
void asserted(float *a, int n) {
  assert(n % 256 == 0);
  bare<<<(n + 255) / 256, 256>>>(a, n);
}
static void require(bool holds) {
  if (!holds)
    throw std::invalid_argument("size");
}
void required(float *a, int n) {
  require((n & 255) == 0);
  bare<<<(n + 255) / 256, 256>>>(a, n);
}
void powerOfTwo(float *a, int n) {
  int size = 256;
  while (size < n)
    size *= 2;
  bare<<<(size + 255) / 256, 256>>>(a, size);
}
void shifted(float *a, int bits) {
  if (bits < 8)
    return;
  bare<<<((1 << bits) + 255) / 256, 256>>>(a, 1 << bits);
}
int roundedElsewhere(int n);
void roundedUnseen(float *a, int n) {
  n = roundedElsewhere(n);
  bare<<<(n + 255) / 256, 256>>>(a, n);
}
void exactGrid(int n) { bare<<<n / 256, 256>>>(allocate(n), n); }
void oneBlock(int n) { bare<<<1, n>>>(allocate(n), n); }
void unrelated(int n, int blocks) { bare<<<blocks, 256>>>(allocate(n), n); }
void spare(int n) { bare<<<(n + 255) / 256, 256>>>(allocate(n + 256), n); }
void onlyIfWhole(float *a, int n) {
  if (n % 256 == 0)
    bare<<<(n + 255) / 256, 256>>>(a, n);
}

void fromTable(float *a) {
  const std::vector<int> sizes = {256, 512};
  for (int n : sizes)
    bare<<<(n + 255) / 256, 256>>>(a, n);
  bare<<<(sizes[1] + 255) / 256, 256>>>(a, sizes[1]);
}
void sameCondition(float load) {
  float *a = allocate(load > 1 ? 256 : 512);
  if (!(load > 1))
    bare<<<2, 256>>>(a, 0);
}

void bothConditions(bool wanted, bool large) {
  float *a = allocate(large ? 512 : 256);
  if (wanted && large)
    bare<<<2, 256>>>(a, 0);
}

class Padded {
  int cells;
  float *values;

public:
  explicit Padded(int n) : cells((n + 255) / 256 * 256), values(allocate(cells)) {}
  void clear() { bare<<<(cells + 255) / 256, 256>>>(values, cells); }
};

__global__ void noCount(float *a) { a[INDEX] = 0; }
void runNoCount(float *a, int n) { noCount<<<(n + 31) / 32, 32>>>(a); }

__global__ void fillsPad(const float *a, float *padded, int n) { padded[INDEX] = INDEX < n ? a[INDEX] : 0; }
void runFillsPad(float *a, float *padded, int n) { fillsPad<<<(n + 31) / 32, 32>>>(a, padded, n); }

__global__ void fences(float *a, int n) {
  if (INDEX <= n)
    a[INDEX] = 0;
}
void runFences(float *a, int n) { fences<<<n / 32 + 1, 32>>>(a, n); }

__global__ void gathers(float *a, const int *at, int n) {
  if (INDEX < n)
    a[at[INDEX]] = 0;
}
void runGathers(int n) { gathers<<<(n + 31) / 32, 32>>>(allocate(4), allocate<int>(n), n); }

__global__ void countOnDevice(float *a, const int *count, int n) {
  if (INDEX < *count)
    a[INDEX] = 0;
}
void runCountOnDevice(int *count, int n) { countOnDevice<<<(n + 31) / 32, 32>>>(allocate(n), count, n); }

__global__ void wraps(float *a, int n) { a[INDEX % n] = 0; }
void runWraps(float *a, int n) { wraps<<<(n + 31) / 32, 32>>>(a, n); }

__global__ void forBlock(float *sums, int n) { sums[blockIdx.x] = n; }
void runForBlock(float *a, int n) { forBlock<<<(n + 31) / 32, 32>>>(a, n); }

__device__ bool isInside(int i, int n);
__global__ void byUnseenTest(float *a, int n) {
  if (isInside(INDEX, n))
    a[INDEX] = 0;
}
void runByUnseenTest(int n) { byUnseenTest<<<(n + 31) / 32, 32>>>(allocate(n), n); }

__global__ void limitedByCaller(const float *weights, int taps) {
  __shared__ float cache[16];
  for (int tap = 0; tap < taps; ++tap)
    if (threadIdx.x == 0)
      cache[tap] = weights[tap];
}
void runLimitedByCaller(float *a, int taps) { limitedByCaller<<<taps, 32>>>(a, taps); }

__global__ void asserts(float *a, int n) {
  assert(n % blockDim.x == 0);
  a[INDEX] = 0;
}
void runAsserts(int n) { asserts<<<(n + 31) / 32, 32>>>(allocate(n), n); }

__global__ void shortCircuits(float *a, int n) {
  if (INDEX < n && a[INDEX] > 0)
    a[INDEX] = INDEX + 1 < n ? a[INDEX + 1] : 0;
}
void runShortCircuits(int n) { shortCircuits<<<(n + 31) / 32, 32>>>(allocate(n), n); }

__global__ void stopsAtSentinel(int *a) {
  int i = 0;
  while (a[i] != 0)
    ++i;
  a[0] = i;
}
void runStopsAtSentinel() { stopsAtSentinel<<<1, 1>>>(allocate<int>(2)); }

__global__ void faces(float *a, int nx, int ny) {
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (INDEX < nx + 1 && y < ny)
    a[y * (nx + 1) + INDEX] += 1;
}
void runFaces(float *a, int nx, int ny) { faces<<<dim3((nx + 16) / 16, (ny + 15) / 16), dim3(16, 16)>>>(a, nx, ny); }

__global__ void pairs(float *a, int n) {
  for (int i = threadIdx.x; i < 64 && blockIdx.x * 64 + i < 2 * n; i += 32)
    a[blockIdx.x * 64 + i] = 0;
}
void runPairs(float *a, int n) { pairs<<<(n + 31) / 32, 32>>>(a, n); }
