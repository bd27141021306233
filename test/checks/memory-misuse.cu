// RUN: %findings --checks='-*,cuda-memory-misuse' -- | %expect
#include <cstdio>
#include <cstdlib>
#include <cstring>
#define CK(call) do { if ((call) != 0) abort(); } while (0)
#include <cublas_v2.h>
#include <cuda.h>
#include <vector>
__global__ void twice(float *x) { x[threadIdx.x] *= 2; }
__global__ void ignores(float *x, float *y) { *y = 1; }
__device__ float table[4];
__device__ __managed__ float shared[4];
bool flag();

void swapped(int n) {
  std::vector<float> h(n);
  float *d;
  CK(cudaMalloc(&d, n * sizeof(float)));
  CK(cudaMemcpy(h.data(), d, n * sizeof(float), cudaMemcpyHostToDevice)); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cudaMemcpy' is given 'h.data()' as device memory, which is pageable host memory
  CK(cudaMemcpy(d, &h[0], n * sizeof(float), cudaMemcpyDeviceToHost)); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cudaMemcpy' is given {{.*}} as device memory
  CK(cudaMemcpy(d + 1, d, 4, cudaMemcpyHostToDevice)); // CHECK: :[[@LINE]]:{{[0-9]+}}: warning: 'cudaMemcpy' is given 'd' as host memory, which is device memory
  CK(cudaMemcpy(h.data(), d, n * sizeof(float), cudaMemcpyDefault));
  CK(cudaMemset(h.data(), 0, 4)); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cudaMemset' is given 'h.data()' as device memory
}

void sizes(const float *h, int n, int m) {
  float *d, *e, one;
  const size_t bytes = n * sizeof(float);
  CK(cudaMalloc((void **)&d, n));
  CK(cudaMalloc(&e, bytes));
  CK(cudaMemcpy(d, h, bytes, cudaMemcpyHostToDevice)); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cudaMemcpy' is given 'd' and a size that is more than it has
  CK(cudaMemcpy(e, h, (n + 1) * sizeof(float), cudaMemcpyHostToDevice)); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cudaMemcpy' is given 'e' and a size that is more
  CK(cudaMemcpy(&one, e, sizeof(double), cudaMemcpyDeviceToHost)); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} a size of 8 bytes, of which it has 4
  CK(cudaMemcpy(e, h, sizeof(float) * n, cudaMemcpyHostToDevice));
  CK(cudaMemcpy(e, h, m * sizeof(float), cudaMemcpyHostToDevice));
  CK(cudaMemcpy(e, h, bytes + m, cudaMemcpyHostToDevice));
  CK(cudaMemcpy(e, h, (n - 1) * sizeof(float), cudaMemcpyHostToDevice));
  n /= 8;
  CK(cudaMemcpy(d, h, n * sizeof(float), cudaMemcpyHostToDevice));
}

void givenToKernels(cublasHandle_t blas, int n, float *d) {
  float local[32] = {}, alpha = 2;
  float *heap = (float *)malloc(128), *fresh = new float[n];
  twice<<<1, 32>>>(local); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: the kernel 'twice' is given 'local', which is pageable host memory
  twice<<<1, 32>>>(heap + n); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: the kernel 'twice' is given 'heap', which is pageable
  twice<<<1, 32>>>(fresh); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: the kernel 'twice' is given 'fresh'
  twice<<<1, 4>>>(table); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: the kernel 'twice' is given 'table', which is the host's stand-in for a device variable
  twice<<<1, 4>>>(shared);
  ignores<<<1, 1>>>(local, d);
  CK(cublasSscal(blas, n, &alpha, heap, 1)); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cublasSscal' is given 'heap' as device memory
  CK(cublasSetVector(n, 4, heap, 1, d, 1));
}
void registered() {
  float *heap = (float *)malloc(4096);
  CK(cudaHostRegister(heap, 4096, 0));
  twice<<<1, 32>>>(heap);
}
template <class T> struct Managed : std::allocator<T> {
  template <class U> struct rebind { using other = Managed<U>; };
};
void ownAllocator(std::vector<float, Managed<float>> &v) { twice<<<1, 32>>>(v.data()); twice<<<1, 32>>>(&v[0]); }

