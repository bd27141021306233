// RUN: %findings --checks='-*,cuda-unchecked-launch' -- -Xcompiler -fopenmp | %expect

#include <cstdlib>
#include <cub/util_debug.cuh>
#include <thrust/copy.h>
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/universal_vector.h>
#include <vector>

__global__ void step() {}
struct Visit { __host__ __device__ void operator()(int) const {} };
struct Policy : thrust::device_execution_policy<Policy> {};
static void check() { if (cudaGetLastError()) abort(); }
using Count = thrust::counting_iterator<int>;

void a() { step<<<1, 1>>>(); thrust::for_each_n(Count(0), 9, Visit()); check(); } // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the launch
void b(int *d) { step<<<1, 1>>>(); thrust::for_each(Policy(), d, d + 9, Visit()); check(); } // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the launch
void c() { step<<<1, 1>>>(); thrust::universal_vector<int> v(9); check(); } // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the launch
void d() { step<<<1, 1>>>(); thrust::for_each_n(thrust::seq, Count(0), 9, Visit()); check(); }
void e() { step<<<1, 1>>>(); thrust::for_each_n(thrust::host, Count(0), 9, Visit()); check(); }
void f(std::vector<int> &h) { step<<<1, 1>>>(); thrust::copy(Count(0), Count(9), h.begin()); check(); }
cudaError_t g() { step<<<1, 1>>>(); return CubDebug(cudaStreamSynchronize(0)); }

void before(int *h) {
  step<<<1, 1>>>();
#pragma omp parallel for
  for (int i = 0; i < 9; ++i) h[i] = rand();
  check();
}
static void launch() { step<<<1, 1>>>(); } // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the launch
void inside() {
#pragma omp parallel
  launch();
  check();
}

static cudaError_t forget() { return cudaGetLastError(); }
void forgotten() { step<<<1, 1>>>(); forget(); } // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the launch

// Its only caller has the shape of a checker.
static void helper() { step<<<1, 1>>>(); }
cudaError_t run() { helper(); return cudaGetLastError(); }
