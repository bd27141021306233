// A PyTorch extension that checks nothing.
#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAStream.h>
#include <torch/extension.h>

__global__ void scaleKernel(const float *in, float *out, int n, float factor) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    out[i] = in[i] * factor;
}

torch::Tensor scale(const torch::Tensor &in, float factor, int threads) {
  torch::Tensor out = torch::empty_like(in);
  const int n = in.numel();
  const cudaStream_t stream = c10::cuda::getCurrentCUDAStream();
  cudaMemsetAsync(out.data_ptr(), 0, n * sizeof(float), stream);
  scaleKernel<<<(n + threads - 1) / threads, threads, 0, stream>>>(
      in.data_ptr<float>(), out.data_ptr<float>(), n, factor);
  return out;
}

// cuda-wrong-stream: as above, but on the default stream.
torch::Tensor scaleOnDefault(const torch::Tensor &in, float factor) {
  torch::Tensor out = torch::empty_like(in);
  scaleKernel<<<1, 256>>>(in.data_ptr<float>(), out.data_ptr<float>(),
                          in.numel(), factor);
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return out;
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, module) {
  module.def("scale", &scale);
  module.def("scale_on_default", &scaleOnDefault);
}
