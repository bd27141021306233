cmake_minimum_required(VERSION 3.20)
project(cuda-tidy VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Finds and fixes lost errors in CUDA programs")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# Users wait for this build, and most of a run is spent in Clang's library.
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

option(CUDA_TIDY_WERROR "Treat compiler warnings as errors" OFF)
option(CUDA_TIDY_ASSERTIONS "Check the invariants in any build type" OFF)
option(CUDA_TIDY_SANITIZE "Use ASan and UBSan, and build the fuzzers" OFF)
option(CUDA_TIDY_SELF_CONTAINED "Install a cuda-tidy that needs no LLVM" OFF)
# Most of the time for a small file goes to the templates that all of them use.
option(CMAKE_UNITY_BUILD "Compile several files at once" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 12)

find_package(Clang 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
include(cmake/Components.cmake)

add_subdirectory(matchers)
add_subdirectory(fixits)
add_subdirectory(tool)
add_subdirectory(packaging)
add_subdirectory(test)
