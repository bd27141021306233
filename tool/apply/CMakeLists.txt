cuda_tidy_component(CudaTidyEdits
  EditSet.cpp
  USES CudaTidyFixits)
