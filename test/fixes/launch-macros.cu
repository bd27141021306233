// RUN: %fix | FileCheck %s
#include <cstdio>

__global__ void fill(float *) {}
void prepare();
cudaStream_t nextStream();

#define PREPARE_AND_LAUNCH(blocks) \
  prepare();                       \
  fill<<<blocks, 32>>>(x)

void endsWithLaunch(float *x, int rows) {
  // CHECK:      PREPARE_AND_LAUNCH(1);
  // CHECK-NEXT: CUDA_CHECK_LAUNCH();
  PREPARE_AND_LAUNCH(1);
  // The macro's other work is done on empty input too.
  // CHECK:      {{^}}  PREPARE_AND_LAUNCH(rows);
  // CHECK-NEXT: if (const auto launch_error = cudaGetLastError()) {
  // CHECK-NEXT:   if (rows > 0) {
  // CHECK-NEXT:     CUDA_CHECK(launch_error);
  // CHECK-NEXT:   }
  // CHECK-NEXT: }
  PREPARE_AND_LAUNCH(rows);
}

void hasEffect(float *x, int rows) {
  // CHECK:      {{^}}  fill<<<rows, 32, 0, nextStream()>>>(x);
  // CHECK-NEXT: if (const auto launch_error
  fill<<<rows, 32, 0, nextStream()>>>(x);
}

// Only the first statement is under the condition, and nothing can go before it.
void underCondition(float *x, bool wanted) {
  if (wanted)
    PREPARE_AND_LAUNCH(2);
}
// CHECK: warning:
// CHECK-NEXT: note: not fixed: the launch is spelled in a macro
