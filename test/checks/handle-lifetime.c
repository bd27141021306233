// RUN: %exits 1 %cuda-tidy --checks='-*,cuda-handle-lifetime' %s -- | grep -v '^ ' \
// RUN:   | FileCheck %s --implicit-check-not=warning:

#include <cudnn.h>
#include <nccl.h>
#include <stddef.h>

int cleanUpLabel(void) {
  cudnnHandle_t handle = NULL;
  cudnnTensorDescriptor_t tensor = NULL;
  int result = 1;
  if (cudnnCreate(&handle) != CUDNN_STATUS_SUCCESS)
    goto done;
  if (cudnnCreateTensorDescriptor(&tensor) != CUDNN_STATUS_SUCCESS) // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} 'tensor', which is never destroyed
    goto done;
  result = 0;
done:
  if (handle)
    cudnnDestroy(handle);
  return result;
}

void afterDestroy(ncclUniqueId id, int *count) {
  ncclComm_t comm;
  ncclCommInitRank(&comm, 1, id, 0);
  ncclCommDestroy(comm);
  ncclCommCount(comm, count); // CHECK: :[[@LINE]]:{{[0-9]+}}: error: {{.*}} after it has been destroyed
}

void release(cudnnHandle_t *);
void cleanUpAttribute(void) {
  __attribute__((cleanup(release))) cudnnHandle_t handle;
  cudnnCreate(&handle);
}
