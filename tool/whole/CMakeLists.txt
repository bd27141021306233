cuda_tidy_component(CudaTidyWhole
  AnalysedProject.cpp
  ProjectAnalyser.cpp
  USES CudaTidyConfig CudaTidyReport CudaTidyRun)
