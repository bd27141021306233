// What each form does, for every library: how often it evaluates the call,
// whether the program goes on, and what becomes of the pending runtime error.
//
// RUN: mkdir %t && cd %t
// RUN: gcc -isystem %cuda-path/include -c %S/Inputs/stand-ins.c
// RUN: g++ -I %root/fixits -isystem %cuda-path/include %s stand-ins.o -o forms
// RUN: ./forms 2>reports
// RUN: not grep -v '^%s:[0-9]*: .* failed with .* ([0-9]*)' reports
// RUN: g++ -fno-exceptions -I %root/fixits -isystem %cuda-path/include %s stand-ins.o -o forms
// RUN: ./forms 2>reports

#include "Inputs/libraries.h"
#include "cuda_check.h"

#include <cassert>
#include <cstring>
#include <sys/wait.h>
#include <type_traits>
#include <unistd.h>

extern "C" cudaError_t pending;

static int evaluations;

template <class Status> static Status give(Status status) {
  ++evaluations;
  pending = cudaErrorIllegalAddress;
  return status;
}

template <class Body> static bool exits(Body body) {
  if (fork() == 0) {
    body();
    _exit(0);
  }
  int status;
  wait(&status);
  return WIFEXITED(status) && WEXITSTATUS(status) == EXIT_FAILURE;
}

template <class Body> static void expectThrow(Body body, int status) {
#ifdef __cpp_exceptions
  try {
    body();
    assert(!"the check throws");
  } catch (const std::exception &error) {
    assert(dynamic_cast<const cudatidy_error &>(error).status() == status);
    assert(std::strncmp(error.what(), __FILE__ ":", sizeof __FILE__) == 0);
  }
#else
  assert(exits(body));
#endif
}

#define TEST_FORMS(P, Type, Failure)                                           \
  {                                                                            \
    const Type success{};                                                      \
    const cudaError_t left = std::is_same<Type, cudaError_t>::value            \
                                 ? cudaSuccess                                 \
                                 : cudaErrorIllegalAddress;                    \
    const auto returning = [](Type status) {                                   \
      P##_CHECK_RETURN(give(status));                                          \
      ++evaluations;                                                           \
      return Type{};                                                           \
    };                                                                         \
    evaluations = 0;                                                           \
    P##_CHECK(give(success));                                                  \
    P##_CHECK_THROW(give(success));                                            \
    P##_CHECK_WARN(give(success));                                             \
    assert(returning(success) == success && evaluations == 5);                 \
    assert(pending == cudaErrorIllegalAddress);                                \
                                                                               \
    evaluations = 0;                                                           \
    P##_CHECK_WARN(give(Failure));                                             \
    assert(evaluations == 1 && pending == left);                               \
    assert(returning(Failure) == Failure);                                     \
    assert(evaluations == 2 && pending == left);                               \
    expectThrow([] { P##_CHECK_THROW(give(Failure)); }, Failure);              \
    assert(pending == left);                                                   \
    assert(exits([] { P##_CHECK(give(Failure)); }));                           \
    assert(exits([] { P##_CHECK_FAIL(Type{}); }));                             \
  }

static void testLaunches() {
  const auto returning = [] {
    CUDA_CHECK_LAUNCH_RETURN();
    return cudaSuccess;
  };
  pending = cudaSuccess;
  CUDA_CHECK_LAUNCH();
  CUDA_CHECK_LAUNCH_THROW();
  assert(returning() == cudaSuccess);

  pending = cudaErrorInvalidValue;
  assert(exits([] { CUDA_CHECK_LAUNCH(); }));
  expectThrow([] { CUDA_CHECK_LAUNCH_THROW(); }, cudaErrorInvalidValue);
  pending = cudaErrorInvalidValue;
  assert(returning() == cudaErrorInvalidValue && pending == cudaSuccess);
  pending = cudaErrorInvalidValue;
  CUDA_CHECK_LAUNCH_WARN();
  assert(pending == cudaSuccess);
}

// The names that other people's macros give to their locals.
static void testCapture() {
  const cudaError_t err = cudaErrorUnknown, status = err, result = err, e = err;
  assert(exits([&] { CUDA_CHECK(err); }) && exits([&] { CUDA_CHECK(status); }));
  assert(exits([&] { CUDA_CHECK(result); }) && exits([&] { CUDA_CHECK(e); }));
}

int main() {
  EACH_LIBRARY(TEST_FORMS)
  testLaunches();
  testCapture();
#ifdef HAS_FURTHER_LIBRARIES
  assert(!exits([] { NCCL_CHECK(ncclInProgress); }));
#endif
}
