foreach(header
    system/cuda_tidy_nvcc.h system/curand_mtgp32_kernel.h system/omp.h
    system/ATen/cuda/CUDAConfig.h shadow/cuda.h)
  cuda_tidy_embed(${CMAKE_CURRENT_SOURCE_DIR}/dialect/${header}
    tool/nvcc/dialect/${header}.inc)
endforeach()

cuda_tidy_component(CudaTidyNvcc
  BuildFlags.cpp
  Chevrons.cpp
  ClangHome.cpp
  Dialect.cpp
  HostCompiler.cpp
  HostFlags.cpp
  NvccFlags.cpp
  Python.cpp
  Toolkit.cpp
  Translator.cpp
  USES CudaTidySupport)
set_property(SOURCE ClangHome.cpp PROPERTY COMPILE_DEFINITIONS
  CUDA_TIDY_CLANG_PREFIX="${CLANG_INSTALL_PREFIX}")
