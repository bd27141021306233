cuda_tidy_component(CudaTidyConfig
  Diagnose.cpp
  HeaderLocator.cpp
  PathPattern.cpp
  Paths.cpp
  Settings.cpp
  SettingsFinder.cpp
  USES CudaTidyFixits CudaTidyProject)

# GlobList comes from clang-tidy. A target that clang-tidy loads sets the
# property LOADED_BY_CLANG_TIDY, and then takes it from the process.
target_link_libraries(CudaTidyConfig INTERFACE
  $<$<NOT:$<BOOL:$<TARGET_PROPERTY:LOADED_BY_CLANG_TIDY>>>:clangTidy>)
