// Only the findings stand that the missing part cannot change.
// RUN: %exits 3 %cuda-tidy %s -- | FileCheck %s --implicit-check-not=warning:
#include <framework/absent.h>
__global__ void step() {}

void checksItself() {
  step<<<1, 1>>>();
  FRAMEWORK_CHECK_LAUNCH();
}

static void check() { FRAMEWORK_CHECK_LAUNCH(); }
void callsCheck() {
  step<<<2, 1>>>();
  check();
}

static void launch() { step<<<3, 1>>>(); }
void checksForCallee() {
  launch();
  FRAMEWORK_CHECK_LAUNCH();
}

void discards(void *d) {
  // CHECK: :[[#@LINE+1]]:{{.*}} warning:
  cudaMemset(d, 0, 4);
  cudaMemset(d, 1, 4);
  FRAMEWORK_CHECK_LAST_ERROR();
}

void launchesLast() {
  FRAMEWORK_PREPARE();
  // CHECK: :[[#@LINE+1]]:{{.*}} warning:
  step<<<4, 1>>>();
}

void whole() {
  // CHECK: :[[#@LINE+1]]:{{.*}} warning:
  step<<<5, 1>>>();
}
