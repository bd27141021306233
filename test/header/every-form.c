// Every macro compiles without a warning, wherever a statement can stand.
//
// DEFINE: %{flags} = @%S/Inputs/strict.rsp -I %root/fixits -isystem %cuda-path/include -c %s -o %t
// RUN: gcc -std=c99 -Wstrict-prototypes -Wdeclaration-after-statement -Wjump-misses-init -fopenmp %{flags}
// RUN: gcc -std=c17 -DCUDATIDY_PEEK_RUNTIME %{flags}
// RUN: clang -std=c99 -Wextra-semi-stmt -Wunreachable-code -Wconditional-uninitialized %{flags}
// RUN: g++ -x c++ -std=c++11 -Wold-style-cast -Wuseless-cast -Wzero-as-null-pointer-constant -Wsuggest-override -fopenmp %{flags}
// RUN: g++ -x c++ -std=c++17 -fno-exceptions -fno-rtti %{flags}
// RUN: clang++ -x c++ -std=c++20 -Wextra-semi-stmt -Wimplicit-fallthrough -Wold-style-cast -DCUDATIDY_PEEK_RUNTIME %{flags}
// RUN: %nvcc -x cu -Werror all-warnings -Xcompiler -Wall,-Wextra,-Werror,-fopenmp -I %root/fixits -c %s -o %t

// Names that programs really define.
#define CUDA 1
#define NCCL 1
#define CUDNN 1
extern int file, line, code, name, call, library, status, table, i;

#ifdef __cplusplus
extern "C" {
#endif
#include "cuda_check.h"
#ifdef __cplusplus
}
#endif

#include "Inputs/libraries.h"
#include "cuda_check.h"

#define EVERY_FORM(P, Type, Failure)                                           \
  Type forms_##P(Type (*f)(void), int n);                                      \
  Type forms_##P(Type (*f)(void), int n) {                                     \
    if (n == 0)                                                                \
      goto done;                                                               \
    if (n == 1)                                                                \
      P##_CHECK(f());                                                          \
    else                                                                       \
      P##_CHECK_THROW(f());                                                    \
    switch (n) {                                                               \
    case 2:                                                                    \
      P##_CHECK_RETURN(f());                                                   \
      break;                                                                   \
    case 3:                                                                    \
      CUDATIDY_##P##_CHECK_WARN(n ? f() : f());                                \
      break;                                                                   \
    default:                                                                   \
      P##_CHECK_WARN(Failure);                                                 \
    }                                                                          \
  done:                                                                        \
    P##_CHECK_FAIL(f()); /* No return is needed after this. */                 \
  }
EACH_LIBRARY(EVERY_FORM)

cudaError_t launches(int n);
cudaError_t launches(int n) {
  if (n == 0)
    CUDA_CHECK_LAUNCH();
  else if (n == 1)
    CUDA_CHECK_LAUNCH_THROW();
  else if (n == 2)
    CUDA_CHECK_LAUNCH_RETURN();
  else if (n == 3)
    CUDA_CHECK_LAUNCH_DEVICE();
  else
    CUDA_CHECK_LAUNCH_WARN();
#ifdef _OPENMP
#pragma omp parallel default(none)
  {
    CUDA_CHECK(cudaSetDevice(0));
#pragma omp single
    CUDA_CHECK_DEVICE(cudaDeviceSynchronize());
  }
#endif
  return cudaSuccess;
}

#ifdef __cplusplus
template <class A, class B> cudaError_t convert(A, B);

template <class T> struct Worker {
  // Members with the names of what a check might call.
  void exit();
  int fprintf;

  void run(T value) {
    CUDA_CHECK(convert<T, int>(value, 1));
    [=] { CUDA_CHECK_WARN(convert<T, int>(value, int{2})); }();
  }
};
template struct Worker<float>;
#endif
