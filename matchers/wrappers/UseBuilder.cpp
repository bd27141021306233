#include "matchers/wrappers/UseBuilder.h"
#include "matchers/ast/Names.h"
#include "matchers/summary/Terms.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cudatidy {

UseBuilder::UseBuilder(FlowBuilder &Builder, const Library &Lib, bool IsLaunch)
    : Builder(Builder), U(Builder.unit()), Lib(Lib), IsLaunch(IsLaunch) {

  Graph.Parameters = {Graph.addSlot(slotFor(Lib, U.Libraries))};
  Graph.addNode({});
}

void UseBuilder::emit(Node N) {
  Looks |= IsLaunch ? N.is(Trait::ReadsLastError) : N.Kind == Op::Assume;
  const bool Ends =
      N.Kind == Op::Leave || N.Kind == Op::Throw || N.Kind == Op::Stop;
  const NodeId Id = Graph.addNode(std::move(N));
  for (const NodeId From : Open)
    Graph.Nodes[From].Next.push_back(Id);
  Open.assign(Ends ? 0 : 1, Id);
}

void UseBuilder::returnFalseUnless(Term Value, bool Success) {
  const Term Succeeded = Success ? Value.truth() : Value.truth().negated();
  const auto Before = Open;
  emit({.Kind = Op::Assume, .Value = Succeeded.negated()});
  emit({.Kind = Op::Leave});
  Open = Before;
  emit({.Kind = Op::Assume, .Value = Succeeded});
  Result.Success = Success;
  Result.IsLoose = true;
  Result.Returns = {Returned::Truth, 0};
}

void UseBuilder::meet(QualType Type) {
  const EnumDecl *Codes = U.Libraries.codesOf(Lib);
  const bool IsOwn = U.Libraries.statusOf(Type) == &Lib ||
                     (Codes && Type->getAsEnumDecl() == Codes);
  Result.IsTyped |= IsOwn;
  IsRejected |= !IsOwn && !Type->isBuiltinType();
}

llvm::SmallVector<const NamedDecl *, 2> UseBuilder::resolve(StringRef Name) {
  auto Found = lookUp(U.Context, Name);
  if (Found.empty())
    Found = lookUp(U.Context, ("std::" + Name).str());
  if (Found.empty())
    for (const FunctionDecl *Function : U.Bodies.freeFunctions())
      if (Function->getIdentifier() && Function->getName() == Name) {
        Found.push_back(Function);
        Result.Scopes.push_back(Function->getDeclContext());
      }
  Result.HasFreeNames |= Found.empty();
  if (!Found.empty() && !Found.front()->getAsFunction())
    Result.Needs.push_back(Found.front()->getCanonicalDecl()->getLocation());
  return Found;
}

void UseBuilder::addReturn(const Returned &Value) {
  Result.Returns = Result.Returns.What == Returned::Never
                       ? Value
                       : Returned{Returned::Other};
}

/// A template takes what all the calls and comparisons in its body take.
UseBuilder::Fit UseBuilder::fitOfTemplate(const FunctionDecl &Pattern,
                                          unsigned Index, unsigned Depth) {
  if (Depth == limits::WrapperCallDepth)
    return Fit::No;
  const std::optional<unsigned> Known = U.Bodies.indexOf(Pattern);
  if (!Known)
    return Fit::Generic;
  const Body &Source = U.Bodies[*Known];
  Fit Best = Fit::Generic;
  for (const DeclRefExpr *Use : Source.all<DeclRefExpr>()) {
    if (Use->getDecl() != Source.function().getParamDecl(Index))
      continue;
    Fit Here = Fit::Generic;
    if (const auto *Test = dyn_cast_or_null<BinaryOperator>(Source.user(Use));
        Test && Test->isEqualityOp()) {
      if (const Library *Other = U.Libraries.statusOf(
              *(Test->getLHS() == Source.wrapped(Use) ? Test->getRHS()
                                                      : Test->getLHS())
                   ->IgnoreParenImpCasts()))
        Here = Other == &Lib ? Fit::Typed : Fit::No;
    } else if (const auto *Call = dyn_cast_or_null<CallExpr>(Source.user(Use));
               Call && !isa<CXXOperatorCallExpr>(Call)) {
      const unsigned Position =
          llvm::find(Call->arguments(), Source.wrapped(Use)) -
          Call->arg_begin();
      if (const auto *Overloads = dyn_cast<OverloadExpr>(Call->getCallee())) {
        Here = Fit::No;
        for (const NamedDecl *Candidate : Overloads->decls())
          if (const FunctionDecl *Function =
                  Candidate->getUnderlyingDecl()->getAsFunction())
            Here = std::max(Here, fitOf(*Function, Position, Depth + 1));
      }
    }
    if (Here == Fit::No)
      return Fit::No;
    Best = std::max(Best, Here);
  }
  return Best;
}

UseBuilder::Fit UseBuilder::fitOf(const FunctionDecl &Function, unsigned Index,
                                  unsigned Depth) {
  if (Index >= Function.getNumParams())
    return Function.isVariadic() ||
                   (Index != 0 && Function.getNumParams() != 0 &&
                    Function.parameters().back()->isParameterPack())
               ? Fit::Generic
               : Fit::No;
  const QualType Type =
      Function.getParamDecl(Index)->getType().getNonReferenceType();
  if (U.Libraries.statusOf(Type) == &Lib)
    return Fit::Typed;
  if (Type->getAs<TemplateTypeParmType>() ||
      Function.getParamDecl(Index)->isParameterPack())
    return fitOfTemplate(Function, Index, Depth);
  return Type->isBuiltinType() ? Fit::Generic : Fit::No;
}

