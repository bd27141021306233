#include "matchers/ast/Calls.h"
#include "matchers/ast/Expressions.h"
#include "matchers/ast/Names.h"
#include "matchers/base/Walk.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cudatidy {

/// Undoes the toolkit's renaming macros: cuMemcpyHtoD_v2_ptds is cuMemcpyHtoD.
static std::string withoutVersion(StringRef Name) {
  if (!Name.consume_back("_ptds"))
    Name.consume_back("_ptsz");
  const StringRef Width = Name.consume_back("_64") ? "_64" : "";
  if (Name.size() > 3 && llvm::isDigit(Name.back()) &&
      Name.drop_back().ends_with("_v"))
    Name = Name.drop_back(3);
  return (Name + Width).str();
}

/// Whether a C function that the unit only declares belongs to a library. A
/// project may keep its own copy of the headers of cuDNN, NCCL or GLUT.
static bool isLibraryFunction(const FunctionDecl &Callee, const Library *Status,
                              Ownership &Owners) {
  const auto IsInItsHeader = [&] {
    const SourceManager &Sources = Callee.getASTContext().getSourceManager();
    return llvm::sys::path::filename(Sources.getFilename(
               Sources.getExpansionLoc(Callee.getLocation()))) ==
           Status->Header;
  };
  // OptiX and nvJitLink define their functions inline, and CUTLASS is all
  // templates.
  if (Status &&
      (Callee.isExternC() ? !Callee.isDefined() || Callee.isInlined()
                          : Status->Calls.contains("::") ||
                                (Callee.isInlined() && IsInItsHeader())) &&
      matchesAny(Status->Calls, plainName(Callee)))
    return true;
  if (!Callee.isExternC() || Callee.isDefined() || !Callee.getIdentifier())
    return false;
  return !Owners.isProject(Callee.getFirstDecl()->getLocation()) ||
         hasAny(traitsOf(Callee.getName()), Trait::TakesExitHandler) ||
         callbacksRegisteredBy(Callee.getName()) ||
         callbacksRunBy(Callee.getName());
}

static bool isThrustOrCub(StringRef Name) {
  return Name.starts_with("cub::") || Name.starts_with("thrust::");
}

/// THRUST_CUB_WRAPPED_NAMESPACE puts both libraries in one of the project's.
static StringRef withoutWrapper(StringRef Name) {
  const StringRef Inner = Name.split("::").second;
  return isThrustOrCub(Inner) ? Inner : Name;
}

/// In a project's own copy, a body that deals in statuses is read like any
/// other, unless the catalogue knows better.
static bool isOwnThrustOrCub(const FunctionDecl &Callee, StringRef Name,
                             StatusTypes &Libraries) {
  return isThrustOrCub(Name) &&
         (!Libraries.statusOf(Callee.getReturnType()) || !Callee.hasBody() ||
          hasAny(traitsOf(Name), Trait::Operates));
}

CallInfo Calls::of(const FunctionDecl &Callee) {
  const auto [Entry, IsNew] = Known.try_emplace(&Callee);
  CallInfo &Info = Entry->second;
  if (!IsNew)
    return Info;
  Info.Callee = &Callee;
  Info.Status = Libraries.statusOf(Callee.getReturnType());

  const std::string Name =
      isLambdaCallOperator(&Callee) ? "the lambda" : plainName(Callee);
  // Builtins are first declared where they are first used, and a project may
  // bring its own CUB and Thrust.
  Info.IsOpaque = Callee.getBuiltinID() != 0 ||
                  Owners.isOpaque(Callee.getFirstDecl()->getLocation()) ||
                  isOwnThrustOrCub(Callee, Name, Libraries) ||
                  isLibraryFunction(Callee, Info.Status, Owners);
  Info.Name =
      Symbol(Info.IsOpaque ? withoutVersion(withoutWrapper(Name)) : Name);
  // A tensor's methods have bodies, which say less than the catalogue does.
  if (const MemoryRule *Rule = memoryRuleOf(Info.Name.str());
      Rule && (Info.IsOpaque || Rule->Returns == Space::Tensor))
    Info.Memory = Rule;
  if (!Info.IsOpaque)
    return Info;
  Info.Traits = traitsOf(Info.Name.str());
  Info.Registers = callbacksRegisteredBy(Info.Name.str());
  Info.Runs = callbacksRunBy(Info.Name.str());
  if (Info.is(Trait::Describes))
    Info.Traits = Trait::Describes;
  else if (Info.Status && !Info.is(Trait::HandsOnLastError))
    Info.Traits |= Trait::Operates;
  else
    Info.Traits &= ~Trait::Records;
  return Info;
}

/// The function that a constant, or a call that only returns one, stands for,
/// as in a table of a library's functions for each type.
static const FunctionDecl *fixedTargetOf(const Expr *Pointer) {
  const Expr *Value = nullptr;
  Pointer = Pointer->IgnoreParenImpCasts();
  if (const auto *Getter = dyn_cast<CallExpr>(Pointer)) {
    const FunctionDecl *Callee = Getter->getDirectCallee();
    const auto *Block = Callee && !Callee->isVirtualAsWritten()
                            ? dyn_cast_or_null<CompoundStmt>(Callee->getBody())
                            : nullptr;
    if (const auto *Return = Block && Block->size() == 1
                                 ? dyn_cast<ReturnStmt>(Block->body_front())
                                 : nullptr)
      Value = Return->getRetValue();
  } else if (const VarDecl *Constant = variableOf(Pointer);
             Constant && !isa<ParmVarDecl>(Constant) &&
             Constant->getType().isConstQualified()) {
    Value = Constant->getAnyInitializer();
  }
  if (const auto *Taken = dyn_cast_or_null<UnaryOperator>(
          Value ? Value->IgnoreParenImpCasts() : nullptr))
    Value = Taken->getSubExpr();
  const auto *Name =
      Value ? dyn_cast<DeclRefExpr>(Value->IgnoreParenImpCasts()) : nullptr;
  return Name ? dyn_cast<FunctionDecl>(Name->getDecl()) : nullptr;
}

