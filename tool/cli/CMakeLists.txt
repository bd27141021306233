cuda_tidy_component(CudaTidyCommands
  BaselineFiles.cpp
  CheckCommand.cpp
  Console.cpp
  Fixer.cpp
  FixPlanner.cpp
  InitCommand.cpp
  MergeCommand.cpp
  Options.cpp
  Publish.cpp
  ScratchCompile.cpp
  ShardCommand.cpp
  ShardFile.cpp
  Survey.cpp
  Surveyor.cpp
  Verifier.cpp
  USES CudaTidyApply CudaTidyConfig CudaTidyReport CudaTidyRun)

add_executable(cuda-tidy Main.cpp)
target_link_libraries(cuda-tidy PRIVATE
  CudaTidyCommands CudaTidyExplain CudaTidyLsp)
