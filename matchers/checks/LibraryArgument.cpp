// cuda-library-argument: a pointer that cannot be what the library needs.

#include "matchers/ast/Parameters.h"
#include "matchers/checks/Definition.h"
#include "matchers/checks/Finder.h"
#include "matchers/resources/Formats.h"
#include "matchers/resources/Guards.h"
#include "llvm/ADT/FoldingSet.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using llvm::formatv;

namespace cudatidy {
namespace {

/// An argument of a library's function.
struct Argument {
  const CallExpr *Call;
  CallInfo Info;
  unsigned Index;

  const Expr *expr() const { return Call->getArg(Index); }
  const ParmVarDecl &parameter() const {
    return *Info.Callee->getParamDecl(Index);
  }
  StringRef name() const { return parameter().getName(); }
  StringRef callee() const { return Info.Name.str(); }
  Argument sibling(unsigned Other) const { return {Call, Info, Other}; }
};

/// A null workspace, and the call before it that asked for the size.
struct SizedElsewhere {
  Argument Workspace;
  const CallExpr *Query;
};

class Arguments {
public:
  explicit Arguments(Finder &F)
      : F(F), Values(F.U, F.Source), Conditions(F.Source, Values, F.U.Context) {
  }

  /// Takes the calls in source order.
  void visit(const CallExpr &Call, const CallInfo &Info,
             ArrayRef<Requirement> Requirements);
  void checkQueriedWorkspaces();

private:
  void checkScalar(const Argument &Scalar);
  void checkWorkspace(const Argument &Workspace, const Requirement &Needed);
  void reportWorkspace(const Argument &Workspace, std::vector<Note> Notes);
  void checkType(const Argument &Pointer, const Requirement &Needed);
  std::optional<Argument> typeArgumentOf(const Argument &Pointer,
                                         const Requirement &Needed);
  bool changesTypes(const Library &Lib);
  const Expr *typedSourceOf(const Expr *Pointer, unsigned Levels);
  bool isAllocatedAs(const Expr *Pointer, StringRef Enumerator);
  std::vector<Note> whyNull(const Argument &Pointer);
  void report(const Argument &At, std::string Message, std::vector<Note> Notes);

