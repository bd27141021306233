// RUN: %fix --checks='-*,cuda-unchecked-*' | FileCheck %s --match-full-lines --strict-whitespace --implicit-check-not=%any-finding
#include <cstdlib>
__global__ void step() {}
void fallBack();

void answers(void *host, int *count) {
  cudaGetDeviceCount(count);
  void *a, *b;
  cudaMalloc(&a, 4);
  cudaMalloc(&b, 4);
  if (!a || !b)
    fallBack();
  step<<<1, 1>>>();
// CHECK:  (void)cudaGetLastError();
// CHECK-NEXT:  step<<<1, 1>>>();
// CHECK-NEXT:  CUDA_CHECK_LAUNCH();
  step<<<2, 1>>>();
// CHECK-NEXT:  step<<<2, 1>>>();
// CHECK-NEXT:  CUDA_CHECK_LAUNCH();
}

bool isModern() {
  cudaDeviceProp properties;
  cudaGetDeviceProperties(&properties, 0);
// CHECK:  CUDA_CHECK(cudaGetDeviceProperties(&properties, 0));
  return properties.major >= 8;
}

void recovers(bool quick) {
  step<<<3, 1>>>();
  if (!quick && cudaGetLastError() != cudaSuccess)
    fallBack();
}

template <class F> void each(F work) { work(); }
void mixed() {
  each([] { return cudaDeviceSynchronize(); });
  each([] {});
}
// CHECK:{{.*}}warning: the status of 'cudaGetDeviceCount'{{.*}}
// CHECK:{{.*}}not fixed without --unsafe-fixes: a failure of 'cudaGetDeviceCount' may be an answer{{.*}}
// CHECK:{{.*}}warning: the status of 'cudaMalloc'{{.*}}
// CHECK:{{.*}}'a' is tested afterwards{{.*}}
// CHECK:{{.*}}warning: the status of 'cudaMalloc'{{.*}}
// CHECK:{{.*}}'b' is tested afterwards{{.*}}
// CHECK:{{.*}}warning: the launch of 'step'{{.*}}
// CHECK:{{.*}}a later last-error check recovers{{.*}}
// CHECK:{{.*}}warning: the status of{{.*}}
// CHECK:{{.*}}another instantiation{{.*}}
