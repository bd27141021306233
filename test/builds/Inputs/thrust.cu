#include <cub/device/device_reduce.cuh>
#include <thrust/device_vector.h>
#include <thrust/sort.h>

void run(thrust::device_vector<float> &Values, float *Sum, size_t Bytes) {
  thrust::sort(Values.begin(), Values.end());
  // CHECK: thrust.cu:[[@LINE+1]]:{{.*}} warning: {{.*}}cuda-unchecked-call
  cub::DeviceReduce::Sum(Sum, Bytes, Values.data(), Sum, 4);
}
