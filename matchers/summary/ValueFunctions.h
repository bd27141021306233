// Which functions of a unit are worth following values through. Most touch no
// handle and no buffer, and their graphs stay small.

#ifndef CUDA_TIDY_MATCHERS_SUMMARY_VALUEFUNCTIONS_H
#define CUDA_TIDY_MATCHERS_SUMMARY_VALUEFUNCTIONS_H

#include "matchers/ast/ParsedUnit.h"
#include "matchers/summary/Origins.h"

namespace cudatidy {

class ValueFunctions {
public:
  ValueFunctions(ParsedUnit &U, const UnitOrigins &Origins)
      : U(U), Origins(Origins) {}

  bool includes(const Body &Source);
  /// The same for a callee, as far as this unit can tell.
  bool mayInclude(const clang::FunctionDecl &Function);
  /// Whether it takes or returns what may be a buffer of numbers.
  bool takesData(const clang::FunctionDecl &Function);

private:
  /// What a function does with handles, by itself or through what it calls.
  enum class Role : uint8_t {
    None,
    /// Stores or returns one.
    Provides,
    /// Gives one to a library, or selects a device.
    Consumes,
    /// Deals in memory that the device uses, or gives a library a pointer that
    /// is checked.
    ConsumesPointers,
    /// Creates or destroys one, or begins a capture. That changes what all of
    /// its callers may do.
    Changes,
  };
  Role roleOf(const Body &Source);
  Role roleOfCall(const CallInfo &Info);
  bool takesHandles(const clang::FunctionDecl &Function);

  bool reachesIntoDevice(const Body &Source, const clang::Expr *E);

  ParsedUnit &U;
  const UnitOrigins &Origins;
  llvm::DenseMap<const Body *, Role> Roles;
  unsigned Depth = 0;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_SUMMARY_VALUEFUNCTIONS_H
