// Finds the macros and functions of a unit that may be checks, by their bodies.

#ifndef CUDA_TIDY_MATCHERS_WRAPPERS_WRAPPERS_H
#define CUDA_TIDY_MATCHERS_WRAPPERS_WRAPPERS_H

#include "matchers/wrappers/MacroUses.h"
#include "matchers/wrappers/Wrapper.h"
#include "llvm/ADT/ArrayRef.h"
#include <map>

namespace clang {
class FunctionDecl;
} // namespace clang

namespace cudatidy {

class FlowBuilder;

class Wrappers {
public:
  explicit Wrappers(FlowBuilder &Builder);

  /// Those that take a status of Lib, sorted by name.
  llvm::ArrayRef<Wrapper> forStatus(const Library &Lib) {
    return find(Lib, false);
  }
  /// Those that fetch the last error themselves.
  llvm::ArrayRef<Wrapper> forLaunch();

private:
  llvm::ArrayRef<Wrapper> find(const Library &Lib, bool IsLaunch);
  std::optional<Wrapper> tryMacro(llvm::StringRef Name,
                                  const clang::MacroInfo &Macro,
                                  const Library &Lib, bool IsLaunch);
  /// See Wrapper for Success.
  std::optional<Wrapper> tryFunction(const clang::FunctionDecl &Function,
                                     const Library &Lib, bool IsLaunch,
                                     std::optional<bool> Success);

  FlowBuilder &Builder;
  ParsedUnit &U;
  std::optional<std::map<llvm::StringRef, const clang::MacroInfo *>> Macros;
  std::optional<MacroUses> Uses;
  std::map<std::pair<const Library *, bool>, std::vector<Wrapper>> Known;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_WRAPPERS_WRAPPERS_H
