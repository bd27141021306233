// MATLAB's error functions do not return, although they are not declared so.
// RUN: ON_FAILURE=auto %fix | FileCheck %s --implicit-check-not='(void)'
// RUN: %fix -- -DmexErrMsgTxt=mexWarnMsgTxt | grep -F '(void)cudaGetLastError();'
// RUN: ON_FAILURE=auto %fix -- -DWITH_MAIN | FileCheck %s
extern "C" void mexErrMsgTxt(const char *);
__global__ void step() {}

void run(void **memory) {
  if (cudaMalloc(memory, 4) != cudaSuccess)
    mexErrMsgTxt("no memory");
  // CHECK: CUDA_CHECK_LAUNCH_THROW();
  step<<<1, 1>>>();
}

#ifdef WITH_MAIN
int main() {}
#endif
