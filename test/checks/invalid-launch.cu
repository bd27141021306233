// RUN: %findings --checks='-*,cuda-out-of-bounds,cuda-shared-race,cuda-divergent-barrier,cuda-invalid-launch,cuda-index-overflow' -- | %expect
#include <algorithm>
__global__ void idle(int n) {}
__global__ void __launch_bounds__(256) bounded() {}
template <int N> __global__ void __launch_bounds__(N) boundedBy() {}
__global__ void dynamic(float *a) {
  extern __shared__ float part[];
  part[threadIdx.x] = *a;
}
__global__ void both(float *a) {
  __shared__ float fixed[8192];
  fixed[threadIdx.x] = *a;
}
__global__ void optedIn() {}

static void launchWith(int threads) {
  idle<<<1, threads>>>(0); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: this launch of 'idle' fails: its block has 2048 threads, and the limit is 1024
}
void fromCaller() { launchWith(2048); }
void square() { idle<<<1, dim3(33, 32)>>>(0); } // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} its block has 33 x 32 threads
void deep() { idle<<<1, dim3(2, 2, 65)>>>(0); } // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} its block is 65 along z, and the limit is 64
void tall() { idle<<<dim3(1, 1 << 16), 32>>>(0); } // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} its grid is 65536 along y, and the limit is 65535
void pastBounds() { bounded<<<1, 512>>>(); } // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} __launch_bounds__ allows 256
void pastTemplate() { boundedBy<64><<<1, 128>>>(); } // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} __launch_bounds__ allows 64
void tooMuch(float *a) { dynamic<<<1, 32, 49153>>>(a); } // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} it needs 49153 bytes of shared memory
void together(float *a) { both<<<1, 32, 32768>>>(a); } // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} it needs 65536 bytes
void noSize(float *a) { dynamic<<<1, 32>>>(a); } // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} it gives no size for 'extern __shared__ part'
void swapped(int n) { idle<<<256, (n + 255) / 256>>>(n); } // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} its grid and block are swapped
void withConfig() {
  cudaLaunchConfig_t config = {};
  config.gridDim = 1;
  config.blockDim = 4096;
  cudaLaunchKernelEx(&config, idle, 0); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} its block has 4096 threads
}
template <class Kernel> void wrapper(Kernel kernel, int threads) { kernel<<<1, threads>>>(0); }
void throughWrapper() { wrapper(idle, 1025); } // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} its block has 1025 threads

// The rest is quiet.

void unknown(int n) { idle<<<dim3(n, n), n, n * n>>>(n); }
void capped(int n) { idle<<<1, std::min(n, 1024)>>>(n); }
void fewBlocks() { idle<<<256, (1000 + 255) / 256>>>(0); }
void afterAsking() {
  int most = 0, threads = 2048;
  cudaDeviceGetAttribute(&most, cudaDevAttrMaxThreadsPerBlock, 0);
  if (threads <= most)
    idle<<<1, threads>>>(0);
}
void byProperty() {
  cudaDeviceProp properties;
  cudaGetDeviceProperties(&properties, 0);
  idle<<<1, properties.maxThreadsPerBlock, properties.sharedMemPerBlock>>>(0);
}
void optIn() { cudaFuncSetAttribute(optedIn, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 16); }
void afterOptIn() { optedIn<<<1, 32, 1 << 16>>>(); }
static void never() { idle<<<1, 2048>>>(0); }
void disabled() {
  if (sizeof(int) == 2)
    never();
}
