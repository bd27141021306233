// What is known where a launch is made, or its function is called, still holds
// at a later test, and in the next round of a loop.
// RUN: %findings --checks='-*,cuda-unchecked-launch' -- | %expect

#include <cstdlib>
#include <vector>

#define MUST(call) do { if ((call) != cudaSuccess) abort(); } while (0)
__global__ void step() {}

static void guarded() { step<<<1, 1>>>(); }
void sameCondition(bool wanted) {
  if (wanted)
    guarded();
  if (wanted)
    MUST(cudaGetLastError());
}

static void changes(bool *flag) { step<<<1, 1>>>(); *flag = false; } // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the launch
void changedCondition(bool wanted) {
  if (wanted)
    changes(&wanted);
  if (wanted)
    MUST(cudaGetLastError());
}

static void small() { step<<<1, 1>>>(); }
void eitherWay(int rounds, bool isSmall) {
  for (int i = 0; i < rounds; ++i) {
    if (isSmall)
      small();
    else
      (void)cudaGetLastError();
  }
  MUST(cudaGetLastError());
}

void bothWays(int rounds, bool isSmall) {
  for (int i = 0; i < rounds; ++i) {
    if (isSmall)
      step<<<1, 1>>>(); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the launch
    else
      (void)cudaGetLastError();
    isSmall = !isSmall;
  }
  MUST(cudaGetLastError());
}

// These loops end, although nothing in sight changes their conditions.
static void last() { step<<<1, 1>>>(); } // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the launch
void overRange(const std::vector<int> &items) {
  for (int item : items) {
    MUST(cudaGetLastError());
    last();
  }
}

struct Worker {
  bool done;
  void run() {
    while (!done) {
      MUST(cudaGetLastError());
      step<<<1, 1>>>(); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: the launch
    }
  }
};
