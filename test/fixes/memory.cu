// RUN: %fix --checks='-*,cuda-memory-misuse,cuda-unfinished-work,cuda-unobserved-fault' | FileCheck %s --match-full-lines --strict-whitespace
#include <cstdio>
#include <cstdlib>
#include <cuda.h>
#define CK(call) do { if ((call) != cudaSuccess) abort(); } while (0)
__global__ void produce(float *out) { *out = 7; }

void names(float *unknown) {
  float *d, *e, *pinned, h[1], *heap = (float *)malloc(4), *other = (float *)malloc(4);
  CK(cudaMalloc(&d, 4));
  CK(cudaMalloc(&e, 4));
  CK(cudaMallocHost(&pinned, 4));
  CK(cudaMemcpy(h, d, 4, cudaMemcpyHostToDevice));
  CK(cudaMemcpy(h, unknown, 4, cudaMemcpyHostToDevice));
  CK(cudaFree(pinned));
  std::free(d);
  delete[] e;
  cudaFree(heap);
  CK(cudaFree(other));
}
// CHECK:  CK(cudaMemcpy(h, d, 4, cudaMemcpyDeviceToHost));
// CHECK-NEXT:  CK(cudaMemcpy(h, unknown, 4, cudaMemcpyHostToDevice));
// CHECK-NEXT:  CK(cudaFreeHost(pinned));
// CHECK-NEXT:  cudaFree(d);
// CHECK-NEXT:  cudaFree(e);
// CHECK-NEXT:  free(heap);
// CHECK-NEXT:  CK(cudaFree(other));

// Other callers and instantiations need these as they are.
void drop(float *p) { CK(cudaFree(p)); }
void dropsPinned() { float *p; CK(cudaMallocHost(&p, 4)); drop(p); }
template <bool Pinned> void either() {
  float *p;
  CK(Pinned ? cudaMallocHost(&p, 4) : cudaMalloc(&p, 4));
  CK(cudaFree(p));
}
template void either<true>();
template void either<false>();
// CHECK:void drop(float *p) { CK(cudaFree(p)); }
// CHECK:  CK(cudaFree(p));

float beforeLoop(float *d, int n, cudaStream_t stream) {
  float *h, sum = 0;
  CK(cudaMallocHost(&h, n * sizeof *h));
  CK(cudaMemcpyAsync(h, d, n * sizeof *h, cudaMemcpyDeviceToHost, stream));
  puts("meanwhile");
  for (int i = 0; i < n; ++i)
    sum += h[i];
  return sum;
}
// CHECK:  puts("meanwhile");
// CHECK-NEXT:  CK(cudaStreamSynchronize(stream));
// CHECK-NEXT:  for (int i = 0; i < n; ++i)

float streamOutOfScope(float *m, cudaStream_t *all) {
  {
    cudaStream_t stream = all[0];
    produce<<<1, 1, 0, stream>>>(m);
  }
  return m[0];
}
// CHECK:  CK(cudaDeviceSynchronize());
// CHECK-NEXT:  return m[0];

void refills(float *d, cudaStream_t stream) {
  float *h;
  CK(cudaMallocHost(&h, 4));
  for (int i = 0; i < 4; ++i) {
    *h = i;
    CK(cudaMemcpyAsync(d + i, h, 4, cudaMemcpyHostToDevice, stream));
  }
}
// CHECK:    CK(cudaStreamSynchronize(stream));
// CHECK-NEXT:    *h = i;

float driver(CUdeviceptr d, CUstream stream) {
  float *h;
  cuMemAllocHost((void **)&h, 4);
  cuMemcpyDtoHAsync(h, d, 4, stream);
  return *h;
}
// CHECK:  CU_CHECK(cuStreamSynchronize(stream));

float mayBeCaptured(float *m, cudaStream_t stream) {
  produce<<<2, 1, 0, stream>>>(m);
  return m[0];
}
void captures(float *m, cudaStream_t stream) {
  CK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  mayBeCaptured(m, stream);
}
// CHECK:  produce<<<2, 1, 0, stream>>>(m);
// CHECK-NEXT:  return m[0];

int main() {
  float *d;
  CK(cudaMalloc(&d, 4));
  for (int i = 0; i < 4; ++i)
    produce<<<3, 1>>>(d);
  CK(cudaGetLastError());
  puts("done");
}
// CHECK:    produce<<<3, 1>>>(d);
// CHECK-NEXT:  CK(cudaGetLastError());
// CHECK-NEXT:  CK(cudaDeviceSynchronize());
// CHECK-NEXT:  puts("done");
