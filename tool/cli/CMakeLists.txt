cuda_tidy_component(CudaTidyCommands
  BaselineFiles.cpp
  CheckCommand.cpp
  Fixer.cpp
  InitCommand.cpp
  MergeCommand.cpp
  Omissions.cpp
  Options.cpp
  Publish.cpp
  ShardCommand.cpp
  ShardFile.cpp
  Summary.cpp
  USES CudaTidyFix)

add_executable(cuda-tidy Main.cpp)
target_link_libraries(cuda-tidy PRIVATE
  CudaTidyCommands CudaTidyExplain CudaTidyLsp)
