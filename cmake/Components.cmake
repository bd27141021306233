# How every part of cuda-tidy is compiled.

add_library(CudaTidyOptions INTERFACE)
target_include_directories(CudaTidyOptions INTERFACE
  ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
target_include_directories(CudaTidyOptions SYSTEM INTERFACE
  ${LLVM_INCLUDE_DIRS} ${CLANG_INCLUDE_DIRS})
target_compile_definitions(CudaTidyOptions INTERFACE
  CUDA_TIDY_VERSION="${PROJECT_VERSION}")
target_compile_options(CudaTidyOptions INTERFACE
  -fno-exceptions -Wall -Wextra -Wno-missing-field-initializers
  # libstdc++ 12 implements std::stable_sort with a function that it deprecates.
  -Wno-deprecated-declarations
  $<$<BOOL:${CUDA_TIDY_WERROR}>:-Werror>
  $<$<BOOL:${CUDA_TIDY_ASSERTIONS}>:-UNDEBUG>
  $<$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>:-fno-rtti>)
# A target that links their archives sets the property SELF_CONTAINED.
set(links_llvm $<NOT:$<BOOL:$<TARGET_PROPERTY:SELF_CONTAINED>>>)
target_link_libraries(CudaTidyOptions INTERFACE $<${links_llvm}:clang-cpp> $<${links_llvm}:LLVM>)
if(CUDA_TIDY_SANITIZE)
  target_compile_options(CudaTidyOptions INTERFACE -O1 -gline-tables-only
    -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all)
  target_link_options(CudaTidyOptions INTERFACE -fsanitize=address,undefined)
endif()

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/Precompiled.cpp CONTENT "")
add_library(CudaTidyPrecompiled OBJECT ${PROJECT_BINARY_DIR}/Precompiled.cpp)
target_link_libraries(CudaTidyPrecompiled PRIVATE CudaTidyOptions)
target_precompile_headers(CudaTidyPrecompiled PRIVATE
  <clang/AST/ASTContext.h>
  <clang/AST/DeclTemplate.h>
  <clang/AST/ExprCXX.h>
  <clang/AST/StmtCXX.h>
  <clang/ASTMatchers/ASTMatchers.h>
  <clang/Analysis/CFG.h>
  <clang/Frontend/CompilerInstance.h>
  <clang/Lex/Preprocessor.h>
  <llvm/Support/FormatVariadic.h>
  <llvm/Support/JSON.h>
  <llvm/Support/VirtualFileSystem.h>)

# cuda_tidy_component(NAME SOURCE... [USES LIBRARY...])
# A static library that shares the precompiled header.
function(cuda_tidy_component name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES")
  add_library(${name} STATIC ${arg_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PUBLIC CudaTidyOptions ${arg_USES})
  target_precompile_headers(${name} REUSE_FROM CudaTidyPrecompiled)
endfunction()

# cuda_tidy_embed(FILE OUTPUT)
# Writes FILE's bytes to OUTPUT, under the build folder, as the elements of a
# char array, to be #included between braces.
function(cuda_tidy_embed file output)
  file(READ ${file} bytes HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/${output} CONTENT "${bytes}" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
endfunction()
