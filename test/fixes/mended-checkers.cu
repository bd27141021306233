// RUN: %fix | FileCheck %s --match-full-lines --strict-whitespace --implicit-check-not=%any-finding
#include <cstdio>
#include <cstdlib>
__global__ void step() {}

inline void require(cudaError_t status = cudaPeekAtLastError()) {
  status = cudaDeviceSynchronize();
// CHECK:  if (status == cudaSuccess)
// CHECK-NEXT:    status = cudaDeviceSynchronize();
  if (status != cudaSuccess) exit(1);
}
#define REQUIRE(call) do { cudaError_t e = call; if ((e = cudaDeviceSynchronize())) exit(1); } while (0)
// CHECK:#define REQUIRE(call) do { cudaError_t e = call; if ((e = e != cudaSuccess ? e : cudaDeviceSynchronize())) exit(1); } while (0)
#define BARE(call) if (call != cudaSuccess) { puts(cudaGetErrorString(call)); return; }
// CHECK-NEXT:#define BARE(call) { const cudaError_t bare_status = (call); if (bare_status != cudaSuccess) { puts(cudaGetErrorString(bare_status)); return; } }

// The checker begins to see a launch on empty input.
void run(void *d, int n) {
  step<<<(n + 31) / 32, 32>>>();
// CHECK:  if (n > 0) {
// CHECK-NEXT:    step<<<(n + 31) / 32, 32>>>();
// CHECK-NEXT:  }
// CHECK-NEXT:  require();
  require();
  REQUIRE(cudaMemset(d, 0, 4));
  BARE(cudaFree(d))
}

void describe(void *d) {
  const cudaError_t first = cudaMemset(d, 0, 4);
  if (first) exit(1);
  if (const cudaError_t second = cudaFree(d)) { puts(cudaGetErrorString(first)); exit(1); }
// CHECK:  if (const cudaError_t second = cudaFree(d)) { puts(cudaGetErrorString(second)); exit(1); }
}

inline void lenient(cudaError_t status) {
  status = cudaDeviceSynchronize();
  if (status) exit(1);
}
void pin(void *h) { lenient(cudaHostRegister(h, 4, 0)); }
// CHECK:{{.*}} error: 'lenient' overwrites {{.*}}
// CHECK-NEXT:{{.*}} not fixed without --unsafe-fixes: the checker would then see a failure of 'cudaHostRegister'{{.*}}
