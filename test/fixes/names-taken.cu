// RUN: %fix --checks='-*,cuda-unchecked-call' | FileCheck %s --match-full-lines --strict-whitespace --implicit-check-not=%any-finding
#include <cuda.h>
// CHECK:#include <cuda.h>
// CHECK-NEXT:#define CUDATIDY_NO_SHORT_NAMES
// CHECK-NEXT:#include "cuda_check.h"
inline void CUDA_CHECK(CUresult) {}
void run(void *d) {
  cudaMemset(d, 0, 4);
// CHECK:  CUDATIDY_CUDA_CHECK(cudaMemset(d, 0, 4));
}
