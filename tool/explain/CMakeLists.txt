# One StringSwitch case for each page of docs/checks.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/checks/cuda-*.md)
set(cases "")
foreach(page ${pages})
  cmake_path(GET page STEM name)
  file(READ ${page} text)
  string(APPEND cases ".Case(\"${name}\", R\"markdown(${text})markdown\")\n")
endforeach()
file(CONFIGURE OUTPUT CheckPages.inc CONTENT "@cases@" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})

cuda_tidy_embed(${CMAKE_CURRENT_SOURCE_DIR}/advice.yaml tool/explain/advice.inc)
cuda_tidy_embed(${CMAKE_CURRENT_SOURCE_DIR}/messages.tsv tool/explain/messages.inc)

cuda_tidy_component(CudaTidyExplain
  Advice.cpp
  CheckPage.cpp
  Explain.cpp
  Messages.cpp
  StatusCodes.cpp
  StatusPage.cpp
  USES CudaTidyMatchers CudaTidyProject)
