# For the benchmark and the tests. It is not installed.
add_executable(cuda-tidy-translate Main.cpp)
target_link_libraries(cuda-tidy-translate PRIVATE CudaTidyProject)
