// RUN: %fix --checks='-*,cuda-unchecked-*,cuda-unread-status' -- -rdc=true | FileCheck %s --match-full-lines --strict-whitespace --implicit-check-not=%any-finding
#include <cstdlib>
#define OR_THROW(call) do { if ((call) != cudaSuccess) throw 1; } while (0)
__global__ void step() {}
__global__ void parent() {
  step<<<1, 1>>>();
// CHECK:  CUDA_CHECK_LAUNCH_DEVICE();
}

static void flush() { cudaDeviceSynchronize(); }
// CHECK:static void flush() { CUDA_CHECK_WARN(cudaDeviceSynchronize()); }
struct Owner { ~Owner() { flush(); } };
struct Deleter { void operator()(int *p) const { cudaSetDevice(0); cudaFree(p); } };
// CHECK:struct Deleter { void operator()(int *p) const { CUDA_CHECK_WARN(cudaSetDevice(0)); CUDA_CHECK_WARN(cudaFree(p)); } };
void exported(void *d) { cudaFree(d); }
// CHECK-NEXT:void exported(void *d) { CUDA_CHECK_WARN(cudaFree(d)); }
static void seen(void *d) { cudaFree(d); }
// CHECK-NEXT:static void seen(void *d) { OR_THROW(cudaFree(d)); }

static cudaError_t twoSteps(void *a, void *b) {
  cudaError_t err = cudaMemset(a, 0, 4);
  if (err != cudaSuccess)
    goto done;
  err = cudaMemset(b, 0, 4);
done:
  cudaSetDevice(0);
// CHECK:  CUDA_CHECK_WARN(cudaSetDevice(0));
  return err;
}

static bool lastOnly(void *a) {
  cudaError_t err = cudaMemset(a, 0, 4);
// CHECK:  CUDA_CHECK_WARN(err);
  err = cudaMemset(a, 1, 4);
  return err == cudaSuccess;
}

cudaError_t passesOn(bool quick) {
  step<<<1, 1>>>();
// CHECK:  CUDA_CHECK_LAUNCH_RETURN();
  if (quick)
    return cudaSuccess;
  return cudaGetLastError();
}

int main() {
  void *d = nullptr;
  OR_THROW(twoSteps(d, d));
  try {
    seen(d);
  } catch (int) {
    cudaSetDevice(1);
// CHECK:    CUDA_CHECK_WARN(cudaSetDevice(1));
  }
  if (!lastOnly(d))
    rand();
}
