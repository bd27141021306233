cuda_tidy_component(CudaTidyConfig
  Diagnose.cpp
  HeaderLocator.cpp
  PathPattern.cpp
  Settings.cpp
  SettingsFinder.cpp
  USES CudaTidyFixits CudaTidyProject)
