#include "tool/nvcc/Dialect.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

namespace cudatidy {

llvm::ArrayRef<DialectHeader> dialectHeaders() {
  static constexpr char Nvcc[] = {
#include "tool/nvcc/dialect/system/cuda_tidy_nvcc.h.inc"
      '\0'};
  static constexpr char Curand[] = {
#include "tool/nvcc/dialect/system/curand_mtgp32_kernel.h.inc"
      '\0'};
  static constexpr char OpenMP[] = {
#include "tool/nvcc/dialect/system/omp.h.inc"
      '\0'};
  static constexpr char Shadow[] = {
#include "tool/nvcc/dialect/shadow/cuda.h.inc"
      '\0'};
  static constexpr char Torch[] = {
#include "tool/nvcc/dialect/system/ATen/cuda/CUDAConfig.h.inc"
      '\0'};
  static constexpr DialectHeader Headers[] = {
      {"system/ATen/cuda/CUDAConfig.h", Torch},
      {"system/cuda_tidy_nvcc.h", Nvcc},
      {"system/curand_mtgp32_kernel.h", Curand},
      {"system/omp.h", OpenMP},
      {"shadow/cuda.h", Shadow}};
  return Headers;
}

// The self-contained program is linked with another definition.
LLVM_ATTRIBUTE_WEAK llvm::ArrayRef<DialectHeader> embeddedClangHeaders() {
  return {};
}

llvm::Error writeDialectHeaders(llvm::StringRef Folder) {
  for (const DialectHeader &Header : dialectHeaders()) {
    const std::string Path = (Folder + "/" + Header.Name).str();
    if (const std::error_code Code = llvm::sys::fs::create_directories(
            llvm::sys::path::parent_path(Path)))
      return llvm::createFileError(Path, Code);
    if (llvm::Error Failed =
            llvm::writeToOutput(Path, [&](llvm::raw_ostream &Out) {
              Out << Header.Text;
              return llvm::Error::success();
            }))
      return Failed;
  }
  return llvm::Error::success();
}

} // namespace cudatidy
