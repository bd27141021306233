#include "matchers/wrappers/ExpansionReader.h"
#include "matchers/ast/Macros.h"
#include "matchers/ast/Names.h"
#include "matchers/base/Walk.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Analysis/CFG.h"

using namespace clang;

namespace cudatidy {

ExpansionReader::ExpansionReader(const MacroUse &Written, UseBuilder &Use)
    : Written(Written), Use(Use), U(Use.U),
      Source(*Written.Function, *Written.Statement, Written.Call) {}

bool ExpansionReader::canRead() const {
  const auto IsForeign = [&](const Expr *E) {
    const Library *Status = U.Libraries.statusOf(*E);
    return Status && Status != &Use.Lib;
  };
  return Source.mayBeWrapper() && Source.all<GotoStmt>().empty() &&
         Source.all<LambdaExpr>().empty() &&
         llvm::none_of(Source.all<Expr>(), IsForeign) && Source.cfg();
}

bool ExpansionReader::evaluatesOnce() const {
  const SourceLocation Text = U.Sources.getFileLoc(Written.Call->getBeginLoc());
  const auto IsCopy = [&](const CallExpr *Call) {
    return U.Sources.getFileLoc(Call->getBeginLoc()) == Text &&
           U.Callees.of(*Call).Status;
  };
  const auto IsAssert = [](const Expansion &Macro) {
    return Macro.Name == "assert";
  };
  if (llvm::count_if(Source.all<CallExpr>(), IsCopy) != 1 ||
      llvm::any_of(passedTo(U, Written.Call->getBeginLoc()), IsAssert))
    return false;

  const CFG &Blocks = *Source.cfg();
  const auto *const Home = llvm::find_if(Blocks, [&](const CFGBlock *Block) {
    return llvm::any_of(*Block, [&](const CFGElement &Element) {
      const auto Statement = Element.getAs<CFGStmt>();
      return Statement && Statement->getStmt() == Written.Call;
    });
  });
  if (Home == Blocks.end())
    return false;
  const auto UpToCall = [&](const CFGBlock *Block, auto &Way) {
    if (Block && Block != *Home)
      Way.follow(Block->succs());
  };
  return !walk<const CFGBlock *>(std::array{&Blocks.getEntry()}, UpToCall)
              .reached(&Blocks.getExit()) &&
         !walk<const CFGBlock *>((*Home)->succs(), UpToCall).reached(*Home);
}

void ExpansionReader::noteType(QualType Type) {
  if (const TagDecl *Tag = Type.getNonReferenceType()->getAsTagDecl()) {
    Use.Result.Needs.push_back(Tag->getCanonicalDecl()->getLocation());
    Use.Result.HasFreeNames |= Tag->getParentFunctionOrMethod() != nullptr;
  }
}

void ExpansionReader::noteVariable(const VarDecl &Variable) {
  Declared.insert(&Variable);
  noteType(Variable.getType());
  if (!Variable.getIdentifier())
    return;
  Use.Result.Locals.push_back(Variable.getName());
  Use.Result.Declares.push_back(Variable.getName());
}

void ExpansionReader::noteName(const DeclRefExpr &Name) {
  const ValueDecl *Named = Name.getDecl();
  if (Declared.contains(Named) || Named->isImplicit())
    return;
  if (Named->getParentFunctionOrMethod()) {
    Use.Result.HasFreeNames = true;
    Use.Result.Locals.push_back(Named->getName());
    return;
  }
  Use.Result.Needs.push_back(Named->getCanonicalDecl()->getLocation());
  if (!Named->getIdentifier())
    return;
  std::string Spelled;
  llvm::raw_string_ostream Out(Spelled);
  Name.getQualifier().print(Out, U.Context.getPrintingPolicy());
  Spelled += Named->getName();
  const DeclContext *Scope = Named->getDeclContext();
  if (Name.getBeginLoc().isFileID()) {
    // The use's own qualifier works wherever it does there.
    while (!Scope->Encloses(Written.Function))
      Scope = Scope->getParent();
    Use.Result.Scopes.push_back(Scope);
  } else if (isa<VarDecl>(Named) && lookUp(U.Context, Spelled).empty()) {
    Use.Result.Scopes.push_back(Scope);
  } else {
    Use.resolve(Spelled);
  }
}

Returned ExpansionReader::valueOf(const ReturnStmt &Return) const {
  if (!Return.getRetValue())
    return {Returned::Nothing};
  const Expr *Value = Return.getRetValue()->IgnoreParenImpCasts();
  if (const std::optional<int64_t> Number = constantOf(Value, U.Context)) {
    const auto *Name = dyn_cast<DeclRefExpr>(Value->IgnoreParenCasts());
    return {isa<CXXBoolLiteralExpr>(Value) ? Returned::Truth : Returned::Number,
            *Number,
            Name ? dyn_cast<EnumDecl>(Name->getDecl()->getDeclContext())
                 : nullptr};
  }
  const VarDecl *Variable = variableOf(Value);
  const bool IsStatus =
      Variable &&
      (U.Libraries.statusOf(Variable->getType()) ||
       (Variable->hasInit() &&
        Variable->getInit()->IgnoreParenImpCasts() == Written.Call));
  return {IsStatus ? Returned::Status : Returned::Other};
}

std::optional<Wrapper> ExpansionReader::read() {
  const auto ReadsLastError = [&](const CallExpr *Call) {
    return Call->getDirectCallee() &&
           Use.mayReadLastError(*Call->getDirectCallee());
  };
  // A second use would declare the same variable again, and nvcc 13.0 crashes
  // on a `return` in a statement expression inside `try`.
  if (isa<DeclStmt>(Written.Statement) ||
      (llvm::any_of(Source.all<StmtExpr>(),
                    [&](const StmtExpr *Block) {
                      return llvm::any_of(
                          Source.all<ReturnStmt>(), [&](const Stmt *Return) {
                            return Source.contains(Block, Return);
                          });
                    })) ||
      !(Written.Call ? evaluatesOnce()
                     : llvm::any_of(Source.all<CallExpr>(), ReadsLastError)))
    return std::nullopt;

  size_t Hiding = 0;
  for (const Stmt *S : Source.statements()) {
    if (S == Written.Call) {
      Hiding = Use.Result.Locals.size();
    } else if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
      for (const Decl *D : Declarations->decls())
        if (const auto *Variable = dyn_cast<VarDecl>(D))
          noteVariable(*Variable);
    } else if (const auto *Handler = dyn_cast<CXXCatchStmt>(S)) {
      Declared.insert(Handler->getExceptionDecl());
    } else if (const auto *Name = dyn_cast<DeclRefExpr>(S)) {
      noteName(*Name);
    } else if (isa<ExplicitCastExpr, CXXTemporaryObjectExpr>(S)) {
      noteType(cast<Expr>(S)->getType());
    } else if (const auto *Return = dyn_cast<ReturnStmt>(S)) {
      Use.addReturn(valueOf(*Return));
    }
    Use.Result.HasFreeNames |= isa<CXXThisExpr>(S);
  }
  // Only those that come before the argument can hide its names.
  Use.Result.Locals.resize(Hiding);
  Use.Result.IsTyped = true;
  Use.Result.Name.insert(0, Written.Qualifier);

  Lowered Function = lower(Source, Use.Builder);
  if (!Written.Call)
    Function.Graph.Parameters = {
        Function.Graph.addSlot(Use.Graph.Slots[Use.status().Of])};
  for (Node &N : Function.Graph.Nodes)
    if (N.Kind == Op::Return && !N.is(Detail::EndOfBody))
      N = {.Kind = Op::Leave};
  return Use.finish(std::move(Function));
}

} // namespace cudatidy
