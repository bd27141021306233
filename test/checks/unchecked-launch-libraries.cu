// RUN: %findings --checks='-*,cuda-unchecked-launch' -- | %expect

#include <cub/device/device_reduce.cuh>
#include <thrust/device_vector.h>
#include <thrust/fill.h>
#include <thrust/host_vector.h>

#define MUST(call) do { if ((call) != cudaSuccess) abort(); } while (0)
__global__ void step(int *) {}

void consumed(thrust::device_vector<int> &v, int *d, size_t bytes) {
  step<<<1, 1>>>(d); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the launch
  MUST(cub::DeviceReduce::Sum(d, bytes, d, d, 1)); // CHECK: :[[@LINE]]:{{[0-9]+}}: note: 'cub::DeviceReduce::Sum' consumes the pending error
  step<<<1, 1>>>(d); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the launch
  thrust::fill(v.begin(), v.end(), 0);
  step<<<1, 1>>>(d); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the launch
  v.resize(8);
  step<<<1, 1>>>(d); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the launch
  thrust::device_vector<int> fresh(8);
  step<<<1, 1>>>(d); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the launch
  thrust::host_vector<int> copy = v;
  step<<<1, 1>>>(d); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the launch
  int first = v[0];
  MUST(cudaGetLastError());
}

void untouched(thrust::device_vector<int> &v, thrust::host_vector<int> &h) {
  step<<<1, 1>>>(nullptr);
  step<<<1, v.size()>>>(thrust::raw_pointer_cast(&v[0]));
  thrust::fill(h.begin(), h.end(), 0);
  h.resize(8);
  thrust::device_vector<int> empty;
  MUST(cudaGetLastError());
}
