// RUN: %findings --checks='-*,cuda-fatal-check' -- | %expect

#include <cstdlib>
#include <cuda_runtime.h>

#define OR_THROW(call) do { if ((call) != cudaSuccess) throw 1; } while (0)
#define MUST(call) do { if ((call) != cudaSuccess) abort(); } while (0)
inline void orThrow(cudaError_t err) { if (err) throw err; }
static void release(void *d) { orThrow(cudaFreeHost(d)); } // CHECK: :[[@LINE]]:{{[0-9]+}}: error: if 'cudaFreeHost' fails, its check throws out of 'Pinned::~Pinned'

struct Pinned { ~Pinned() { release(this); } };
struct Buffer { ~Buffer() { OR_THROW(cudaFree(this)); } }; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: if 'cudaFree' fails, its check throws out of 'Buffer::~Buffer'
template <class T> struct Array { T *p; ~Array() { orThrow(cudaFree(p)); } }; // CHECK: :[[@LINE]]:{{[0-9]+}}: error: if 'cudaFree' fails
void reset() noexcept { orThrow(cudaDeviceReset()); } // CHECK: :[[@LINE]]:{{[0-9]+}}: error: if 'cudaDeviceReset' fails

struct Loud { ~Loud() noexcept(false) { OR_THROW(cudaFree(this)); } };
struct Caught { ~Caught() { try { OR_THROW(cudaFree(this)); } catch (...) {} } };
struct Aborts { ~Aborts() { MUST(cudaFree(this)); } };
void ordinary() { OR_THROW(cudaFree(nullptr)); }

void polls(cudaEvent_t event) {
  MUST(cudaEventQuery(event)); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: this check is fatal when 'cudaEventQuery' only says "not ready"
  orThrow(cudaStreamQuery(nullptr)); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: this check is fatal
  MUST(cudaEventSynchronize(event));
  MUST(cudaEventQuery(event));
  MUST(cudaEventRecord(event));
  const cudaError_t status = cudaEventQuery(event);
  if (status != cudaErrorNotReady)
    MUST(status);
}
