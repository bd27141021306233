file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
cuda_tidy_component(CudaTidyMatchers ${sources})

# NOLINT is read by clang-tidy's own code. A target that clang-tidy loads sets
# the property LOADED_BY_CLANG_TIDY, and then takes that from the process.
target_link_libraries(CudaTidyMatchers INTERFACE
  $<$<AND:${links_llvm},$<NOT:$<BOOL:$<TARGET_PROPERTY:LOADED_BY_CLANG_TIDY>>>>:clangTidy>)
