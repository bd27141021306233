// RUN: %findings --checks='-*,cuda-unread-status' -- | %expect

#include <cstdlib>
#include <cuda_runtime.h>

void take(cudaError_t *);

cudaError_t overwritten(void *d, bool again) {
  cudaError_t err = cudaFree(d); // CHECK: :[[@LINE]]:{{[0-9]+}}: hygiene: the status of 'cudaFree' is stored in 'err' and can be overwritten
  if (again)
    err = cudaFree(d); // CHECK: :[[@LINE]]:{{[0-9]+}}: note: it is overwritten here
  return err;
}

int inLoop(void **p, int n) {
  int code = 0;
  while (n--)
    code = cudaFree(p[n]); // CHECK: :[[@LINE]]:{{[0-9]+}}: hygiene: the status of 'cudaFree'
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: note: the next iteration overwrites it here
  return code;
}

void neverRead(void *d, bool host) {
  auto err = host ? cudaFreeHost(d) // CHECK: :[[@LINE]]:{{[0-9]+}}: hygiene: the status of 'cudaFreeHost' is stored in 'err' and never read
                  : cudaFree(d); // CHECK: :[[@LINE]]:{{[0-9]+}}: hygiene: the status of 'cudaFree'
  [=] { cudaError_t inner = cudaFree(d); }(); // CHECK: :[[@LINE]]:{{[0-9]+}}: hygiene: the status of 'cudaFree' is stored in 'inner'
}

cudaError_t exclusive(void *d, int mode) {
  cudaError_t err = cudaSuccess;
  if (mode == 0)
    err = cudaFree(d);
  if (mode == 1)
    err = cudaFreeHost(d);
  return err;
}

cudaError_t global;

void quiet(void *d, cudaError_t &out, bool verbose) {
  global = cudaFree(d);
  global = cudaFree(d);
  out = cudaFree(d);
  cudaError_t lent = cudaFree(d);
  take(&lent);
  [[maybe_unused]] cudaError_t marked = cudaFree(d);
  cudaError_t dropped = cudaFree(d);
  (void)dropped;
  cudaError_t captured;
  const auto test = [&] { if (captured) abort(); };
  captured = cudaFree(d);
  test();
  for (int i = 0; i < 4; ++i) {
    const cudaError_t fresh = cudaFree(d);
    if (verbose && fresh != cudaSuccess)
      abort();
  }
  cudaError_t err = cudaDeviceSynchronize();
  err = cudaGetLastError();
  if (err)
    abort();
}
