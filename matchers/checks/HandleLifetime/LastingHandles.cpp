#include "matchers/checks/HandleLifetime/LastingHandles.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cudatidy {

/// Whether the mention can neither destroy the handle nor let other code have
/// it.
static bool leavesAlive(ParsedUnit &U, const Body &Source,
                        const Expr *Mention) {
  if (const auto *Taken = dyn_cast_or_null<UnaryOperator>(Source.user(Mention)))
    Mention = Taken;
  const Stmt *User = Source.user(Mention);
  if (const auto *Call = dyn_cast_or_null<CallExpr>(User)) {
    const CallInfo Info = U.Callees.of(*Call);
    return Source.configuresLaunch(Call) ||
           (isLibraryCall(Info) && !Info.is(Trait::Releases) &&
            llvm::none_of(U.Arguments.of(Info),
                          [&](const ArgumentEffect &Each) {
                            return Each.Does == Effect::Keeps &&
                                   Each.Parameter < Call->getNumArgs() &&
                                   Call->getArg(Each.Parameter) ==
                                       Source.wrapped(Mention);
                          }));
  }
  const auto *Binary = dyn_cast_or_null<BinaryOperator>(User);
  return (!Mention->isTypeDependent() &&
          Source.wrapped(Mention)->getType()->isBooleanType()) ||
         (Binary && (Binary->isEqualityOp() ||
                     (Binary->isAssignmentOp() &&
                      Binary->getLHS() == Source.wrapped(Mention))));
}

/// Whether this unit has all code that can name the member, and none of it
/// could end the life of what the member holds.
static bool isNeverDestroyed(ParsedUnit &U, const FieldDecl &Member) {
  const auto *Class = dyn_cast<CXXRecordDecl>(Member.getParent());
  if (!Class || Member.getAccess() != AS_private || Class->hasFriends())
    return false;
  if (const CXXRecordDecl *Pattern = Class->getTemplateInstantiationPattern())
    Class = Pattern;
  // Of a singleton there is one, until the process ends.
  if (Class->hasUserDeclaredConstructor() &&
      llvm::none_of(Class->ctors(), [](const CXXConstructorDecl *Each) {
        return Each->getAccess() == AS_public &&
               !Each->isCopyOrMoveConstructor();
      }))
    return false;
  return llvm::all_of(Class->decls(), [&](const Decl *D) {
    const FunctionDecl *Method = D->getAsFunction();
    if (!Method)
      return D->isImplicit() || !isa<CXXRecordDecl, ClassTemplateDecl>(D);
    const FunctionDecl *Defined = nullptr;
    if (!Method->isUserProvided() || Method->isPureVirtual())
      return true;
    if (!Method->getBody(Defined) ||
        U.Damaged.anyWithin(Defined->getSourceRange()))
      return false;
    const Body Source(*Defined);
    return llvm::all_of(Source.all<Expr>(), [&](const Expr *E) {
      const auto *Named = dyn_cast<MemberExpr>(E);
      const auto *Open = dyn_cast<CXXDependentScopeMemberExpr>(E);
      const DeclarationName Name = Named ? Named->getMemberDecl()->getDeclName()
                                   : Open ? Open->getMember()
                                          : DeclarationName();
      const auto *Call = dyn_cast<CallExpr>(E);
      return !isa<LambdaExpr>(E) &&
             !(Call && U.Callees.of(*Call).is(Trait::DestroysAll)) &&
             (Name != Member.getDeclName() || leavesAlive(U, Source, E));
    });
  });
}

/// Whether the condition is the same in every call: it reads only static locals
/// that nothing sets.
static bool neverChanges(const Finder &F, const Expr *Condition) {
  const auto *Negation =
      dyn_cast<UnaryOperator>(Condition->IgnoreParenImpCasts());
  const auto *Test = dyn_cast<BinaryOperator>(Condition->IgnoreParenImpCasts());
  if (Negation && Negation->getOpcode() == UO_LNot)
    return neverChanges(F, Negation->getSubExpr());
  if (Test && Test->isEqualityOp() && constantOf(Test->getRHS(), F.U.Context))
    return neverChanges(F, Test->getLHS());
  const VarDecl *Flag = variableOf(Condition);
  return Flag && Flag->isStaticLocal() && !Flag->getType().isConstQualified() &&
         (!Flag->hasInit() || constantOf(Flag->getInit(), F.U.Context)) &&
         llvm::all_of(F.Source.all<DeclRefExpr>(),
                      [&](const DeclRefExpr *Name) {
                        return Name->getDecl() != Flag ||
                               F.Source.wrapped(Name)->isPRValue();
                      });
}

