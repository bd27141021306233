// What the branches that this configuration skips ask of a fix.

#ifndef CUDA_TIDY_FIXITS_CHOOSING_OTHERBUILDS_H
#define CUDA_TIDY_FIXITS_CHOOSING_OTHERBUILDS_H

#include "matchers/ast/Visibility.h"
#include "matchers/wrappers/Wrapper.h"
#include <set>

namespace cudatidy {

class OtherBuilds {
public:
  OtherBuilds(ParsedUnit &U, Visibility &Files) : U(U), Files(Files) {}

  /// Whether a macro that hands on the wrapper's argument does not evaluate it
  /// in another configuration, as under NDEBUG.
  bool mayLoseArgument(const Wrapper &Own);

  /// Whether the project maps names of the runtime, or its own for them, to
  /// HIP's.
  bool buildsForHip() { return !hipAliases().empty(); }
  /// A call without arguments of a function of the runtime, spelled so that it
  /// works in every build. Empty if it cannot be.
  std::string callOf(llvm::StringRef Function, clang::SourceLocation Place);
  /// Likewise, the statement that resets the last error.
  std::string clearAt(clang::SourceLocation Place) {
    const std::string Call = callOf(runtime().GetLastError, Place);
    return Call.empty() ? "" : "(void)" + Call + ";";
  }

private:
  void addHipAliasesOf(clang::FileID File);
  /// The macros that stand for a name of HIP's in some branch.
  const std::set<std::string> &hipAliases();

  ParsedUnit &U;
  Visibility &Files;
  llvm::DenseMap<const Wrapper *, bool> Loses;
  std::optional<std::set<std::string>> Aliases;
};

} // namespace cudatidy

#endif // CUDA_TIDY_FIXITS_CHOOSING_OTHERBUILDS_H