static float total(const float *x, int n) {
  float sum = 0;
  for (int i = 0; i < n; ++i) sum += x[i];
  return sum;
}
static float totalIf(const float *x, bool onHost) { return onHost ? x[0] : 0; }
struct Box { int count; };
float onHost(float *h) {
  float *d;
  Box *box;
  CK(cudaMalloc(&d, 16));
  CK(cudaMalloc(&box, sizeof *box));
  d[1] = 0; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: the host writes 'd', which is device memory
  box->count = 1; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: the host writes 'box'
  memcpy(h, d, 16); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: the host reads 'd'
  CK(cudaMemset(&box->count, 0, sizeof d[0]));
  printf("%p %f", d, totalIf(d, false));
  return total(d, 4); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'total', on the host, reads 'd'
}

static float *allocate(int n) { float *p; CK(cudaMallocHost(&p, n * sizeof *p)); return p; }
static void drop(float *p) { CK(cudaFree(p)); } // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cudaFree' is given 'p', which is pinned host memory, so the call fails; release it with 'cudaFreeHost'
static void run(float *p) { twice<<<1, 1>>>(p); } // CHECK: :[[@LINE]]:{{[0-9]+}}: error: the kernel 'twice' is given 'p' after it has been released
void releases() {
  float *d, *m, *again, stack[2];
  drop(allocate(4));
  CK(cudaMalloc(&d, 4));
  CK(cudaMalloc(&again, 4));
  CK(cudaMallocManaged(&m, 4));
  free(d); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: the host's heap is given back 'd', which is device memory
  delete[] d; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: the host's heap is given back 'd'
  CK(cudaFree(stack)); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}}; do not release it
  CK(cudaFree(m));
  m[0] = 1; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: the host writes 'm' after it has been released
  CK(cudaFree(again));
  run(again);
  CK(cudaFree(again)); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cudaFree' is given 'again' a second time
}
void releasedAndRenewed(float *&p) {
  CK(cudaFree(p));
  CK(cudaMalloc(&p, 4));
  twice<<<1, 1>>>(p);
  CK(cudaFree(p));
  p = nullptr;
  CK(cudaFree(p));
}
void eitherKind() {
  float *p;
  if (flag()) CK(cudaMallocHost(&p, 4)); else CK(cudaMalloc(&p, 4));
  if (flag()) { p[0] = 1; CK(cudaFreeHost(p)); } else CK(cudaFree(p));
}

void driver(int n) {
  CUdeviceptr d;
  void *pinned;
  float h[4];
  CK(cuMemAlloc(&d, 8));
  CK(cuMemAllocHost(&pinned, 8));
  CK(cuMemcpyHtoD(d, h, 16)); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cuMemcpyHtoD' is given 'd' and a size of 16 bytes, of which it has 8
  CK(cuMemFree((CUdeviceptr)pinned)); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cuMemFree' is given 'pinned', which is pinned host memory
  CK(cuMemFree(d));
  CK(cuMemcpyDtoH(h, d, 8)); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cuMemcpyDtoH' is given 'd' after it has been released
}

struct Members {
  float *device = nullptr, *pinned, *mixed;
  Members() { CK(cudaMalloc(&device, 4)); CK(cudaMallocHost(&pinned, 4)); CK(cudaMalloc(&mixed, 4)); }
  void adopt(float *other) { mixed = other; }
  float first() { return device[0]; } // CHECK: :[[@LINE]]:{{[0-9]+}}: error: the host reads 'device', which is device memory
  float other() { return mixed[0] + pinned[0]; }
  void close(bool isPinned) { if (isPinned) cudaFreeHost(pinned); else free(pinned); }
  ~Members() { if (pinned) cudaFree(pinned); } // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cudaFree' is given 'pinned', which is pinned host memory
};

void fillers(int *d, int n) {
  CK(cudaMemset(d, 1.5f, n)); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cudaMemset' repeats one byte
  CK(cudaMemset(d, 1000, n)); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cudaMemset' repeats one byte
  CK(cudaMemset(d, n, 0)); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cudaMemset' is given a size of 0
  CK(cudaMemset(d, 0.0f, n));
  CK(cudaMemset(d, -1, n));
  CK(cudaMemset(d, 0x3f3f3f3f, n));
}
