cuda_tidy_component(CudaTidyFix
  FixRounds.cpp
  ScratchCompile.cpp
  Verifier.cpp
  USES CudaTidyApply CudaTidyWhole)
