configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

# test_program(NAME SOURCE...)
function(test_program name)
  add_executable(${name} EXCLUDE_FROM_ALL ${ARGN})
  target_link_libraries(${name} PRIVATE CudaTidyCommands)
  target_precompile_headers(${name} REUSE_FROM CudaTidyPrecompiled)
  # As the precompiled header is.
  target_compile_options(${name} PRIVATE -fPIC)
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE OFF UNITY_BUILD OFF)
endfunction()

# Those who only install cuda-tidy need not have GoogleTest.
find_package(GTest CONFIG QUIET HINTS ${PROJECT_SOURCE_DIR}/.deps/gtest)
if(GTest_FOUND)
  file(GLOB sources CONFIGURE_DEPENDS unit/*.cpp)
  test_program(unit-tests ${sources})
  target_link_libraries(unit-tests PRIVATE GTest::gtest_main)
endif()

# They are of use with CUDA_TIDY_SANITIZE. The linter needs their flags anyway.
add_custom_target(fuzzers)
foreach(name FuzzArchive FuzzMacro FuzzNvccFlags)
  test_program(${name} fuzz/${name}.cpp)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers ${name})
endforeach()
