cuda_tidy_component(CudaTidyProject
  Database.cpp
  Includes.cpp
  Project.cpp
  Selection.cpp
  USES CudaTidyNvcc)
