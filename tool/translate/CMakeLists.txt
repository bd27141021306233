# For the benchmark. It is not installed.
add_executable(cuda-tidy-translate Main.cpp)
target_link_libraries(cuda-tidy-translate PRIVATE CudaTidyTranslated)
