// What a call expression calls, also in a template that was never instantiated.

#ifndef CUDA_TIDY_MATCHERS_AST_CALLS_H
#define CUDA_TIDY_MATCHERS_AST_CALLS_H

#include "matchers/ast/Ownership.h"
#include "matchers/ast/Rules.h"
#include "matchers/ast/StatusTypes.h"
#include "matchers/base/Symbol.h"

namespace clang {
class CallExpr;
class FunctionDecl;
} // namespace clang

namespace cudatidy {

struct CallInfo {
  /// Null if it is not known which function runs.
  const clang::FunctionDecl *Callee = nullptr;
  /// As the user would write it: no _v2 or _ptsz that a macro added.
  Symbol Name;
  /// The library whose status it returns, or null.
  const Library *Status = nullptr;
  /// Whether the catalogue, not a body, tells what it does.
  bool IsOpaque = false;
  Trait Traits = Trait::None;
  /// The rules under which it registers or runs callbacks, or null.
  const CallbackRule *Registers = nullptr;
  const CallbackRule *Runs = nullptr;
  /// Null if it does nothing that is known with memory.
  const MemoryRule *Memory = nullptr;

  bool is(Trait Wanted) const { return hasAny(Traits, Wanted); }
};

class Calls {
public:
  Calls(StatusTypes &Libraries, Ownership &Owners)
      : Libraries(Libraries), Owners(Owners) {}

  CallInfo of(const clang::FunctionDecl &Callee);
  /// E is a call or a constructor call.
  CallInfo of(const clang::Expr &E);

private:
  CallInfo ofCall(const clang::CallExpr &Call);

  StatusTypes &Libraries;
  Ownership &Owners;
  llvm::DenseMap<const clang::FunctionDecl *, CallInfo> Known;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_AST_CALLS_H
