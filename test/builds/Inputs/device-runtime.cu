// On the device, these have default arguments only for nvcc.
__global__ void parent(void *P, cudaEvent_t Event, cudaStream_t Stream,
                       cudaMemcpy3DParms *Copy, cudaExtent Extent) {
  // CHECK-COUNT-9: device-runtime.cu:{{.*}} warning: {{.*}}cuda-unchecked-call
  cudaEventRecord(Event);
  cudaEventRecordWithFlags(Event);
  cudaStreamWaitEvent(Stream, Event);
  cudaMemcpyAsync(P, P, 4, cudaMemcpyDeviceToDevice);
  cudaMemcpy2DAsync(P, 4, P, 4, 4, 1, cudaMemcpyDeviceToDevice);
  cudaMemcpy3DAsync(Copy);
  cudaMemsetAsync(P, 0, 4);
  cudaMemset2DAsync(P, 4, 0, 4, 1);
  cudaMemset3DAsync(Copy->srcPtr, 0, Extent);
}
