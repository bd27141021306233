# The program with Clang, its headers and the C and C++ libraries inside. It
# needs nothing of the system that it runs on but the kernel.
if(NOT CUDA_TIDY_SELF_CONTAINED)
  return()
endif()

# The intrinsics of processors that no GPU is attached to are most of the bytes.
set(resources lib/clang/${LLVM_VERSION_MAJOR}/include)
file(GLOB_RECURSE headers RELATIVE ${CLANG_INSTALL_PREFIX} ${CLANG_INSTALL_PREFIX}/${resources}/*)
list(FILTER headers EXCLUDE REGEX
  "include/(altivec|andes|arm_(cde|mve|sme)|fuzzer|hexagon|hvx|htm|lasx|lsx|opencl|orc|ppc|riscv|s390|sifive|vec|vel|wasm|xray)")
set(texts "")
set(entries "")
foreach(header ${headers})
  string(MAKE_C_IDENTIFIER ${header} name)
  string(APPEND texts "static constexpr char ${name}[] = {\n#embed \"${CLANG_INSTALL_PREFIX}/${header}\" suffix(,)\n0};\n")
  string(APPEND entries "{\"${header}\", {${name}, sizeof ${name} - 1}},\n")
endforeach()
file(CONFIGURE OUTPUT ClangHeaders.inc @ONLY CONTENT
  "@texts@static constexpr DialectHeader Headers[] = {\n@entries@};\n")

file(GLOB archives ${LLVM_LIBRARY_DIR}/libclang[A-Z]*.a ${LLVM_LIBRARY_DIR}/libLLVM*.a)
find_library(ZLIB_ARCHIVE libz.a REQUIRED)
find_library(ZSTD_ARCHIVE libzstd.a REQUIRED)
add_executable(cuda-tidy-standalone Standalone.cpp ../cli/Main.cpp)
set_target_properties(cuda-tidy-standalone PROPERTIES SELF_CONTAINED ON UNITY_BUILD OFF)
target_compile_options(cuda-tidy-standalone PRIVATE -Wno-c23-extensions -Wno-c++11-narrowing)
target_link_libraries(cuda-tidy-standalone PRIVATE
  CudaTidyCommands CudaTidyExplain CudaTidyLsp ${archives} ${ZLIB_ARCHIVE} ${ZSTD_ARCHIVE})
target_link_options(cuda-tidy-standalone PRIVATE
  -static LINKER:--gc-sections,--wrap=getpwnam_r,--wrap=getpwuid_r)
