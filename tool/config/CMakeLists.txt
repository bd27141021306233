cuda_tidy_component(CudaTidyConfig
  Diagnose.cpp
  HeaderLocator.cpp
  PathPattern.cpp
  Paths.cpp
  Settings.cpp
  SettingsFinder.cpp
  USES CudaTidyFixits CudaTidyProject)
