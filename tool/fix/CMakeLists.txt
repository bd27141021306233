cuda_tidy_component(CudaTidyFix
  FixRounds.cpp
  Formatting.cpp
  Preview.cpp
  ScratchCompile.cpp
  Verifier.cpp
  USES CudaTidyApply CudaTidyWhole)
