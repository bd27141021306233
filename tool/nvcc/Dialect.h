// What Clang needs, beside flags, to read code that was written for nvcc.

#ifndef CUDA_TIDY_TOOL_NVCC_DIALECT_H
#define CUDA_TIDY_TOOL_NVCC_DIALECT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>

namespace cudatidy {

/// Where our own parser finds the dialect's headers. It exists only in memory.
inline constexpr llvm::StringLiteral BuiltinDialectFolder =
    "/cuda-tidy-dialect";

/// A macro of the command line with this in front of its name is defined, under
/// the rest of that name, in the project's own files only. So these see the
/// real compiler's identity, and system headers see Clang's.
inline constexpr llvm::StringLiteral OwnMacroPrefix = "CUDA_TIDY_OWN_";

inline constexpr llvm::StringLiteral DeviceMacro = "__CUDA_ARCH__";

struct DialectHeader {
  /// Relative to the dialect's folder.
  llvm::StringRef Name;
  llvm::StringRef Text;
};

/// The headers that translated commands refer to.
llvm::ArrayRef<DialectHeader> dialectHeaders();

/// Clang's own headers, in the same folder, if the program carries them.
llvm::ArrayRef<DialectHeader> embeddedClangHeaders();

/// Writes them below Folder, for a Clang in another process. Several processes
/// may do so at once.
llvm::Error writeDialectHeaders(llvm::StringRef Folder);

/// Source with each launch that is spelled `k << <1, 1>> >()` respelled with
/// `<<<` and `>>>`, or nothing if it has none. All other bytes keep their
/// offsets. Another process can be given the result with -ivfsoverlay.
std::optional<std::string> joinChevrons(llvm::StringRef Source);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_NVCC_DIALECT_H
