// RUN: %findings --checks='-*,cuda-fatal-check' -- | %expect

#include <cstdio>
#include <cstdlib>
#include <cuda.h>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#define MUST(call) do { if ((call) != cudaSuccess) exit(1); } while (0)
std::string nameOf(cudaError_t);
inline void orThrow(cudaError_t e) { if (e) throw std::runtime_error(nameOf(e)); }

struct Named { ~Named() { orThrow(cudaFree(this)); } }; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: if 'cudaFree' fails, its check throws out of 'Named::~Named'

struct Release { void operator()(void *d) const { orThrow(cudaFree(d)); } }; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: if 'cudaFree' fails
// CHECK: note: a smart pointer calls its deleter from a noexcept destructor
using Owner = std::unique_ptr<void, Release>;
Owner own(void *d) { return Owner(d); }
template <class T> struct Generic { void operator()(T *d) { orThrow(cudaFreeHost(d)); } }; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: if 'cudaFreeHost' fails
static void end(cudaStream_t s) { orThrow(cudaStreamDestroy(s)); } // CHECK: :[[@LINE]]:{{[0-9]+}}: error: if 'cudaStreamDestroy' fails
static void last() { orThrow(cudaDeviceReset()); } // CHECK: :[[@LINE]]:{{[0-9]+}}: error: if 'cudaDeviceReset' fails
void share(int *d, cudaStream_t s, std::shared_ptr<int> &held) {
  std::shared_ptr<int> a(d, Generic<int>());
  std::unique_ptr<CUstream_st, void (*)(cudaStream_t)> b(s, end);
  held.reset(d, [](auto *old) { orThrow(cudaFree(old)); }); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: if 'cudaFree' fails
  atexit(last);
}
struct Unused { void operator()(void *d) const { orThrow(cudaFree(d)); } };

struct Part { void *d; ~Part() { if (d) MUST(cudaFree(d)); } }; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cudaFree' fails once the runtime has unloaded, which can be before 'registry'
struct Registry { std::vector<std::unique_ptr<Part>> parts; } registry;
struct Pool { ~Pool() { drain(); } void drain() { MUST(cudaDeviceSynchronize()); } }; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cudaDeviceSynchronize' fails once
Pool &pool() { static Pool one; return one; }

// The runtime starts first, and so ends last.
struct Eager { void *d; Eager() { MUST(cudaMalloc(&d, 4)); } ~Eager() { MUST(cudaFree(d)); } };
struct Holder { Eager inner; } holder;
struct Lenient { ~Lenient() { cudaError_t e = cudaFree(this); if (e && e != cudaErrorCudartUnloading) exit(1); } } lenient;
struct Closed { void *d; void close() { if (d) MUST(cudaFree(d)); d = nullptr; } ~Closed() { close(); } } closed;
void shutDown() { closed.close(); }
struct Leaked { ~Leaked() { MUST(cudaFree(this)); } } *leaked;

void link(CUcontext peer) {
  orThrow(cudaDeviceEnablePeerAccess(1, 0)); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: this check is fatal when 'cudaDeviceEnablePeerAccess' only says "already enabled"
  if (cuCtxEnablePeerAccess(peer, 0)) abort(); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: this check is fatal when 'cuCtxEnablePeerAccess'
  if (cudaDeviceEnablePeerAccess(2, 0)) puts("no peer");
}
bool hasGpu() {
  int count;
  MUST(cudaGetDeviceCount(&count)); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: this check is fatal when 'cudaGetDeviceCount' only says "no device"
  return count > 0;
}
int gpus() { int count; MUST(cudaGetDeviceCount(&count)); return count; }
void copied(void *h, void *d, cudaEvent_t event) {
  MUST(cudaMemcpy(h, d, 4, cudaMemcpyDeviceToHost));
  MUST(cudaEventQuery(event));
}

// It is not the check that throws.
bool isFull();
static void record() { if (isFull()) throw 1; }
struct Logs { ~Logs() { if (cudaFree(this)) { record(); exit(1); } } };
