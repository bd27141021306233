// Finds the macros and functions of a unit that may be checks, by their bodies.

#ifndef CUDA_TIDY_MATCHERS_CHECKERS_CHECKERS_H
#define CUDA_TIDY_MATCHERS_CHECKERS_CHECKERS_H

#include "matchers/checkers/Checker.h"
#include "llvm/ADT/ArrayRef.h"
#include <map>

namespace clang {
class FunctionDecl;
} // namespace clang

namespace cudatidy {

class FlowBuilder;
struct ParsedUnit;

class Checkers {
public:
  explicit Checkers(FlowBuilder &Builder);

  /// Those that take a status of Lib, sorted by name.
  llvm::ArrayRef<Checker> forStatus(const Library &Lib) {
    return find(Lib, false);
  }
  /// Those that fetch the last error themselves.
  llvm::ArrayRef<Checker> forLaunch();

private:
  llvm::ArrayRef<Checker> find(const Library &Lib, bool IsLaunch);
  std::optional<Checker> tryMacro(llvm::StringRef Name,
                                  const clang::MacroInfo &Macro,
                                  const Library &Lib, bool IsLaunch);
  std::optional<Checker> tryFunction(const clang::FunctionDecl &Function,
                                     const Library &Lib, bool IsLaunch);

  FlowBuilder &Builder;
  ParsedUnit &U;
  std::optional<std::map<llvm::StringRef, const clang::MacroInfo *>> Macros;
  std::map<std::pair<const Library *, bool>, std::vector<Checker>> Known;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_CHECKERS_CHECKERS_H
