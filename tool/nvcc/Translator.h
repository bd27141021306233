// From a build's nvcc, clang or gcc command to the flags that parse its file.

#ifndef CUDA_TIDY_TOOL_NVCC_TRANSLATOR_H
#define CUDA_TIDY_TOOL_NVCC_TRANSLATOR_H

#include "tool/nvcc/Dialect.h"
#include "tool/nvcc/HostCompiler.h"
#include "tool/nvcc/Toolkit.h"
#include "clang/Tooling/CompilationDatabase.h"
#include "llvm/ADT/StringMap.h"
#include <string>
#include <vector>

namespace cudatidy {

struct BuildFlags;

class Translator {
public:
  /// CudaPath is as for findToolkit(). For a Clang in another process,
  /// DialectFolder is where writeDialectHeaders() wrote.
  explicit Translator(llvm::StringRef CudaPath,
                      llvm::StringRef DialectFolder = BuiltinDialectFolder)
      : CudaPath(CudaPath), DialectFolder(DialectFolder) {}

  /// Clang's flags for a host-side parse of Command's file, as they would
  /// follow `--`: with no program, input or output, and with absolute paths.
  /// Only flags that bear on parsing are kept, so none loads or writes a file.
  /// Fails if an options file cannot be read or a CUDA file has no toolkit.
  llvm::Expected<std::vector<std::string>>
  translate(const clang::tooling::CompileCommand &Command);
  llvm::Expected<std::vector<std::string>> translate(const BuildFlags &Flags);

private:
  llvm::Expected<Toolkit> toolkitFor(const BuildFlags &Flags);
  bool addHostCompiler(const BuildFlags &Flags,
                       std::vector<std::string> &Arguments);
  void addSearchPath(const BuildFlags &Flags, const Toolkit *Cuda,
                     std::vector<std::string> &Arguments) const;
  void addCudaDialect(const BuildFlags &Flags, const Toolkit &Cuda,
                      std::vector<std::string> &Arguments) const;

  std::string CudaPath;
  std::string DialectFolder;
  /// By the hint that led to each.
  llvm::StringMap<Toolkit> Toolkits;
  llvm::StringMap<std::optional<Gcc>> Compilers;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_NVCC_TRANSLATOR_H