  Finder &F;
  Locals Values;
  Guards Conditions;
  /// The latest size query for each family of functions.
  llvm::StringMap<const CallExpr *> Queries;
  /// By the variable that holds the size.
  llvm::MapVector<const VarDecl *, std::vector<SizedElsewhere>> Queried;
  llvm::DenseMap<const Library *, bool> ChangesTypes;
  llvm::DenseSet<const CallExpr *> Reported;
};

} // namespace

/// One mistake, such as the wrong compute type, often spoils several arguments.
void Arguments::report(const Argument &At, std::string Message,
                       std::vector<Note> Notes) {
  if (Reported.insert(At.Call).second)
    F.report({.Culprit = At.Call,
              .Subject = At.Info.Name,
              .Message = std::move(Message),
              .Notes = std::move(Notes),
              .Lib = At.Info.Status});
}

std::vector<Note> Arguments::whyNull(const Argument &Pointer) {
  const VarDecl *Variable = variableOf(Pointer.expr()->IgnoreParenCasts());
  if (!Variable)
    return {};
  return {F.noteAt(
      Values.valueOf(Pointer.expr()).Origin->getExprLoc(),
      formatv("'{0}' is set to null here, and not changed before the call",
              Variable->getName()))};
}

void Arguments::checkScalar(const Argument &Scalar) {
  if (Values.valueOf(Scalar.expr()).Number == 0)
    report(Scalar,
           formatv("'{0}' is given a null '{1}', so the call fails or crashes; "
                   "pass the address of a value",
                   Scalar.callee(), Scalar.name()),
           whyNull(Scalar));
}

void Arguments::reportWorkspace(const Argument &Workspace,
                                std::vector<Note> Notes) {
  llvm::append_range(Notes, whyNull(Workspace));
  report(Workspace,
         formatv("'{0}' is given a null '{1}' although the workspace's size is "
                 "not zero, so the call fails or crashes; allocate the "
                 "workspace and pass it",
                 Workspace.callee(), Workspace.name()),
         std::move(Notes));
}

static StringRef familyOf(const CallInfo &Info) {
  return Info.Name.str().split('_').first;
}

/// Whether the two calls agree in the handles, options and sizes that both
/// take.
static bool describeSameWork(const CallExpr &Query, const Argument &Workspace,
                             ParsedUnit &U) {
  const auto SpellingOf = [&](const Expr *E) {
    llvm::FoldingSetNodeID Spelling;
    E->IgnoreParenCasts()->Profile(Spelling, U.Context, /*Canonical=*/true);
    return Spelling;
  };
  const FunctionDecl &Asked = *U.Callees.of(Query).Callee;
  return llvm::all_of(
      llvm::seq(Workspace.Info.Callee->getNumParams()), [&](unsigned Index) {
        const Argument Own = Workspace.sibling(Index);
        const std::optional<unsigned> Same = parameterNamed(Asked, Own.name());
        const bool IsData = Own.parameter().getType()->isPointerType() &&
                            !handleRuleOf(Own.Info, Index);
        return !Same || *Same >= Query.getNumArgs() || IsData ||
               SpellingOf(Own.expr()) == SpellingOf(Query.getArg(*Same));
      });
}

void Arguments::checkWorkspace(const Argument &Workspace,
                               const Requirement &Needed) {
  if (Values.valueOf(Workspace.expr()).Number != 0)
    return;
  if (Needed.Partner) {
    const Argument Size = Workspace.sibling(*Needed.Partner);
    const Value Held = Values.valueOf(Size.expr());
    if (Held.Number > 0)
      reportWorkspace(Workspace, {F.noteAt(Held.Origin->getExprLoc(),
                                           formatv("'{0}' is {1}", Size.name(),
                                                   *Held.Number))});
    else if (Held.NotZeroBy)
      reportWorkspace(Workspace,
                      {F.noteAt(Held.NotZeroBy->getExprLoc(),
                                "this test shows that the size is not zero")});
    return;
  }
  const CallExpr *Query = Queries.lookup(familyOf(Workspace.Info));
  if (Query && describeSameWork(*Query, Workspace, F.U))
    if (const VarDecl *Size =
            addressedBy(Query->getArg(Query->getNumArgs() - 1)))
      Queried[Size].push_back({Workspace, Query});
}

void Arguments::checkQueriedWorkspaces() {
  for (const auto &[Size, Uses] : Queried) {
    std::vector<const Stmt *> Calls;
    for (const SizedElsewhere &Use : Uses)
      Calls.push_back(Use.Workspace.Call);
    const Trace Sizes = Values.traceOf(*Size, Calls);
    for (const auto &[Workspace, Query] : Uses)
      if (const Value Held = Sizes.before(Workspace.Call);
          Held.Origin == Query && Held.NotZeroBy)
        reportWorkspace(
            Workspace, {F.noteAt(Query->getExprLoc(),
                                 formatv("the size is stored in '{0}' here",
                                         Size->getName())),
                        F.noteAt(Held.NotZeroBy->getExprLoc(),
                                 "this test shows that the size is not zero")});
  }
}

bool Arguments::changesTypes(const Library &Lib) {
  const auto [Entry, IsNew] = ChangesTypes.try_emplace(&Lib);
  if (IsNew)
    Entry->second =
        llvm::any_of(F.Source.all<DeclRefExpr>(), [&](const DeclRefExpr *Name) {
          return isa<EnumConstantDecl>(Name->getDecl()) &&
                 matchesAny(Lib.TypeAttributes, Name->getDecl()->getName());
        });
  return Entry->second;
}

/// The argument that names Pointer's type, in its call or in a descriptor's
/// creation.
std::optional<Argument> Arguments::typeArgumentOf(const Argument &Pointer,
                                                  const Requirement &Needed) {
  const Argument Partner = Pointer.sibling(*Needed.Partner);
  if (Needed.OfCreator.empty())
    return Partner;
  const Value Held = Values.valueOf(Partner.expr());
  if (Held.Is != Value::Created || Held.HasRivals ||
      Values.escapes(*variableOf(Partner.expr()->IgnoreParenCasts())) ||
      changesTypes(*Pointer.Info.Status))
    return std::nullopt;
  const CallInfo Creator = F.U.Callees.of(*Held.Origin);
  if (const auto Index = parameterNamed(*Creator.Callee, Needed.OfCreator))
    return Argument{cast<CallExpr>(Held.Origin), Creator, *Index};
  return std::nullopt;
}

/// What Type points to through Levels pointers, or null.
static QualType pointeeOf(QualType Type, unsigned Levels) {
  for (; Levels != 0 && !Type.isNull(); --Levels)
    Type = Type->isPointerType() ? Type->getPointeeType() : QualType();
  return Type;
}

/// Goes back through casts and variables to the last expression that was not a
/// pointer to void. A cast to another type is the author's word for what the
/// memory holds.
const Expr *Arguments::typedSourceOf(const Expr *Pointer, unsigned Levels) {
  constexpr unsigned MostSteps = 16;
  for (unsigned Steps = 0; Pointer && Steps != MostSteps; ++Steps) {
    Pointer = Pointer->IgnoreParens();
    const QualType Element = pointeeOf(Pointer->getType(), Levels);
    if (Element.isNull() || Element->isDependentType())
      return nullptr;
    if (!Element->isVoidType())
      return Pointer;
    if (const auto *Cast = dyn_cast<CastExpr>(Pointer)) {
      Pointer = Cast->getSubExpr();
      continue;
    }
    const Value Held = Values.valueOf(Pointer);
    Pointer =
        Held.Is == Value::Assigned && !Held.Number ? Held.Origin : nullptr;
  }
  return nullptr;
}

/// Whether the size that the memory was allocated with is counted in the named
/// type, which the pointer then merely fails to say.
bool Arguments::isAllocatedAs(const Expr *Pointer, StringRef Enumerator) {
  const Value Held = Values.valueOf(Pointer);
  if (Held.Is != Value::Filled)
    return false;
  llvm::SmallVector<const Stmt *, 16> Work = {Held.Origin};
  while (!Work.empty()) {
    const Stmt *S = Work.pop_back_val();
    if (const auto *Size = dyn_cast_or_null<UnaryExprOrTypeTraitExpr>(S);
        Size && agrees(Size->getTypeOfArgument(), Enumerator, F.U.Context))
      return true;
    if (S)
      llvm::append_range(Work, S->children());
  }
  return false;
}

void Arguments::checkType(const Argument &Pointer, const Requirement &Needed) {
  // Batched calls take arrays of pointers.
  const unsigned Levels =
      pointeeOf(Pointer.parameter().getType(), 2).isNull() ? 1 : 2;
  const Expr *Source = typedSourceOf(Pointer.expr(), Levels);
  // A null pointer has no elements to misread.
  if (!Source || Values.valueOf(Source).Number == 0)
    return;
  const std::optional<Argument> Type = typeArgumentOf(Pointer, Needed);
  const Value Named = Type ? Values.valueOf(Type->expr()) : Value();
  if (!Named.Number)
    return;
  const StringRef Enumerator =
      enumeratorOf(Type->parameter().getType(), *Named.Number);
  const QualType Element =
      pointeeOf(Source->getType(), Levels).getUnqualifiedType();
  const VarDecl *Single = addressedBy(Source);
  const bool IsSingle =
      Single && F.U.Context.hasSameUnqualifiedType(Single->getType(), Element);
  if (!contradicts(Element, IsSingle, Enumerator, F.U.Context) ||
      isAllocatedAs(Source, Enumerator))
    return;
  // A template may choose at run time the branch that suits its arguments.
  if (F.Source.function().isTemplateInstantiation() &&
      Conditions.isConditional(Pointer.Call))
    return;
  const std::string Held =
      Element.getCanonicalType().getUnqualifiedType().getAsString(
          F.U.Context.getPrintingPolicy());
  report(
      Pointer,
      formatv("'{0}' is given a pointer to '{1}' as '{2}', but '{3}' is {4}, "
              "so it misreads the memory; make the two agree",
              Pointer.callee(), Held, Pointer.name(), Type->name(), Enumerator),
      {F.noteAt(Source->getBeginLoc(), formatv("this points to '{0}'", Held)),
       F.noteAt(Named.Origin->getExprLoc(),
                formatv("{0} is chosen here", Enumerator))});
}

void Arguments::visit(const CallExpr &Call, const CallInfo &Info,
                      ArrayRef<Requirement> Requirements) {
  if (Info.is(Trait::SizesWorkspace))
    Queries[familyOf(Info)] = &Call;
  if (!Values.blocks().positionOf(&Call) || Conditions.dependsOnFlag(&Call))
    return;
  for (const Requirement &Needed : Requirements) {
    const Argument Pointer = {&Call, Info, Needed.Pointer};
    switch (Needed.Asks) {
    case Demand::Scalar:
      checkScalar(Pointer);
      break;
    case Demand::Workspace:
      checkWorkspace(Pointer, Needed);
      break;
    case Demand::Typed:
      checkType(Pointer, Needed);
      break;
    }
  }
}

static void findBadArguments(Finder &F) {
  std::vector<StatusCall> Calls = F.statusCalls();
  // In a template, overloads may be undecided and arguments may be packs.
  llvm::erase_if(Calls, [](const StatusCall &Next) {
    return !isLibraryCall(Next.Info) || Next.Info.Status->Arguments.empty() ||
           Next.Call->isTypeDependent() ||
           Next.Call->getNumArgs() != Next.Info.Callee->getNumParams();
  });
  if (Calls.empty() || !isWhole(F.Source))
    return;
  Arguments Wrapper(F);
  llvm::DenseMap<const FunctionDecl *, llvm::SmallVector<Requirement, 4>> Known;
  for (const auto &[Call, Info] : Calls) {
    const auto [Entry, IsNew] = Known.try_emplace(Info.Callee);
    if (IsNew)
      Entry->second = requirementsOf(Info);
    Wrapper.visit(*Call, Info, Entry->second);
  }
  Wrapper.checkQueriedWorkspaces();
}

const CheckDefinition LibraryArgumentCheck = {
    .Name = "cuda-library-argument",
    .Summary = "An argument of a library call is certain to be wrong.",
    .Find = findBadArguments};

} // namespace cudatidy
