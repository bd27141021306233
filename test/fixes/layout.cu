// RUN: %fix --checks='-*,cuda-unchecked-*' | FileCheck %s --match-full-lines --strict-whitespace --implicit-check-not=%any-finding
const char *const title = "layout";
#include <cstdio>
// CHECK:#include <cstdio>
// CHECK-NEXT:#include "cuda_check.h"
__global__ void step() {}
template <class A, class B> cudaError_t pair();

void run(int mode, void *d) {
  cudaMemcpy(d, d, 4,
             cudaMemcpyDefault);
// CHECK:  CUDA_CHECK(cudaMemcpy(d, d, 4,
// CHECK-NEXT:                        cudaMemcpyDefault));
  pair<int, char>();
// CHECK-NEXT:  CUDA_CHECK(pair<int, char>());
  mode ? cudaSetDevice(0) : cudaSetDevice(1);
// CHECK-NEXT:  CUDA_CHECK(mode ? cudaSetDevice(0) : cudaSetDevice(1));
  step<<<1, 1>>>(); // first
// CHECK-NEXT:  step<<<1, 1>>>(); // first
// CHECK-NEXT:  CUDA_CHECK_LAUNCH();
  if (mode == 1) // one
    step<<<1, 1>>>();
  else
    step<<<2, 1>>>();
// CHECK-NEXT:  if (mode == 1) { // one
// CHECK-NEXT:    step<<<1, 1>>>();
// CHECK-NEXT:    CUDA_CHECK_LAUNCH();
// CHECK-NEXT:  } else {
// CHECK-NEXT:    step<<<2, 1>>>();
// CHECK-NEXT:    CUDA_CHECK_LAUNCH();
// CHECK-NEXT:  }
  while (mode--) step<<<1, 1>>>();
// CHECK-NEXT:  while (mode--) { step<<<1, 1>>>(); CUDA_CHECK_LAUNCH(); }
  if (mode)
#ifdef WIDE
    step<<<8, 1>>>();
#else
    step<<<1, 1>>>();
#endif
// CHECK:    { step<<<1, 1>>>(); CUDA_CHECK_LAUNCH(); }
  cudaMemset(d,
#ifdef WIDE
             8,
#else
             1,
#endif
             4);
  for (cudaSetDevice(0); mode; --mode) {}
}
// CHECK:{{.*}}warning: the status of 'cudaMemset'{{.*}}
// CHECK:{{.*}}not fixed: a preprocessor directive splits the call{{.*}}
// CHECK:{{.*}}warning: the status of 'cudaSetDevice'{{.*}}
// CHECK:{{.*}}not fixed: the call is part of a larger expression{{.*}}
