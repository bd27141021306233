cuda_tidy_component(CudaTidyLsp
  Analyser.cpp
  Buffers.cpp
  CodeActions.cpp
  Connection.cpp
  Render.cpp
  Serve.cpp
  Workspace.cpp
  USES CudaTidyApply CudaTidyPartial CudaTidyRun)
