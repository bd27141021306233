// A check takes only its own library's status, in C as in C++.
//
// DEFINE: %{flags} = -w -fsyntax-only -I %root/fixits -isystem %cuda-path/include %s
// RUN: for cc in gcc clang 'g++ -x c++' 'clang++ -x c++'; do \
// RUN:   $cc -DCHECK=CUBLAS_CHECK -DTYPE=cublasStatus_t %{flags} && \
// RUN:   not $cc -DCHECK=CUSPARSE_CHECK -DTYPE=cublasStatus_t %{flags} && \
// RUN:   not $cc -DCHECK=CUDA_CHECK_WARN -DTYPE=CUresult %{flags} && \
// RUN:   not $cc -DCHECK=CU_CHECK_FAIL -DTYPE=cudaError_t %{flags} && \
// RUN:   not $cc -DCHECK=CUDA_CHECK -DTYPE=bool %{flags} || exit 1; \
// RUN: done
// RUN: not g++ -x c++ -DCHECK=CUDA_CHECK -DTYPE=int %{flags}

#include "cuda_check.h"

#include <cublas_v2.h>
#include <cuda.h>
#include <cusparse.h>
#include <stdbool.h>

TYPE call(void);

void check(void) { CHECK(call()); }
