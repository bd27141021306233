// RUN: %findings --checks='-*,cuda-stale-error' -- | %expect

#include <cstdio>
#include <cstdlib>
#include <cub/cub.cuh>
#include <memory>
#include <optional>
#include <thrust/device_vector.h>
#include <thrust/sort.h>
#include <vector>

#define MUST(call) do { if ((call) != cudaSuccess) abort(); } while (0)
__global__ void step() {}
static void launch() { step<<<1, 1>>>(); MUST(cudaGetLastError()); }

// A library swallows a failure.
void pin(void *h) {
  if (cudaHostRegister(h, 4, 0) == cudaErrorHostMemoryAlreadyRegistered) // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: a failure of 'cudaHostRegister' is tolerated but stays pending
    return; // CHECK: note: 'pin' returns here, to callers that are not in the build
}
bool isOnDevice(void *p) {
  cudaPointerAttributes about;
  return cudaPointerGetAttributes(&about, p) == cudaSuccess && about.type == cudaMemoryTypeDevice; // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: a failure of 'cudaPointerGetAttributes'
}
void *reserve() {
  void *p;
  if (cudaMalloc(&p, 4) != cudaSuccess) // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: a failure of 'cudaMalloc'
    MUST(cudaMallocHost(&p, 4));
  return p;
}
bool tells(void **p) { return cudaMalloc(p, 4) == cudaSuccess; }
cudaError_t handsOn(void *h) { cudaError_t e = cudaHostRegister(h, 4, 0); if (e) return e; return cudaSuccess; }
void logs(void *d) { if (cudaError_t e = cudaMemset(d, 0, 4)) puts(cudaGetErrorString(e)); }
void atExit(void *d) { cudaError_t e = cudaFree(d); if (e != cudaSuccess && e != cudaErrorCudartUnloading) abort(); }

// The standard library runs the constructor that throws.
struct A { A(int) { void *p; if (cudaMalloc(&p, 4)) throw 1; } A(const char *) {} }; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: a failure of 'cudaMalloc' is handled
struct B { B(int, int = 0) { void *p; if (cudaMalloc(&p, 4)) throw 1; } }; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: a failure of 'cudaMalloc' is handled
template <class T> struct C { C(T) { void *p; if (cudaMalloc(&p, 4)) throw 1; } }; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: a failure of 'cudaMalloc' is handled
struct D { D(int) { void *p; if (cudaMalloc(&p, 4)) throw 1; } D(const char *) {} };
struct E { E() { void *p; if (cudaMalloc(&p, 4)) throw 1; } }; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: a failure of 'cudaMalloc' is handled
void make(std::vector<B> &all, std::vector<E> &more) {
  try { std::make_shared<A>(1u); } catch (int) {}
  try { all.emplace_back(1); } catch (int) {}
  try { std::optional<C<int>> one; one.emplace(1); } catch (int) {}
  try { std::make_unique<D>("other"); } catch (int) {}
  try { more.resize(4); } catch (int) {}
  launch();
}

// Thrust and CUB are the victims.
static void sorted(thrust::device_vector<int> &v, void *h) {
  if (cudaHostRegister(h, 4, 0) != cudaSuccess) // CHECK: :[[@LINE]]:{{[0-9]+}}: error: a failure of 'cudaHostRegister' is handled
    h = nullptr;
  thrust::sort(v.begin(), v.end()); // CHECK: note: 'thrust::sort' checks the last error itself
}
static void summed(int *d, size_t bytes) {
  if (cudaMalloc(&d, bytes) != cudaSuccess) // CHECK: :[[@LINE]]:{{[0-9]+}}: error: a failure of 'cudaMalloc' is handled
    MUST(cudaMalloc(&d, bytes / 2));
  MUST(cub::DeviceReduce::Sum(d, bytes, d, d, 4));
}
static void onHost(int *h) {
  if (cudaHostRegister(h, 4, 0) != cudaSuccess)
    puts("pageable");
  thrust::sort(h, h + 4);
}

// Only a call that can return the tolerated code is blamed.
static cudaError_t attempt(void *d) {
  if (cudaError_t e = cudaMemset(d, 0, 4)) return e;
  return cudaMallocManaged(&d, 4); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: a failure of 'cudaMallocManaged' is handled
}
static void survive(void *d) {
  switch (attempt(d)) {
  case cudaSuccess:
  case cudaErrorMemoryAllocation: break;
  default: abort();
  }
  launch();
}

// A spare check, and one that was meant to do more than the first.
static void spare() {
  step<<<1, 1>>>();
  if (cudaGetLastError()) puts("failed");
  if (cudaGetLastError()) puts("failed");
}
static void stricter() {
  step<<<1, 1>>>();
  if (cudaGetLastError()) puts("failed");
  MUST(cudaGetLastError()); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cudaGetLastError' reads an error that has just been reset
}
