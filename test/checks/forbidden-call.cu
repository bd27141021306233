// RUN: %findings --checks='-*,cuda-forbidden-call' -- | %expect

#include <cstdio>
#include <cstdlib>

#define MUST(call) do { if ((call) != cudaSuccess) abort(); } while (0)
__global__ void step() {}

static void release(void *d) { MUST(cudaFree(d)); } // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cudaFree' is called in a host callback
static void onDone(void *d) { release(d); }
static void asNode(void *) { step<<<1, 1>>>(); } // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'step' is called in a host callback
static void log(cudaStream_t, cudaError_t err, void *) { printf("%s %d", cudaGetErrorString(err), cudaGetLastError()); }

void callbacks(cudaStream_t stream, cudaHostNodeParams &node) {
  MUST(cudaLaunchHostFunc(stream, onDone, nullptr));
  MUST(cudaLaunchHostFunc(stream, [](void *d) { cudaFreeHost(d); }, nullptr)); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cudaFreeHost' is called in a host callback
  MUST(cudaStreamAddCallback(stream, log, nullptr, 0));
  node.fn = asNode;
}

// Of a helper that others call too, only what it always does is certain.
static void releaseEither(void *p, bool onDevice) {
  if (onDevice)
    MUST(cudaFree(p));
  else
    free(p);
  MUST(cudaSetDevice(0)); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cudaSetDevice' is called in a host callback
  if (!p)
    return;
  MUST(cudaFreeHost(p));
}
static void releaseIfSet(void *d) { if (d) MUST(cudaFree(d)); } // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cudaFree' is called in a host callback
static void onCopied(void *p) { releaseEither(p, false); releaseIfSet(p); }

void shared(cudaStream_t stream, void *h, void *d) {
  MUST(cudaLaunchHostFunc(stream, onCopied, h));
  releaseEither(d, true);
}

static void waitAloud(bool verbose) {
  if (verbose)
    puts("waiting");
  MUST(cudaDeviceSynchronize()); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cudaDeviceSynchronize' is called during stream capture
}
static void wait() { MUST(cudaDeviceSynchronize()); } // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cudaDeviceSynchronize' is called during stream capture
static void maybeWait(bool debug) { if (debug) MUST(cudaDeviceSynchronize()); }

void capture(cudaStream_t stream, cudaStream_t other, cudaGraph_t *graph) {
  MUST(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed));
  MUST(cudaStreamSynchronize(stream)); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: 'cudaStreamSynchronize' is called during stream capture
  MUST(cudaStreamSynchronize(other));
  wait();
  waitAloud(other);
  maybeWait(false);
  MUST(cudaStreamEndCapture(stream, graph));
  MUST(cudaStreamSynchronize(stream));
}

void optional(cudaStream_t stream, cudaGraph_t *graph) {
  if (graph)
    MUST(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  if (!graph)
    MUST(cudaDeviceSynchronize());
  else
    MUST(cudaStreamEndCapture(stream, graph));
}
