cuda_tidy_component(CudaTidyPartial
  DiagnoseFile.cpp
  USES CudaTidyCache CudaTidyConfig CudaTidyProject)
