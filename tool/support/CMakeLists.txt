cuda_tidy_component(CudaTidySupport
  Console.cpp
  Escape.cpp
  Paths.cpp
  StoredJson.cpp
  USES CudaTidyMatchers)
