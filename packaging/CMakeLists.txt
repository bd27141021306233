# What is installed, and the packages made of it. Installed files find each
# other by relative paths, so the tree can be moved.

include(CMakePackageConfigHelpers)
set(doc_folder share/doc/cuda-tidy)
set(package_folder lib/cmake/CudaTidy)

set_target_properties(cuda-tidy cuda-clang-tidy CudaTidy CudaTidyClang
  PROPERTIES INSTALL_RPATH ${LLVM_LIBRARY_DIR})
install(TARGETS cuda-tidy cuda-clang-tidy EXPORT CudaTidyTargets DESTINATION bin)
if(CUDA_TIDY_SELF_CONTAINED)
  # It takes the place of the one above, which CMake then imports by name.
  install(CODE "
    set(program \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/bin/cuda-tidy\")
    execute_process(COMMAND ${CMAKE_STRIP} -o \"\${program}\"
      \"$<TARGET_FILE:cuda-tidy-standalone>\" COMMAND_ERROR_IS_FATAL ANY)")
endif()
install(TARGETS CudaTidy CudaTidyClang EXPORT CudaTidyTargets DESTINATION lib)
install(FILES ../fixits/cuda_check.h ../fixits/cuda_guards.h DESTINATION share/cuda-tidy)

install(EXPORT CudaTidyTargets NAMESPACE CudaTidy:: DESTINATION ${package_folder})
write_basic_package_version_file(CudaTidyConfigVersion.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES
  CudaTidyConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/CudaTidyConfigVersion.cmake
  DESTINATION ${package_folder})

configure_file(cuda-tidy.1.in cuda-tidy.1 @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/cuda-tidy.1 cuda-clang-tidy.1
  DESTINATION share/man/man1)
install(DIRECTORY ../docs DESTINATION ${doc_folder})
# The language server links to the manual, also from the build folder.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${doc_folder})
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/docs ${PROJECT_BINARY_DIR}/${doc_folder}/docs SYMBOLIC)
install(FILES ../LICENSE DESTINATION ${doc_folder} RENAME copyright)

install(FILES completion/cuda-tidy.bash
  DESTINATION share/bash-completion/completions RENAME cuda-tidy)
install(FILES completion/cuda-tidy.fish DESTINATION share/fish/vendor_completions.d)
install(FILES completion/cuda-tidy.zsh
  DESTINATION share/zsh/vendor-completions RENAME _cuda-tidy)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The cuda-tidy project" CACHE STRING
  "The maintainer that packages name")
set(CPACK_PACKAGE_DESCRIPTION
  "cuda-tidy reads nvcc builds as they are, finds the places where a CUDA error
can go unnoticed, and adds checks in the project's own style. It comes with a
clang-tidy module, a Clang plugin and a language server.")
set(CPACK_PACKAGE_FILE_NAME
  cuda-tidy-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What no linker knows of: the program that cuda-clang-tidy runs, Clang's own
# headers, and the C++ library's. dpkg-shlibdeps also overlooks libllvm22.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "clang-tidy-22, libclang-common-22-dev, g++, libllvm22")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS clang-22)
if(CUDA_TIDY_SELF_CONTAINED)
  # Only the plugins need LLVM, and the C library that it needs.
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS OFF)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS g++)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "clang-tidy-22, libclang-common-22-dev")
endif()
include(CPack)
