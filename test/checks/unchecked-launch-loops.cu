// A loop of unknown bound runs at least once, and recursion is solved.
//
// RUN: %findings --checks='-*,cuda-unchecked-launch' -- | %expect

#include <cstdlib>
#include <vector>
__global__ void step() {}
bool more();
static void check() { if (cudaGetLastError()) abort(); }

void neverRuns() {
  step<<<1, 1>>>(); // CHECK: :[[@LINE]]:{{.*}} warning:
  for (int i = 0; i < 0; ++i)
    check();
}

void skipsTheCheck(int n) {
  step<<<1, 1>>>(); // CHECK: :[[@LINE]]:{{.*}} warning:
  for (int i = 0; i < n; ++i)
    if (more())
      check();
}

void lastRoundIsLost(int n) {
  for (int i = 0; i < n; ++i) {
    check();
    step<<<1, 1>>>(); // CHECK: :[[@LINE]]:{{.*}} warning:
  }
}

static void descendOnly() { if (more()) descendOnly(); }
void recursionWithoutCheck() {
  step<<<1, 1>>>(); // CHECK: :[[@LINE]]:{{.*}} warning:
  descendOnly();
}

// The rest is quiet.

void warmUp(int rounds) {
  step<<<1, 1>>>();
  for (int i = 0; i < rounds; ++i) {
    step<<<2, 1>>>();
    check();
  }
}

void otherLoops(const std::vector<int> &devices) {
  step<<<1, 1>>>();
  for (int device : devices)
    check();
  step<<<1, 1>>>();
  while (more())
    check();
}

static void odd();
static void even() { if (more()) odd(); else check(); }
static void odd() { even(); }
void recursionEndsInCheck() {
  step<<<1, 1>>>();
  odd();
}
