// Thrust is known inside a namespace of the project's too.
// RUN: %findings -- -DTHRUST_CUB_WRAPPED_NAMESPACE=mine | %expect

#include <cstdlib>
#include <thrust/device_ptr.h>
#include <thrust/fill.h>

#define MUST(call) do { if ((call) != cudaSuccess) abort(); } while (0)
__global__ void step() {}

void fill(mine::thrust::device_ptr<int> d) {
  step<<<1, 1>>>(); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the launch of 'step'
  mine::thrust::fill(d, d + 1, 0); // CHECK: :[[@LINE]]:{{[0-9]+}}: note: 'thrust::fill' consumes
  (void)cudaGetLastError();
  mine::thrust::fill(d, d + 1, 1);
  MUST(cudaGetLastError());
}
