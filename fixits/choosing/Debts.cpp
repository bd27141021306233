#include "fixits/choosing/Debts.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cudatidy {

/// The rule that names a function, if any does, and whether as its second.
static std::pair<const PairRule *, bool> roleOf(Symbol Name) {
  // Globs are slow, and a program calls few functions.
  thread_local llvm::DenseMap<const void *, std::pair<const PairRule *, bool>>
      Known;
  const auto [Entry, IsNew] = Known.try_emplace(Name.identity());
  for (const PairRule &Rule : IsNew ? pairRules() : ArrayRef<PairRule>())
    if (const bool Closes = matchesAny(Rule.Closes, Name.str());
        Closes || matchesAny(Rule.Opens, Name.str()))
      Entry->second = {&Rule, Closes};
  return Entry->second;
}

Debts::Debts(ParsedUnit &U, const Body &Source) : U(U), Source(Source) {
  // By rule: where it was last taken on. A caller may have done that.
  llvm::SmallDenseMap<const PairRule *, SourceLocation> Taken;
  llvm::SmallPtrSet<const VarDecl *, 2> SavedDevices;
  SourceLocation DeviceLeft;
  const SourceLocation Start = Source.function().getBeginLoc();
  for (const Stmt *S : Source.statements()) {
    if (const auto *Jump = dyn_cast<GotoStmt>(S))
      if (const SourceRange Skipped(Start, Jump->getLabel()->getLocation());
          U.Sources.isBeforeInTranslationUnit(Jump->getBeginLoc(),
                                              Skipped.getEnd()) &&
          !llvm::is_contained(Open, Skipped))
        Open.push_back(Skipped);
    if (isa<CXXDeleteExpr>(S))
      LastRelease = S->getBeginLoc();
    const auto *Call = dyn_cast<CallExpr>(S);
    if (!Call || !Call->getDirectCallee())
      continue;
    const CallInfo Info = U.Callees.of(*Call);
    if (Info.is(Trait::Releases) || Info.Name.str() == "free")
      LastRelease = Call->getBeginLoc();
    const auto [Rule, Closes] = roleOf(Info.Name);
    if (Closes)
      Open.emplace_back(Taken.lookup_or(Rule, Start), Call->getBeginLoc());
    else if (Rule)
      Taken[Rule] = Call->getEndLoc();
    const Expr *First = Call->getNumArgs() ? Call->getArg(0) : nullptr;
    if (First && Info.is(Trait::TellsDevice) && addressedBy(First))
      SavedDevices.insert(addressedBy(First));
    if (!First || !Info.is(Trait::ChangesDevice) || SavedDevices.empty())
      continue;
    if (!SavedDevices.contains(variableOf(First)))
      DeviceLeft = DeviceLeft.isValid() ? DeviceLeft : Call->getEndLoc();
    else if (DeviceLeft.isValid())
      Open.emplace_back(DeviceLeft, Call->getBeginLoc());
  }
}

bool Debts::anyAfter(const Stmt *S) const {
  return llvm::any_of(Open, [&](SourceRange Debt) {
    return U.Sources.isBeforeInTranslationUnit(Debt.getBegin(),
                                               S->getBeginLoc()) &&
           U.Sources.isBeforeInTranslationUnit(S->getBeginLoc(), Debt.getEnd());
  });
}

} // namespace cudatidy
