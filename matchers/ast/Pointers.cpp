#include "matchers/ast/Pointers.h"
#include "matchers/ast/Names.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudatidy {

bool isDataPointer(ParsedUnit &U, QualType Type) {
  if (Type.isNull() || !Type->isPointerType())
    return false;
  const QualType Element = Type->getPointeeType();
  return !Element->isFunctionType() &&
         !(Element->isCharType() && Element.isConstQualified()) &&
         !U.Arguments.holdsHandle(Type);
}

const Expr *argumentAs(MemoryRole Role, const CallExpr &Call,
                       const CallInfo &Info) {
  if (Info.Memory)
    for (const auto [Each, Argument] :
         llvm::zip(Info.Memory->Roles, Call.arguments()))
      if (Each == Role)
        return Argument;
  return nullptr;
}

const Expr *streamOf(ParsedUnit &U, const CallExpr &Work) {
  constexpr unsigned StreamPosition = 3;
  const auto *Launch = dyn_cast<CUDAKernelCallExpr>(&Work);
  if (!Launch)
    return argumentAs(MemoryRole::Stream, Work, U.Callees.of(Work));
  const CallExpr *Config = Launch->getConfig();
  return Config->getNumArgs() > StreamPosition ? Config->getArg(StreamPosition)
                                               : nullptr;
}

std::pair<const CallExpr *, unsigned> callGiven(const Body &Source,
                                                const Expr *E) {
  while (isa_and_nonnull<CastExpr, ParenExpr>(Source.parent(E)))
    E = cast<Expr>(Source.parent(E));
  if (const auto *Call = dyn_cast_or_null<CallExpr>(Source.parent(E)))
    for (const auto [Position, Argument] : llvm::enumerate(Call->arguments()))
      if (Argument == E)
        return {Call, Position};
  return {};
}

MemoryRole roleOf(ParsedUnit &U, const Body &Source, const Expr *E) {
  const auto [Call, Position] = callGiven(Source, E);
  const MemoryRule *Rule = Call ? U.Callees.of(*Call).Memory : nullptr;
  return Rule && Position < Rule->Roles.size() ? Rule->Roles[Position]
                                               : MemoryRole::Other;
}

Space spaceOf(ParsedUnit &U, const VarDecl &Variable) {
  if (Variable.hasLocalStorage() || !U.Context.getLangOpts().CUDA)
    return Space::Pageable;
  const SourceLocation Begin = Variable.getBeginLoc();
  if (Begin.isFileID() && !Variable.hasAttrs())
    return Space::Pageable;
  // Clang keeps nothing of `__managed__`, so the text has to tell.
  const StringRef Text =
      U.Where.textOf({U.Sources.getExpansionLoc(Begin),
                      U.Sources.getExpansionLoc(Variable.getLocation())});
  if (Text.contains("__managed__"))
    return Space::Managed;
  // The host has a true copy of a constant.
  const bool IsShadow =
      (Text.contains("__device__") || Text.contains("__constant__")) &&
      !Text.contains_insensitive("managed") &&
      !Variable.getType().isConstant(U.Context);
  return IsShadow ? Space::Shadow : Space::Unknown;
}

/// Where the elements of a standard or Thrust container are.
static Space spaceOfContainer(const Expr *Container) {
  QualType Type = Container->IgnoreParenImpCasts()->getType();
  const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      Type->getAsRecordDecl());
  if (!Class || Class->getTemplateArgs().size() != 2 ||
      Class->getTemplateArgs()[1].getKind() != TemplateArgument::Type)
    return Space::Unknown;
  const RecordDecl *Allocator =
      Class->getTemplateArgs()[1].getAsType()->getAsRecordDecl();
  const std::string Name = Allocator ? plainName(*Allocator) : "";
  return Name == "std::allocator"             ? Space::Pageable
         : Name == "thrust::device_allocator" ? Space::Device
                                              : Space::Unknown;
}

/// The v of `v.data()` or `&v[i]`, also inside `raw_pointer_cast`, or null.
static const Expr *containerOf(ParsedUnit &U, const Expr *E) {
  E = E->IgnoreUnlessSpelledInSource();
  if (const auto *Taken = dyn_cast<UnaryOperator>(E);
      Taken && Taken->getOpcode() == UO_AddrOf) {
    const auto *Element =
        dyn_cast<CXXOperatorCallExpr>(Taken->getSubExpr()->IgnoreParens());
    return Element && Element->getOperator() == OO_Subscript &&
                   U.Callees.of(*Element).Name.str().starts_with(
                       "std::vector::")
               ? Element->getArg(0)
               : nullptr;
  }
  const auto *Call = dyn_cast<CallExpr>(E);
  const StringRef Name = Call ? U.Callees.of(*Call).Name.str() : "";
  if (Name == "thrust::raw_pointer_cast" && Call->getNumArgs() == 1)
    return containerOf(U, Call->getArg(0));
  const auto *Member = dyn_cast<CXXMemberCallExpr>(E);
  return Member && Name.ends_with("::data") && Name.contains("vector")
             ? Member->getImplicitObjectArgument()
             : nullptr;
}

