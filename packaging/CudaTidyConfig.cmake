# find_package(CudaTidy) gives the imported targets CudaTidy::cuda-tidy,
# CudaTidy::cuda-clang-tidy, CudaTidy::CudaTidy (the clang-tidy module) and
# CudaTidy::CudaTidyClang (the Clang plugin), and this function:
#
#   cuda_tidy_add_targets([NAME name] [PATHS path...] [ARGS argument...])
#
# It adds the targets NAME-check and NAME-fix; NAME is cuda-tidy by default.
# They cover PATHS, or else all that the build compiles, and give cuda-tidy
# ARGS. Relative paths start from the current source folder.

if(CMAKE_VERSION VERSION_LESS 3.20)
  set(CudaTidy_FOUND FALSE)
  set(CudaTidy_NOT_FOUND_MESSAGE "CudaTidy needs CMake 3.20 or later.")
  return()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/CudaTidyTargets.cmake")

# Puts every target in and below FOLDER into compile_commands.json.
function(_cuda_tidy_export_commands folder)
  get_property(targets DIRECTORY "${folder}" PROPERTY BUILDSYSTEM_TARGETS)
  set_property(TARGET ${targets} PROPERTY EXPORT_COMPILE_COMMANDS ON)
  get_property(children DIRECTORY "${folder}" PROPERTY SUBDIRECTORIES)
  foreach(child IN LISTS children)
    _cuda_tidy_export_commands("${child}")
  endforeach()
endfunction()

function(cuda_tidy_add_targets)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" NAME "PATHS;ARGS")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR
      "cuda_tidy_add_targets: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  if(NOT DEFINED arg_NAME)
    set(arg_NAME cuda-tidy)
  endif()
  set(paths "")
  foreach(path IN LISTS arg_PATHS)
    cmake_path(ABSOLUTE_PATH path)
    list(APPEND paths "${path}")
  endforeach()

  # Deferred, so that it covers targets that are added after this call.
  cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}"
    CALL _cuda_tidy_export_commands "${CMAKE_SOURCE_DIR}")

  set(check_option "")
  set(fix_option --fix)
  foreach(action check fix)
    add_custom_target(${arg_NAME}-${action}
      COMMAND CudaTidy::cuda-tidy -p "${CMAKE_BINARY_DIR}" ${${action}_option}
              ${paths} ${arg_ARGS}
      WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
      USES_TERMINAL VERBATIM)
  endforeach()
endfunction()
