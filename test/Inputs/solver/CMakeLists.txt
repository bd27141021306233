cmake_minimum_required(VERSION 3.20)
# The tests configure this often, and never link it.
set(CMAKE_CUDA_COMPILER_WORKS ON)
set(CMAKE_CUDA_ARCHITECTURES 80)
project(solver LANGUAGES CUDA)

add_library(solver OBJECT src/kernels.cu src/main.cu)
target_include_directories(solver PRIVATE include)
target_compile_definitions(solver PRIVATE BLOCK=128)
target_compile_options(solver PRIVATE --expt-relaxed-constexpr -Xcompiler=-Wall,-fPIC)
