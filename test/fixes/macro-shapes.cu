// RUN: %fix --checks='-*,cuda-unchecked-*' | FileCheck %s --match-full-lines --implicit-check-not=%any-finding
#include <cstdlib>
#include <cublas_v2.h>
#include <cufft.h>
#include <cusparse.h>
#include <iostream>
#include <sstream>
#include <stdexcept>

#define OR_THROW(call) do { cudaError_t const status = (call); if (cudaSuccess != status) { std::stringstream text; text << status; throw std::runtime_error(text.str()); } } while (0);
#define AFTER_LAUNCH OR_THROW(cudaPeekAtLastError())
#define FFT_OK(call) ((call) == CUFFT_SUCCESS ? (void)0 : abort())
#define BLAS_OK(...) if (auto s = (__VA_ARGS__); s != CUBLAS_STATUS_SUCCESS) { std::cerr << s; std::abort(); }
#define SPARSE_OK(call) ({ auto s = (call); if (s != CUSPARSE_STATUS_SUCCESS) return; s; })
__global__ void step() {}

void run(bool wanted) {
  cufftSetStream(0, nullptr);
// CHECK: FFT_OK(cufftSetStream(0, nullptr));
  if (wanted) cublasSetStream(nullptr, nullptr); else step<<<1, 1>>>();
// CHECK: if (wanted) { BLAS_OK(cublasSetStream(nullptr, nullptr)); } else { step<<<1, 1>>>(); AFTER_LAUNCH; }

  // nvcc crashes on a return in a statement expression inside try.
  try { cusparseSetStream(nullptr, nullptr); } catch (int) {}
// CHECK: try { CUSPARSE_CHECK(cusparseSetStream(nullptr, nullptr)); } catch (int) {}
}
