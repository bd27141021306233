cuda_tidy_component(CudaTidyHosted
  HostReporter.cpp
  HostedUnit.cpp
  USES CudaTidyEdits CudaTidyPartial)

add_library(CudaTidy MODULE SpacedLaunches.cpp TidyModule.cpp)
set_target_properties(CudaTidy PROPERTIES LOADED_BY_CLANG_TIDY ON UNITY_BUILD OFF)

add_library(CudaTidyClang MODULE ClangPlugin.cpp)
target_link_options(CudaTidyClang PRIVATE LINKER:--no-undefined)

foreach(plugin CudaTidy CudaTidyClang)
  target_link_libraries(${plugin} PRIVATE CudaTidyHosted)
  target_precompile_headers(${plugin} REUSE_FROM CudaTidyPrecompiled)
  # The host and other plugins must not see our copy of a static library.
  target_link_options(${plugin} PRIVATE LINKER:--exclude-libs,ALL)
endforeach()

cuda_tidy_component(CudaTidyTranslated
  TranslatedDatabase.cpp
  USES CudaTidyProject)

add_executable(cuda-clang-tidy CudaClangTidy.cpp TidyCommandLine.cpp)
target_link_libraries(cuda-clang-tidy PRIVATE CudaTidyTranslated)
add_dependencies(cuda-clang-tidy CudaTidy)
