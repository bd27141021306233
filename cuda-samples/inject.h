// Makes the host call or launch on the line $INJECT_LINE fail. `prove` forces
// this header into a fixed sample, whose text stays as it is, and follows it
// with a macro for each function that the sample calls:
//
//   #define cudaMalloc(...) INJECT(cudaMalloc(__VA_ARGS__))

#ifndef INJECT_H
#define INJECT_H

// Declarations come first, so that the macros meet only calls.
#include "sample.h"
#include <cublas_v2.h>
#include <cusolverDn.h>
#include <cusparse.h>

// The status 1 is a failure in each of these libraries.
struct InjectedFailure {
  template <class Status> __host__ __device__ operator Status() const {
    return static_cast<Status>(1);
  }
};

inline __host__ __device__ bool injectAt(int line) {
#ifdef __CUDA_ARCH__
  return false;
#else
  return line == std::atoi(std::getenv("INJECT_LINE"));
#endif
}

#define INJECT(call) (injectAt(__LINE__) ? InjectedFailure() : (call))

// A launch is not a call that a macro can replace. It gets an empty grid, which
// the runtime rejects.
#define blocksFor(n) (injectAt(__LINE__) ? 0 : blocksFor(n))

#endif // INJECT_H
