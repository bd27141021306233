// RUN: %fix --checks='-*,cuda-switch-default' -- -Xcompiler -Werror=implicit-fallthrough,-Werror=return-type | FileCheck %s --match-full-lines --strict-whitespace --implicit-check-not=%any-finding
#include <cstdio>
#include <cuda_runtime.h>

void some(cudaError_t err) {
  switch (err) {
  case cudaErrorNotReady:
    puts("later");
  }
// CHECK:    puts("later");
// CHECK-NEXT:    break;
// CHECK-NEXT:  default:
// CHECK-NEXT:    break;
// CHECK-NEXT:  }
  switch (err) { case cudaSuccess: return; }
// CHECK-NEXT:  switch (err) { case cudaSuccess: return; default: break; }
  switch (err) {
  case cudaErrorUnknown:
    const int code = err;
    printf("%d", code);
  }
// CHECK-NEXT:  switch (err) {
// CHECK-NEXT:  default:
// CHECK-NEXT:    break;
}

const char *fallsOff(cudaError_t err) {
  switch (err) {
    case cudaSuccess: return "ok";
  }
// CHECK:    default: CUDA_CHECK_FAIL(err);
}
