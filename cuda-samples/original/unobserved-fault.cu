// cuda-unobserved-fault: a kernel tests itself, and the program never asks how
// it ended.
//
// Fault: the kernel writes through a null pointer
// Original: exit 0: right result
// Fixed: exit 1: .*cudaErrorIllegalAddress

#include "../checked.h"

static __global__ void selfTest(int *scratch) { *scratch = 1; }

int main() {
  int *scratch = nullptr;
  if (!faultWanted())
    CHECK_GPU(cudaMalloc(&scratch, sizeof *scratch));
  selfTest<<<1, 1>>>(scratch);
  CHECK_GPU(cudaGetLastError());
  std::puts("right result");
}
