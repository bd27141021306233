cuda_tidy_component(CudaTidyWhole
  AnalysedProject.cpp
  ProjectAnalyser.cpp
  Unread.cpp
  USES CudaTidyConfig CudaTidyReport CudaTidyRun)
