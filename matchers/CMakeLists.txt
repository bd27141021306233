cuda_tidy_component(CudaTidyMatchers
  Archive.cpp
  Check.cpp
  Symbol.cpp
  source/Ownership.cpp)