static bool takesText(const FunctionDecl &Function, unsigned Index) {
  if (Index >= Function.getNumParams())
    return Function.isVariadic();
  const QualType Type =
      Function.getParamDecl(Index)->getType().getNonReferenceType();
  if (const CXXRecordDecl *Class = Type->getAsCXXRecordDecl())
    return Class->isInStdNamespace() &&
           Class->getName().starts_with("basic_string");
  return Type->isPointerType() && Type->getPointeeType()->isCharType() &&
         Type->getPointeeType().isConstQualified();
}

bool UseBuilder::takes(const FunctionDecl &Function,
                       ArrayRef<Argument> Arguments) {
  // A project's wrapper is used only on the host.
  if (Function.hasAttr<CUDADeviceAttr>() && !Function.hasAttr<CUDAHostAttr>())
    return false;
  if (Arguments.size() < Function.getMinRequiredArguments() ||
      (Arguments.size() > Function.getNumParams() &&
       fitOf(Function, Arguments.size() - 1) == Fit::No))
    return false;
  bool IsTyped = false;
  for (const auto [Index, Given] : llvm::enumerate(Arguments)) {
    const Fit How =
        isStatus(Given.Value) ? fitOf(Function, Index) : Fit::Generic;
    if (How == Fit::No || (Given.IsMessage && !takesText(Function, Index)))
      return false;
    IsTyped |= How == Fit::Typed;
  }
  Result.IsTyped |= IsTyped;
  return true;
}

bool UseBuilder::mayReadLastError(const FunctionDecl &Function,
                                  unsigned Depth) {
  const CallInfo Info = U.Callees.of(Function);
  if (Info.IsOpaque)
    return Info.is(Trait::ReadsLastError);
  const std::optional<unsigned> Known = U.Bodies.indexOf(Function);
  if (!Known)
    return Depth == 0;

  return Depth != limits::WrapperCallDepth && U.Bodies[*Known].mayBeWrapper() &&
         llvm::any_of(
             U.Bodies[*Known].all<CallExpr>(), [&](const CallExpr *Call) {
               return Call->getDirectCallee() &&
                      mayReadLastError(*Call->getDirectCallee(), Depth + 1);
             });
}

Term UseBuilder::call(ArrayRef<const FunctionDecl *> Overloads,
                      ArrayRef<Argument> Arguments) {
  const auto *const Found =
      llvm::find_if(Overloads, [&](const FunctionDecl *Function) {
        return takes(*Function, Arguments);
      });
  if (Found == Overloads.end()) {
    IsRejected = true;
    return {};
  }
  const FunctionDecl &Function = **Found;
  const CallInfo Info = U.Callees.of(Function);
  Result.Needs.push_back(Function.getFirstDecl()->getLocation());
  const bool PassesStatus = llvm::any_of(Arguments, [](const Argument &Given) {
    return Given.Value.Of != NoSlot;
  });
  Node N = {.Kind = Op::Api, .Traits = Info.Traits, .Target = Graph.addSlot()};
  if (Info.Status)
    Graph.Slots[N.Target] = slotFor(*Info.Status, U.Libraries);
  if (!Info.IsOpaque) {
    N.Kind = Op::Call;
    for (const Argument &Given : Arguments)
      N.Arguments.push_back(Given.Value);
    for (const ParmVarDecl *Parameter : Function.parameters().drop_front(
             std::min<size_t>(Arguments.size(), Function.getNumParams()))) {
      const bool HasDefault = Parameter->hasDefaultArg() &&
                              !Parameter->hasUninstantiatedDefaultArg() &&
                              !Parameter->hasUnparsedDefaultArg();
      const std::optional<int64_t> Default =
          HasDefault ? constantOf(Parameter->getDefaultArg(), U.Context)
                     : std::nullopt;
      N.Arguments.push_back(Default ? Term::constant(*Default) : Term());
    }
    Calls.emplace_back(Graph.Nodes.size(), &Function);
    Looks |= IsLaunch ? mayReadLastError(Function) : PassesStatus;
  } else if (Info.Traits == Trait::None) {
    N.Kind = Op::Effect;
  }
  const Slot Holder = N.Target;
  emit(std::move(N));
  if (Function.isNoReturn() || Info.is(Trait::Exits))
    emit({.Kind = Op::Stop});
  return Term::value(Holder);
}

std::optional<Wrapper> UseBuilder::finish() {
  if (IsRejected || !Looks)
    return std::nullopt;
  emit({.Kind = Op::Return,
        .Value = Term::constant(0),
        .Form = Detail::EndOfBody});
  FunctionSummary Use = {std::move(Graph)};
  for (const auto &[Id, Function] : Calls)
    Use.link(Use.Graph.Nodes[Id], Builder.calleeFor(*Function));
  return finish(std::move(Use));
}

Wrapper UseBuilder::finish(FunctionSummary Use) {
  Use.Graph.IsWrapperUse = true;
  Result.UseGraph = Builder.addGraph(std::move(Use));
  return std::move(Result);
}

} // namespace cudatidy