std::optional<Storage> storageOf(ParsedUnit &U, const Expr *E) {
  if (const auto *New = dyn_cast<CXXNewExpr>(E)) {
    const FunctionDecl *Allocator = New->getOperatorNew();
    if (!Allocator || !Allocator->isReplaceableGlobalAllocationFunction() ||
        Allocator->isDefined())
      return std::nullopt;
    return Storage{
        Space::Pageable, "new", New->getArraySize().value_or(nullptr),
        U.Context.getTypeSizeInChars(New->getAllocatedType()).getQuantity()};
  }
  if (const auto *Call = dyn_cast<CallExpr>(E))
    if (const CallInfo Info = U.Callees.of(*Call);
        Info.Memory && Info.Memory->Returns != Space::Unknown)
      return Storage{Info.Memory->Returns, Info.Name.str(),
                     argumentAs(MemoryRole::Bytes, *Call, Info)};
  const Expr *Container =
      isa<CallExpr, UnaryOperator>(E) && E->getType()->isPointerType()
          ? containerOf(U, E)
          : nullptr;
  const Space In = Container ? spaceOfContainer(Container) : Space::Unknown;
  return In == Space::Unknown ? std::nullopt : std::optional(Storage{In});
}

const ValueDecl *holderOf(const Expr *Pointer) {
  while (true) {
    Pointer = Pointer->IgnoreParenCasts();
    if (const auto *Sum = dyn_cast<BinaryOperator>(Pointer);
        Sum && Sum->isAdditiveOp())
      Pointer = Sum->getLHS();
    else if (const auto *Taken = dyn_cast<UnaryOperator>(Pointer);
             Taken && Taken->getOpcode() == UO_AddrOf) {
      const auto *Element =
          dyn_cast<ArraySubscriptExpr>(Taken->getSubExpr()->IgnoreParens());
      Pointer = Element ? Element->getLHS() : Taken->getSubExpr();
    } else if (const auto *Member = dyn_cast<MemberExpr>(Pointer))
      return Member->getMemberDecl();
    else
      return variableOf(Pointer);
  }
}

/// What the loop's first clause sets the variable to, or null.
static const Expr *startOfCounter(const ForStmt &Loop, const VarDecl *Counter) {
  if (const auto *Declared = dyn_cast_or_null<DeclStmt>(Loop.getInit()))
    return llvm::is_contained(Declared->decls(), Counter) ? Counter->getInit()
                                                          : nullptr;
  const auto *Set = dyn_cast_or_null<BinaryOperator>(Loop.getInit());
  return Set && Set->getOpcode() == BO_Assign &&
                 variableOf(Set->getLHS()) == Counter
             ? Set->getRHS()
             : nullptr;
}

static Extent extentOf(ParsedUnit &U, const Body &Source, const Expr *Index) {
  if (const std::optional<int64_t> Number = constantOf(Index, U.Context))
    return *Number == 0 ? Extent::Start : Extent::Anywhere;
  if (const auto *Binary =
          dyn_cast<BinaryOperator>(Index->IgnoreParenCasts())) {
    const Extent Left = extentOf(U, Source, Binary->getLHS());
    const Extent Right = extentOf(U, Source, Binary->getRHS());
    if (Binary->getOpcode() == BO_Mul && std::min(Left, Right) == Extent::Start)
      return Extent::Start;
    // A counter with an offset may keep to one part.
    return Left != Right && Binary->getOpcode() == BO_Add
               ? Extent::Tail
               : std::max(Left, Right);
  }
  if (const VarDecl *Counter = variableOf(Index))
    for (const Stmt *Outer = Index; Outer; Outer = Source.parent(Outer))
      if (const auto *Loop = dyn_cast<ForStmt>(Outer))
        if (const Expr *Start = startOfCounter(*Loop, Counter))
          return constantOf(Start, U.Context) == 0 ? Extent::Start
                                                   : Extent::Tail;
  return Extent::Anywhere;
}

/// What S loads or stores, or null, and whether it stores.
static std::pair<const Expr *, bool> accessedAt(const Stmt *S) {
  if (const auto *Load = dyn_cast<ImplicitCastExpr>(S);
      Load && Load->getCastKind() == CK_LValueToRValue)
    return {Load->getSubExpr(), false};
  return {changedBy(S), true};
}

std::optional<Dereference> dereferenceAt(ParsedUnit &U, const Body &Source,
                                         const Stmt *S) {
  auto [Place, IsWrite] = accessedAt(S);
  if (!Place || Place->getType().isNull() ||
      Place->getType().isVolatileQualified())
    return std::nullopt;
  while (true) {
    Place = Place->IgnoreParenImpCasts();
    if (const auto *Member = dyn_cast<MemberExpr>(Place)) {
      if (!isa<FieldDecl>(Member->getMemberDecl()))
        return std::nullopt;
      if (Member->isArrow())
        return Dereference{Place, Member->getBase(), IsWrite, Extent::Start};
      Place = Member->getBase();
    } else if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Place)) {
      if (!Element->getLHS()->IgnoreParenImpCasts()->getType()->isArrayType())
        return Dereference{Place, Element->getLHS(), IsWrite,
                           extentOf(U, Source, Element->getRHS())};
      Place = Element->getLHS();
    } else if (const auto *Star = dyn_cast<UnaryOperator>(Place);
               Star && Star->getOpcode() == UO_Deref) {
      return Dereference{Place, Star->getSubExpr(), IsWrite, Extent::Start};
    } else {
      const VarDecl *Variable = variableOf(Place);
      const Space In = Variable ? spaceOf(U, *Variable) : Space::Unknown;
      return In == Space::Managed || In == Space::Shadow
                 ? std::optional(
                       Dereference{Place, nullptr, IsWrite, Extent::Start})
                 : std::nullopt;
    }
  }
}

} // namespace cudatidy
