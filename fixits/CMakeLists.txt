cuda_tidy_embed(${CMAKE_CURRENT_SOURCE_DIR}/text/cuda_check.h.in fixits/text/cuda_check.inc)
cuda_tidy_embed(${CMAKE_CURRENT_SOURCE_DIR}/cuda_guards.h fixits/cuda_guards.inc)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
cuda_tidy_component(CudaTidyFixits ${sources} USES CudaTidyMatchers)
