// RUN: %findings --checks='-*,cuda-unchecked-launch' -- -Xcompiler -fopenmp | %expect

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <stdexcept>
#include <thread>

#define MUST(call) do { if ((call) != cudaSuccess) abort(); } while (0)
#define TRY(call) do { cudaError_t e = (call); if (e != cudaSuccess) return e; } while (0)
__global__ void step() {}
inline void verify() { MUST(cudaGetLastError()); }

void synchronised() {
  step<<<1, 1>>>(); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the launch of 'step' is not checked, so if it is rejected
  MUST(cudaDeviceSynchronize()); // CHECK: :[[@LINE]]:{{[0-9]+}}: note: 'cudaDeviceSynchronize' returns success after a rejected launch
} // CHECK: :[[@LINE]]:{{[0-9]+}}: note: 'synchronised' returns here with the error unread, and has no known caller

void early(bool quick) {
  step<<<1, 1>>>(); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the launch
  if (quick) // CHECK: :[[@LINE]]:{{[0-9]+}}: note: the path that loses the error branches here
    return; // CHECK: :[[@LINE]]:{{[0-9]+}}: note: 'early' returns here
  verify();
}

inline void forget() { (void)cudaGetLastError(); }
inline void compiledOut(cudaError_t) {}

void cleared() {
  step<<<1, 1>>>(); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the launch
  forget(); // CHECK: :[[@LINE]]:{{[0-9]+}}: note: 'forget' is called with the error still unread
  verify();
  step<<<1, 1>>>(); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the launch
  compiledOut(cudaGetLastError());
  step<<<1, 1>>>(); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the launch
  cudaError_t err = cudaGetLastError();
  (void)err;
  step<<<1, 1>>>(); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the launch
  exit(0);
}

static void shared() { step<<<1, 1>>>(); } // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the launch
void careful() { shared(); verify(); }
void careless() { shared(); } // CHECK: :[[@LINE]]:{{[0-9]+}}: note: 'shared' returns to this call in 'careless'

void otherThreads() {
  std::thread([] { step<<<1, 1>>>(); }).join(); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the launch
  verify();
#pragma omp parallel
  {
    step<<<1, 1>>>(); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the launch
  }
  verify();
#pragma omp parallel
  {
    step<<<1, 1>>>();
    verify();
  }
}

cudaError_t otherFailures(int n) {
  step<<<1, 1>>>();
  TRY(cudaDeviceSynchronize());
  const bool ok = cudaSetDevice(0) == cudaSuccess;
  if (!ok)
    return cudaErrorUnknown;
  if (n < 0)
    throw std::range_error("n");
  if (n == 0)
    exit(1);
  return cudaGetLastError();
}

void fetchedOnly(bool debug) {
  step<<<1, 1>>>(); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the launch
  const cudaError_t err = cudaGetLastError();
  if (debug)
    MUST(err);
}

cudaError_t fetchedFirst() {
  step<<<1, 1>>>();
  const cudaError_t err = cudaGetLastError();
  TRY(cudaDeviceSynchronize());
  return err;
}

void forEver() {
  for (;;)
    step<<<1, 1>>>(); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the launch
}

void sameCondition(int n) {
  if (n > 0)
    step<<<n, 1>>>();
  puts("launched");
  if (n > 0)
    verify();
}

static void timeIt(int rounds) {
  for (int i = 0; i < rounds; ++i)
    verify();
}
void warmUp(int unknown) {
  int rounds = 100;
  step<<<1, 1>>>();
  timeIt(rounds);
  step<<<1, 1>>>();
  timeIt(unknown);
  step<<<1, 1>>>(); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the launch
  timeIt(0);
}

static void measured() { step<<<1, 1>>>(); }
static void neverChecked() { step<<<1, 1>>>(); } // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the launch
void benchmark(int rounds) {
  measured();
  while (rounds--) {
    measured();
    verify();
  }
  neverChecked();
  while (rounds++ < 8)
    neverChecked();
}

struct Guard { ~Guard() { verify(); } };
void guarded() {
  Guard guard;
  step<<<1, 1>>>();
}

static void inTable(int) { step<<<1, 1>>>(); }
static void (*const table[])(int) = {inTable};
struct Layer { virtual void run() = 0; };
struct Dense : Layer { void run() override { step<<<1, 1>>>(); } };
static void timed(const std::function<void(char)> &work) { work(0); verify(); }
static void recursive(int n) { step<<<1, 1>>>(); if (n) recursive(n - 1); }

void everyCaller(int op, Layer &layer, int *all) {
  table[op](0);
  layer.run();
  std::for_each(all, all + 4, [](int) { step<<<1, 1>>>(); });
  recursive(op);
  verify();
  timed([](char) { step<<<1, 1>>>(); });
}
