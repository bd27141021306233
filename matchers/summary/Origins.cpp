#include "matchers/summary/Origins.h"
#include "matchers/ast/Pointers.h"
#include "matchers/summary/FlowBuilder.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudatidy {

namespace {

class OriginFinder {
public:
  explicit OriginFinder(FlowBuilder &Builder)
      : Builder(Builder), U(Builder.unit()) {}
  void visit(const Body &Source);

  UnitOrigins Found;

private:
  bool isHolder(const ValueDecl *Named);
  void add(const ValueDecl &Holder, const Origin &More);
  void addStore(const ValueDecl &Holder, const Expr *Value);
  void addMention(const Body &Source, const Expr *Mention,
                  const ValueDecl &Holder);

  FlowBuilder &Builder;
  ParsedUnit &U;
};

} // namespace

bool OriginFinder::isHolder(const ValueDecl *Named) {
  const auto *Variable = dyn_cast_or_null<VarDecl>(Named);
  return (Variable ? !Variable->hasLocalStorage()
                   : isa_and_nonnull<FieldDecl>(Named)) &&
         Named->getType()->isPointerType() &&
         U.Owners.isProject(Named->getLocation());
}

void OriginFinder::add(const ValueDecl &Holder, const Origin &More) {
  const auto [Entry, IsNew] = Found.try_emplace(Holder.getCanonicalDecl());
  Entry->second.add(More);
  if (!IsNew)
    return;
  const auto *Variable = dyn_cast<VarDecl>(&Holder);
  Entry->second.Holder = Builder.holderNameOf(Holder);
  Entry->second.IsConfined =
      U.Sources.isInMainFile(Holder.getCanonicalDecl()->getLocation()) &&
      !(Variable && Variable->isExternallyVisible());
  Entry->second.IsPrivate = Holder.getAccess() == AS_private;
  if (const Expr *Init = Variable ? Variable->getAnyInitializer() : nullptr)
    addStore(Holder, Init);
}

void OriginFinder::addStore(const ValueDecl &Holder, const Expr *Value) {
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(Value))
    Value = Default->getExpr();
  Value = Value->IgnoreParenCasts();
  if (isa<InitListExpr, ParenListExpr>(Value)) {
    for (const Stmt *Part : Value->children())
      addStore(Holder, cast<Expr>(Part));
    return;
  }
  if (isa<ImplicitValueInitExpr, CXXScalarValueInitExpr>(Value) ||
      constantOf(Value, U.Context) == 0)
    return;
  const std::optional<Storage> Made = storageOf(U, Value);
  add(Holder, Made ? Origin{.In = Made->In,
                            .By = Symbol(Made->By),
                            .Loc = U.Where.of(Value->getExprLoc())}
                   : Origin{.In = Space::Unknown});
}

void OriginFinder::addMention(const Body &Source, const Expr *Mention,
                              const ValueDecl &Holder) {
  const Stmt *User = Source.user(Mention);
  const Expr *Outer = Source.wrapped(Mention);
  if (const auto *Store = dyn_cast_or_null<BinaryOperator>(User);
      Store && Store->getOpcode() == BO_Assign && Store->getLHS() == Outer)
    return addStore(Holder, Store->getRHS());
  if (const auto *Taken = dyn_cast_or_null<UnaryOperator>(User);
      Taken && Taken->getOpcode() == UO_AddrOf &&
      roleOf(U, Source, Taken) == MemoryRole::NewBuffer) {
    const CallExpr *Call = callGiven(Source, Taken).first;
    const CallInfo Info = U.Callees.of(*Call);
    return add(Holder, {.In = Info.Memory->TargetIn,
                        .By = Info.Name,
                        .Loc = U.Where.of(Call->getExprLoc())});
  }
  const auto [Call, Position] = callGiven(Source, Mention);
  const CallInfo Info = Call ? U.Callees.of(*Call) : CallInfo();
  // A template's expressions lack the conversions that mark a read.
  if (Outer->isGLValue() && !Outer->getType().isConstQualified() &&
      !isLibraryCall(Info) && !Info.Memory &&
      !isa_and_nonnull<ArraySubscriptExpr, CUDAKernelCallExpr>(User))
    return add(Holder, {.In = Space::Unknown, .IsRead = true});
  // A verdict is an integer, which a library only writes.
  if (Holder.getType()->getPointeeType()->isSpecificBuiltinType(
          BuiltinType::Int) &&
      !Outer->getType()->isBooleanType() &&
      llvm::none_of(U.Arguments.of(Info), [&](const ArgumentEffect &Each) {
        return Each.Parameter == Position && Each.Does == Effect::Writes;
      }))
    add(Holder, {.IsRead = true});
}

void OriginFinder::visit(const Body &Source) {
  if (const auto *Constructor =
          dyn_cast<CXXConstructorDecl>(&Source.function()))
    for (const CXXCtorInitializer *Initializer : Constructor->inits())
      if (isHolder(Initializer->getMember()))
        addStore(*Initializer->getMember(), Initializer->getInit());
  for (const Expr *E : Source.all<Expr>()) {
    if (const ValueDecl *Named =
            isa<MemberExpr, DeclRefExpr>(E) ? holderOf(E) : nullptr;
        isHolder(Named))
      addMention(Source, E, *Named);
    const auto *List = dyn_cast<InitListExpr>(E);
    const RecordDecl *Record = List && !List->getType().isNull()
                                   ? List->getType()->getAsRecordDecl()
                                   : nullptr;
    if (Record && llvm::any_of(List->inits(), [&](const Expr *Part) {
          return Part && !isa<ImplicitValueInitExpr>(Part) &&
                 Part->getType()->isPointerType() &&
                 !constantOf(Part, U.Context);
        }))
      for (const FieldDecl *Field : Record->fields())
        if (isHolder(Field))
          add(*Field, {.In = Space::Unknown});
  }
}

UnitOrigins findOrigins(FlowBuilder &Builder) {
  OriginFinder Finder(Builder);
  const Functions &Bodies = Builder.unit().Bodies;
  for (size_t Index = 0; Index != Bodies.size(); ++Index)
    if (!Bodies[Index].runsOnDevice() ||
        Bodies[Index].function().hasAttr<CUDAHostAttr>())
      Finder.visit(Bodies[Index]);
  return std::move(Finder.Found);
}

} // namespace cudatidy