/// Whether each call of the function creates the static anew, if any does, and
/// none destroys it.
static bool isRecreated(const Finder &F, const CallExpr &Creation,
                        const VarDecl &Static) {
  if (Static.getDeclContext() != &F.Source.function() ||
      F.Source.function().isMain() || !F.Source.all<LambdaExpr>().empty())
    return false;
  for (const Stmt *Inner = &Creation, *Outer = F.Source.parent(Inner); Outer;
       Inner = std::exchange(Outer, F.Source.parent(Outer))) {
    const auto *If = dyn_cast<IfStmt>(Outer);
    if (If ? Inner != If->getCond() && !neverChanges(F, If->getCond())
           : isa<SwitchStmt, ForStmt, WhileStmt, AbstractConditionalOperator>(
                 Outer) ||
                 (isa<BinaryOperator>(Outer) &&
                  cast<BinaryOperator>(Outer)->isLogicalOp()) ||
                 (isa<DeclStmt>(Outer) &&
                  llvm::any_of(cast<DeclStmt>(Outer)->decls(),
                               [](const Decl *D) {
                                 return isa<VarDecl>(D) &&
                                        cast<VarDecl>(D)->isStaticLocal();
                               })))
      return false;
  }
  bool IsBefore = true;
  return llvm::all_of(F.Source.statements(), [&](const Stmt *S) {
    IsBefore &= S != &Creation;
    const auto *Name = dyn_cast<DeclRefExpr>(S);
    if (!Name || Name->getDecl() != &Static)
      return !IsBefore || !isa<ReturnStmt, GotoStmt>(S);
    return isa_and_nonnull<ReturnStmt>(F.Source.user(Name)) ||
           leavesAlive(F.U, F.Source, Name);
  });
}

void findLastingLeaks(Finder &F) {
  for (const auto &[Call, Info] : F.statusCalls())
    for (const ArgumentEffect &Each : F.U.Arguments.of(Info)) {
      const auto *Taken =
          Each.Does == Effect::Creates && Each.Parameter < Call->getNumArgs()
              ? dyn_cast<UnaryOperator>(
                    Call->getArg(Each.Parameter)->IgnoreParenCasts())
              : nullptr;
      if (!Taken || Taken->getOpcode() != UO_AddrOf)
        continue;
      const auto Report = [&](HandleKind Kind, const ValueDecl &Holder,
                              const char *Message) {
        F.report({.Kind = Kind,
                  .Culprit = Call,
                  .Subject = Info.Name,
                  .Message =
                      llvm::formatv(Message, Info.Name.str(), Holder.getName()),
                  .Notes = {F.noteAt(Holder.getLocation(),
                                     llvm::formatv("'{0}' is declared here",
                                                   Holder.getName()))},
                  .Level = Each.Handle->IsCommon ? Severity::Warning
                                                 : Severity::Error});
      };
      const auto *Named =
          dyn_cast<MemberExpr>(Taken->getSubExpr()->IgnoreParens());
      if (const auto *Member =
              Named ? dyn_cast<FieldDecl>(Named->getMemberDecl()) : nullptr;
          Member && isNeverDestroyed(F.U, *Member))
        Report(
            HandleKind::MemberLeak, *Member,
            "'{0}' creates the private member '{1}', which no method destroys, "
            "so it leaks with each object; destroy it in the destructor");
      if (const VarDecl *Static = addressedBy(Taken);
          Static && Static->isStaticLocal() && isRecreated(F, *Call, *Static))
        Report(HandleKind::Recreation, *Static,
               "'{0}' creates the static '{1}' again on every call, so the "
               "last one leaks; create it only while it is null");
    }
}

} // namespace cudatidy
