// For the samples whose fault is not an unchecked call.

#ifndef CHECKED_H
#define CHECKED_H

#include "sample.h"

#define CHECK_GPU(call)                                                        \
  do {                                                                         \
    const cudaError_t error = (call);                                          \
    if (error != cudaSuccess) {                                                \
      std::printf("%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorName(error)); \
      std::exit(1);                                                            \
    }                                                                          \
  } while (0)

#endif // CHECKED_H