CallInfo Calls::ofCall(const CallExpr &Call) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  if (const FunctionDecl *Fixed =
          Callee ? nullptr : fixedTargetOf(Call.getCallee());
      Fixed && of(*Fixed).IsOpaque && of(*Fixed).Status)
    Callee = Fixed;
  if (Callee) {
    CallInfo Info = of(*Callee);
    if (!Info.Status)
      Info.Status =
          Libraries.statusOf(Call.isPRValue() ? Call.getType() : QualType());
    return Info;
  }
  const Expr *Target = Call.getCallee()->IgnoreParenImpCasts();
  CallInfo Info;
  if (const auto *Overloads = dyn_cast<OverloadExpr>(Target)) {
    // The arguments' types are not known, so take what all candidates share.
    for (const NamedDecl *Candidate : Overloads->decls()) {
      const FunctionDecl *Function =
          Candidate->getUnderlyingDecl()->getAsFunction();
      const CallInfo Other = Function ? of(*Function) : CallInfo();
      if (!Info.Callee)
        Info = Other;
      else if (Other.Status != Info.Status || Other.Name != Info.Name)
        return {.Name = Symbol(Overloads->getName().getAsString())};
    }
    return Info;
  }
  Info.Status =
      Libraries.statusOf(Call.isPRValue() ? Call.getType() : QualType());
  const auto *Pointer = dyn_cast_or_null<NamedDecl>(Call.getCalleeDecl());
  Info.Name =
      Symbol(Pointer ? Pointer->getNameAsString() : "the function pointer");
  return Info;
}

/// Whether the type is one of these classes, or is derived from one or made of
/// one, as an iterator is.
static bool isMadeOf(const Expr *Argument, StringRef Classes) {
  const auto Visit = [&](const Type *Each, auto &Way) {
    const auto Follow = [&](QualType Part) {
      Way.follow(Part.getCanonicalType().getTypePtr());
    };
    if (!Each->getPointeeType().isNull())
      Follow(Each->getPointeeType());
    const CXXRecordDecl *Class = Each->getAsCXXRecordDecl();
    const std::string Name = Class ? plainName(*Class) : "";
    if (matchesAny(Classes, withoutWrapper(Name)))
      Way.stop();
    if (Class && Class->hasDefinition() &&
        (!isThrustOrCub(withoutWrapper(Name)) ||
         StringRef(Name).ends_with("policy")))
      for (const CXXBaseSpecifier &Base : Class->bases())
        Follow(Base.getType());
    if (const auto *Instance =
            dyn_cast_or_null<ClassTemplateSpecializationDecl>(Class))
      for (const TemplateArgument &Given :
           Instance->getTemplateArgs().asArray())
        for (const TemplateArgument &Part :
             Given.getKind() == TemplateArgument::Pack ? Given.pack_elements()
                                                       : ArrayRef(Given))
          if (Part.getKind() == TemplateArgument::Type)
            Follow(Part.getAsType());
    // In a template, only the name of the class template is known.
    if (const auto *Dependent = dyn_cast<TemplateSpecializationType>(Each))
      if (const TemplateDecl *Generic =
              Dependent->getTemplateName().getAsTemplateDecl();
          Generic && matchesAny(Classes, withoutWrapper(plainName(*Generic))))
        Way.stop();
  };
  const QualType Given = Argument->IgnoreImpCasts()->getType();
  return !Given.isNull() &&
         walk<const Type *>(Given.getCanonicalType().getTypePtr(), Visit)
             .wasStopped();
}

/// How Thrust chooses where an algorithm runs.
static bool selectDevice(ArrayRef<const Expr *> Operands) {
  const auto AnyIs = [&](StringRef Classes) {
    return llvm::any_of(Operands,
                        [&](const Expr *E) { return isMadeOf(E, Classes); });
  };
  const auto MayBeOnHost = [](const Expr *E) {
    return E->isTypeDependent() || E->getType()->isPointerType() ||
           isMadeOf(E, hostClasses());
  };
  return AnyIs(deviceClasses()) ||
         (AnyIs(placelessClasses()) && llvm::none_of(Operands, MayBeOnHost));
}

CallInfo Calls::of(const Expr &E) {
  CallInfo Info;
  llvm::SmallVector<const Expr *, 8> Operands;
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(&E)) {
    Info = of(*Construct->getConstructor());
    // An empty or moved container allocates nothing.
    if (Construct->getNumArgs() == 0 ||
        Construct->getConstructor()->isMoveConstructor())
      Info.Traits = Trait::None;
    llvm::append_range(Operands, Construct->arguments());
    Operands.push_back(Construct);
  } else {
    const auto &Call = cast<CallExpr>(E);
    Info = ofCall(Call);
    llvm::append_range(Operands, Call.arguments());
    if (const auto *Member = dyn_cast<CXXMemberCallExpr>(&Call))
      if (const Expr *Object = Member->getImplicitObjectArgument())
        Operands.push_back(Object);
  }
  if (Info.is(Trait::IfOnDevice) && !selectDevice(Operands))
    Info.Traits = Trait::None;
  return Info;
}

} // namespace cudatidy
