foreach(header
    system/cuda_tidy_nvcc.h system/curand_mtgp32_kernel.h system/omp.h shadow/cuda.h)
  cuda_tidy_embed(${CMAKE_CURRENT_SOURCE_DIR}/dialect/${header}
    tool/project/dialect/${header}.inc)
endforeach()

cuda_tidy_component(CudaTidyProject
  BuildFlags.cpp
  Chevrons.cpp
  ClangHome.cpp
  Database.cpp
  Dialect.cpp
  HostFlags.cpp
  Includes.cpp
  NvccFlags.cpp
  Paths.cpp
  Project.cpp
  Selection.cpp
  StoredJson.cpp
  Toolkit.cpp
  Translator.cpp)
set_property(SOURCE ClangHome.cpp PROPERTY COMPILE_DEFINITIONS
  CUDA_TIDY_CLANG_PREFIX="${CLANG_INSTALL_PREFIX}")
