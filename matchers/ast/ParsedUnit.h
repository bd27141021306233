// One parsed translation unit, with the look-ups that all checks share.

#ifndef CUDA_TIDY_MATCHERS_AST_PARSEDUNIT_H
#define CUDA_TIDY_MATCHERS_AST_PARSEDUNIT_H

#include "matchers/ast/Calls.h"
#include "matchers/ast/Damage.h"
#include "matchers/ast/Effects.h"
#include "matchers/ast/Functions.h"
#include "matchers/ast/Outline.h"
#include "matchers/ast/Places.h"
#include "clang/AST/ASTContext.h"
#include <map>

namespace clang {
class Preprocessor;
} // namespace clang

namespace cudatidy {

struct StatusCall {
  const clang::CallExpr *Call;
  CallInfo Info;
};

struct ParsedUnit {
  ParsedUnit(clang::ASTContext &Context, clang::Preprocessor &PP,
             const Config &Settings,
             llvm::ArrayRef<clang::SourceLocation> Errors = {})
      : Context(Context), Sources(Context.getSourceManager()), PP(PP),
        Settings(Settings), Libraries(Context, Settings), Owners(Sources),
        Where(Sources, Context.getLangOpts()), Callees(Libraries, Owners),
        Bodies(Context, Owners), Damaged(Sources, Errors) {}

  /// What a call of this name would call at file scope, for text that has no
  /// syntax tree.
  CallInfo callNamed(llvm::StringRef Name);

  /// False for a call that only looks at a status, such as a peek or a getter.
  bool hasEffect(const CallInfo &Info);
  /// The calls that the user wrote and that return a status.
  llvm::ArrayRef<StatusCall> statusCallsOf(const Body &Source);

  /// Whether the function, or one that it calls, has one of the traits.
  bool mayDo(const CallInfo &Info, Trait Wanted);

  /// Its first inclusion, if it has one.
  clang::FileID idOf(clang::FileEntryRef File) const;

  const Outline &outlineOf(clang::FileID File) {
    return Outlines.try_emplace(File, File, Sources, Context.getLangOpts())
        .first->second;
  }

  clang::ASTContext &Context;
  clang::SourceManager &Sources;
  clang::Preprocessor &PP;
  const Config &Settings;
  StatusTypes Libraries;
  Ownership Owners;
  Places Where;
  Calls Callees;
  Functions Bodies;
  Effects Arguments;
  Damage Damaged;
  /// See analyseUnit().
  llvm::function_ref<clang::FileID(clang::FileEntryRef)> FindFile;

private:
  const Body *bodyOf(const CallInfo &Info);

  std::map<clang::FileID, Outline> Outlines;
  std::map<const Body *, std::vector<StatusCall>> StatusCalls;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_AST_PARSEDUNIT_H
