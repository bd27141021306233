cuda_tidy_component(CudaTidyEdits
  EditSet.cpp
  USES CudaTidyFixits)

cuda_tidy_component(CudaTidyApply
  EditedFiles.cpp
  ExportFixes.cpp
  FileWriter.cpp
  UnifiedDiff.cpp
  USES CudaTidyEdits CudaTidyReport)
