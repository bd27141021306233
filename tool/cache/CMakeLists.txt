set(patterns)
foreach(folder matchers fixits tool/cache tool/nvcc tool/parse tool/project tool/run tool/support)
  list(APPEND patterns
    ${PROJECT_SOURCE_DIR}/${folder}/*.cpp ${PROJECT_SOURCE_DIR}/${folder}/*.h
    ${PROJECT_SOURCE_DIR}/${folder}/*.def ${PROJECT_SOURCE_DIR}/${folder}/*.in)
endforeach()
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
add_custom_command(OUTPUT BuildId.cpp
  COMMAND ${CMAKE_COMMAND} "-DSOURCES=${sources}" -DOUTPUT=BuildId.cpp
    -P ${CMAKE_CURRENT_SOURCE_DIR}/BuildId.cmake
  DEPENDS BuildId.cmake ${sources}
  VERBATIM)

cuda_tidy_component(CudaTidyCache
  Cache.cpp
  FileView.cpp
  Outcome.cpp
  Preambles.cpp
  Summaries.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/BuildId.cpp
  USES CudaTidyFixits CudaTidyProject)
set_property(SOURCE ${CMAKE_CURRENT_BINARY_DIR}/BuildId.cpp
  PROPERTY SKIP_PRECOMPILE_HEADERS ON)
