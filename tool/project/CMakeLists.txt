cuda_tidy_component(CudaTidyProject
  CudaCalls.cpp
  Database.cpp
  Extension.cpp
  Guesses.cpp
  Includes.cpp
  Project.cpp
  Selection.cpp
  Tree.cpp
  USES CudaTidyNvcc)
