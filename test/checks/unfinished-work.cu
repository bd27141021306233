// RUN: %findings --checks='-*,cuda-unfinished-work' -- | %expect
#include <cstdio>
#include <cstdlib>
#include <cstring>
#define CK(call) do { if ((call) != 0) abort(); } while (0)
#include <cublas_v2.h>
#include <cuda.h>
__global__ void produce(float *out) { *out = 7; }
__global__ void consume(float *in, float *out) { *out = *in; }
__managed__ int counter;
__global__ void count() { atomicAdd(&counter, 1); }
__global__ void set() { counter = 1; }
bool flag();
void elsewhere();
#define PINNED(h) float *h; CK(cudaMallocHost(&h, n * sizeof(float)))
#define MANAGED(m) float *m; CK(cudaMallocManaged(&m, n * sizeof(float)))
#define FETCH(h) CK(cudaMemcpyAsync(h, d, n * sizeof(float), cudaMemcpyDeviceToHost, s))

float first(float *d, int n, cudaStream_t s) {
  PINNED(h);
  FETCH(h);
  float sum = 0;
  for (int i = 0; i < n; ++i)
    sum += h[i]; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: the host reads 'h' while 'cudaMemcpyAsync' may still be writing it
  return sum + h[0];
}
void refills(float *d, int n, cudaStream_t s) {
  PINNED(h);
  for (int round = 0; round < 4; ++round) {
    memset(h, round, n * sizeof(float)); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: the host writes 'h' while 'cudaMemcpyAsync' may still be reading it
    CK(cudaMemcpyAsync(d, h, n * sizeof(float), cudaMemcpyHostToDevice, s));
  }
}
float managed(int n) {
  MANAGED(in);
  MANAGED(out);
  consume<<<1, 1>>>(in, out);
  CK(cudaGetLastError());
  printf("%f", in[0]);
  return out[n - 1]; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: the host reads 'out' while 'consume' may still be writing it
}
int variable() {
  set<<<1, 1>>>();
  return counter; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: the host reads 'counter' while 'set'
}
int atomicVariable() {
  count<<<1, 1>>>();
  return counter; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: the host reads 'counter' while 'count'
}
float library(cublasHandle_t blas, int n, float alpha) {
  MANAGED(x);
  CK(cublasSscal(blas, n, &alpha, x, 1));
  return x[0]; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: the host reads 'x' while 'cublasSscal'
}
float driver(CUdeviceptr d, CUstream s) {
  float *h;
  CK(cuMemAllocHost((void **)&h, 4));
  CK(cuMemcpyDtoHAsync(h, d, 4, s));
  return *h; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: the host reads 'h' while 'cuMemcpyDtoHAsync'
}

static void start(float *m, int n) { if (n == 0) return; produce<<<1, 1>>>(m); }
static float peek(const float *x) { return x[0]; }
float throughHelpers(int n) {
  MANAGED(m);
  start(m, n);
  return peek(m); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'peek' reads 'm' while 'produce' may still be writing it
  // CHECK: note: the work is started here
  // CHECK: note: this call returns without waiting for it
}
static float both(float *h, float *d, int n, cudaStream_t s) {
  FETCH(h);
  return h[0]; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: the host reads 'h'
}
float pinnedByCaller(float *d, int n, cudaStream_t s) { PINNED(h); return both(h, d, n, s); }
struct Result {
  int *host;
  Result() { CK(cudaMallocHost(&host, 4)); }
  int get(int *d, cudaStream_t s) {
    CK(cudaMemcpyAsync(host, d, 4, cudaMemcpyDeviceToHost, s));
    return *host; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: the host reads 'host'
  }
};

float otherStream(float *d, float *e) {
  cudaStream_t free, blocking;
  float h;
  CK(cudaStreamCreateWithFlags(&free, cudaStreamNonBlocking));
  CK(cudaStreamCreate(&blocking));
  produce<<<1, 1, 0, blocking>>>(e);
  CK(cudaMemcpy(&h, e, 4, cudaMemcpyDeviceToHost));
  produce<<<1, 1, 0, free>>>(e);
  CK(cudaMemcpyAsync(d, e, 4, cudaMemcpyDeviceToDevice, free));
  CK(cudaStreamSynchronize(free));
  produce<<<1, 1, 0, free>>>(d);
  CK(cudaMemcpy(&h, d, 4, cudaMemcpyDeviceToHost)); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cudaMemcpy' copies 'd' while 'produce' may still be writing it
  return h;
}

float waitsSometimes(float *d, int n, cudaStream_t s) { PINNED(h); FETCH(h); if (flag()) CK(cudaStreamSynchronize(s)); return h[0]; }
float mayWaitUnseen(float *d, int n, cudaStream_t s) { PINNED(h); FETCH(h); elsewhere(); return h[0]; }
float polls(float *d, int n, cudaStream_t s) { PINNED(h); FETCH(h); while (cudaStreamQuery(s) == cudaErrorNotReady) {} return h[0]; }
float pageable(float *d, int n, cudaStream_t s) { float *h = new float[n]; FETCH(h); return h[0]; }
float unknownKind(float *h, float *d, int n, cudaStream_t s) { FETCH(h); return h[0]; }
float blockedByPageable(float *d, int n, cudaStream_t s) { float x[1]; PINNED(h); FETCH(h); FETCH(x); return h[0]; }
float apart(float *d, int n, cudaStream_t s, double x) { PINNED(h); if (x > 1) FETCH(h); return x <= 1 ? h[0] : 0; }
void filledOnce(float *d, int n, cudaStream_t s) {
  PINNED(h);
  for (int i = 0; i < 4; ++i) {
    if (i % 4 == 0) h[0] = 1;
    CK(cudaMemcpyAsync(d, h, 4, cudaMemcpyHostToDevice, s));
  }
}
void halves(float *d, int n, cudaStream_t s) {
  PINNED(h);
  CK(cudaMemcpyAsync(d, h, n / 2 * sizeof(float), cudaMemcpyHostToDevice, s));
  for (int i = n / 2; i < n; ++i) h[i] = 0;
}
float captured(float *d, int n, cudaStream_t s) {
  PINNED(h);
  CK(cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal));
  FETCH(h);
  return h[0];
}
__global__ void beside(int *x) { atomicAdd_system(x, 1); }
int sharesOnPurpose(int *m) { beside<<<1, 1>>>(m); return m[0]; }
