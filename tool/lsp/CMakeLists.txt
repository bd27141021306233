cuda_tidy_component(CudaTidyLsp
  Analyser.cpp
  Buffers.cpp
  CodeActions.cpp
  Render.cpp
  Serve.cpp
  SourceText.cpp
  Workspace.cpp
  USES CudaTidyEdits CudaTidyPartial CudaTidyRun)
