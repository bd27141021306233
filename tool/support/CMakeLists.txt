cuda_tidy_component(CudaTidySupport
  Console.cpp
  Escape.cpp
  Paths.cpp
  Provenance.cpp
  StoredJson.cpp
  USES CudaTidyMatchers)
