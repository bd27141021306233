// What a compile command says about parsing, whichever compiler it is for.

#ifndef CUDA_TIDY_TOOL_NVCC_BUILDFLAGS_H
#define CUDA_TIDY_TOOL_NVCC_BUILDFLAGS_H

#include "tool/support/Paths.h"
#include "clang/Tooling/CompilationDatabase.h"
#include "llvm/Support/Error.h"
#include <set>

namespace cudatidy {

/// Folders are resolved.
struct BuildFlags {
  bool IsNvcc = false;
  /// Nothing for a language that we do not read.
  std::optional<Language> Lang;
  /// Then its name, such as "HIP", if the file is a source at all.
  std::string OtherLanguage;
  /// The compiler itself, or the value of -ccbin.
  std::string HostCompiler;
  /// The value of -std.
  std::string Standard;
  /// For findToolkit().
  std::string ToolkitHint;

  std::vector<std::string> QuoteFolders;
  std::vector<std::string> IncludeFolders;
  std::vector<std::string> SystemFolders;
  std::vector<std::string> AfterFolders;
  /// Macros, forced includes and language options, as Clang spells them.
  std::vector<std::string> Options;
  /// The options files and response files that were read.
  std::vector<std::string> OptionsFiles;

  /// Macros that nvcc's options define for CUDA files only.
  std::set<std::string> CudaMacros;
  /// As in __CUDA_ARCH__.
  std::set<unsigned> Architectures;
  bool RelocatableDeviceCode = false;
  bool OpenMP = false;
};

/// Fails if an options file cannot be read.
llvm::Expected<BuildFlags>
readBuildFlags(const clang::tooling::CompileCommand &Command);

/// Reads nvcc's own options into Flags, and returns the rest as the host
/// compiler would get it. Folder is where the command runs.
llvm::Expected<std::vector<std::string>>
readNvccFlags(llvm::ArrayRef<std::string> Arguments, llvm::StringRef Folder,
              BuildFlags &Flags);

/// Reads GCC's or Clang's options into Flags.
llvm::Error readHostFlags(llvm::ArrayRef<std::string> Arguments,
                          llvm::StringRef Folder, BuildFlags &Flags);

/// The words of a command line.
std::vector<std::string> splitCommand(llvm::StringRef Text);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_NVCC_BUILDFLAGS_H
