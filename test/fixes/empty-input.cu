// RUN: %fix --checks='-*,cuda-unchecked-launch' | FileCheck %s --match-full-lines --strict-whitespace --implicit-check-not=%any-finding
#include <algorithm>
#include <vector>
__global__ void step(int) {}
int next();
dim3 gridFor(int);
static int ceilDiv(int n, int d) { return (n + d - 1) / d; }

void guarded(int n, int threads, size_t big, dim3 any, const std::vector<int> &v) {
  step<<<(n + 255) / 256, 256>>>(
      1);
// CHECK:  if (n > 0) {
// CHECK-NEXT:    step<<<(n + 255) / 256, 256>>>(
// CHECK-NEXT:        1);
// CHECK-NEXT:    CUDA_CHECK_LAUNCH();
// CHECK-NEXT:  }
  const int roundedDown = n / 256;
  step<<<roundedDown, 256>>>(2);
// CHECK:  if (n > 0) {
// CHECK-NEXT:    step<<<roundedDown, 256>>>(2);
  step<<<(v.size() + threads - 1) / threads, threads>>>(3);
// CHECK:  if (v.size() > 0) {
  step<<<(n + 100) / 256, 256>>>(4);
// CHECK:  if ((n + 100) / 256 > 0) {
  step<<<(big - 1) / 256 + 1, 256>>>(5);
// CHECK:  if (big > 0) {
  dim3 grid(4);
  grid.y = n;
  step<<<grid, 32>>>(6);
// CHECK:  if (grid.y > 0) {
  step<<<any, 32>>>(7);
// CHECK:  if (any.x > 0 && any.y > 0 && any.z > 0) {
  step<<<ceilDiv(n, 32), 32>>>(8);
// CHECK:  if (ceilDiv(n, 32) > 0) {
  step<<<1, n>>>(next());
// CHECK:  if (n > 0) {
// CHECK-NEXT:    step<<<1, n>>>(next());
// CHECK-NEXT:    CUDA_CHECK_LAUNCH();
// CHECK-NEXT:  } else {
// CHECK-NEXT:    (void)next();
// CHECK-NEXT:  }
}

#define DISPATCH(...) __VA_ARGS__()
#define BLOCKS(work) (2 * work + 31) / 32
void inMacroArgument(int rows, int columns) {
  DISPATCH([&] {
    if (rows != 1)
      step<<<BLOCKS(rows * columns), 32>>>(1);
  });
// CHECK:    if (rows != 1) {
// CHECK-NEXT:      if (rows > 0 && columns > 0) {
// CHECK-NEXT:        step<<<BLOCKS(rows * columns), 32>>>(1);
// CHECK-NEXT:        CUDA_CHECK_LAUNCH();
// CHECK-NEXT:      }
// CHECK-NEXT:    }
}

void neverEmpty(int n, int m) {
  const int size = 1000;
  const dim3 grid(size / 10, 2);
  step<<<grid, 32>>>(1);
// CHECK:  step<<<grid, 32>>>(1);
  step<<<n / 256 + 1, 256>>>(2);
// CHECK:  step<<<n / 256 + 1, 256>>>(2);
  step<<<std::max(n, 1), 256>>>(3);
// CHECK:  step<<<std::max(n, 1), 256>>>(3);
  if (m > 0) {
    step<<<m, 1>>>(4);
// CHECK:    step<<<m, 1>>>(4);
  }
  if (n == 0)
    return;
  step<<<(n + 255) / 256, 256>>>(5);
// CHECK:  step<<<(n + 255) / 256, 256>>>(5);
}

void changedAfterItsTest(int n) {
  if (n == 0)
    return;
  --n;
  step<<<n, 1>>>(1);
// CHECK:  if (n > 0) {
}

void cannotBeGuarded(int n) {
  step<<<next(), 1>>>(1);
  step<<<gridFor(n), 1>>>(2);
}
// CHECK:{{.*}}warning: the launch{{.*}}
// CHECK-NEXT:{{.*}}not fixed without --unsafe-fixes: the grid may be empty{{.*}}
// CHECK-NEXT:{{.*}}warning: the launch{{.*}}
// CHECK-NEXT:{{.*}}not fixed without --unsafe-fixes: the grid may be empty{{.*}}
