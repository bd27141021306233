// cuda-unfinished-work: the host reads pinned memory before the copy into it
// has run.
//
// Sanitizer: memcheck
// Harm: wrong result

#include "../checked.h"

static __global__ void slowly(int *answer) {
  const long long start = clock64();
  while (clock64() - start < 200000000) {
  }
  *answer = 42;
}

int main() {
  cudaStream_t stream;
  int *pinned = nullptr, *answer = nullptr;
  CHECK_GPU(cudaStreamCreate(&stream));
  CHECK_GPU(cudaMallocHost(&pinned, sizeof *pinned));
  CHECK_GPU(cudaMalloc(&answer, sizeof *answer));
  *pinned = 0;

  slowly<<<1, 1, 0, stream>>>(answer);
  CHECK_GPU(cudaGetLastError());
  CHECK_GPU(cudaMemcpyAsync(pinned, answer, sizeof *pinned,
                            cudaMemcpyDeviceToHost, stream));
  const int result = *pinned;

  CHECK_GPU(cudaFree(answer));
  CHECK_GPU(cudaFreeHost(pinned));
  CHECK_GPU(cudaStreamDestroy(stream));
  return verdict<int>({result}, {42});
}
