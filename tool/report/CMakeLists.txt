cuda_tidy_component(CudaTidyReport
  Baseline.cpp
  GitHub.cpp
  GitLab.cpp
  Groups.cpp
  Identity.cpp
  JUnit.cpp
  Report.cpp
  Sarif.cpp
  SourceTexts.cpp
  Text.cpp
  USES CudaTidyConfig CudaTidyExplain CudaTidyProject)
