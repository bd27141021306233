cuda_tidy_embed(${CMAKE_CURRENT_SOURCE_DIR}/cuda_check.h fixits/cuda_check.inc)

cuda_tidy_component(CudaTidyFixits
  CheckHeader.cpp
  USES CudaTidyMatchers)
