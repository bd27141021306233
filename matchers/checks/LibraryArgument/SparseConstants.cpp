#include "matchers/checks/LibraryArgument/SparseConstants.h"
#include "matchers/ast/Pointers.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cudatidy {

using llvm::formatv;

static const SparseRule *sparseRuleOf(const CallInfo &Info) {
  const SparseRule *Found =
      llvm::find_if(sparseRules(), [&](const SparseRule &Rule) {
        return matchesAny(Rule.Calls, Info.Name.str());
      });
  return isLibraryCall(Info) && Found != sparseRules().end() ? Found : nullptr;
}

/// Whether the variable is this function's own, and each mention of it passes
/// the test.
static bool allMentions(const Finder &F, const VarDecl &Variable,
                        llvm::function_ref<bool(const Expr *)> Test) {
  return Variable.isLocalVarDecl() && Variable.hasLocalStorage() &&
         !Variable.getType()->isReferenceType() &&
         Variable.getParentFunctionOrMethod() == &F.Source.function() &&
         llvm::all_of(F.Source.all<DeclRefExpr>(),
                      [&](const DeclRefExpr *Name) {
                        return Name->getDecl() != &Variable || Test(Name);
                      });
}

/// Also of a variable that keeps its first value.
static std::optional<int64_t> fixedNumberOf(const Finder &F, const Expr *E) {
  const VarDecl *Variable = variableOf(E);
  if (Variable && Variable->hasInit() &&
      allMentions(F, *Variable, [&](const Expr *Name) {
        return F.Source.wrapped(Name)->isPRValue();
      }))
    E = Variable->getInit();
  return constantOf(E, F.U.Context);
}

/// Whether the mention of an array or a vector leaves its elements as they are.
static bool onlyReadsElements(const Finder &F, const Expr *Name) {
  const auto *User = dyn_cast_or_null<Expr>(F.Source.user(Name));
  if (const auto *Method = dyn_cast_or_null<MemberExpr>(User)) {
    const StringRef Called = Method->getMemberDecl()->getIdentifier()
                                 ? Method->getMemberDecl()->getName()
                                 : "";
    return Called == "size" ||
           (Called == "data" &&
            roleOf(F.U, F.Source, cast<Expr>(F.Source.parent(Method))) ==
                MemoryRole::Source);
  }
  return isa_and_nonnull<ArraySubscriptExpr, CXXOperatorCallExpr>(User)
             ? !User->isPRValue() && F.Source.wrapped(User)->isPRValue()
             : roleOf(F.U, F.Source, Name) == MemoryRole::Source;
}

namespace {
struct FixedArray {
  const VarDecl *Variable = nullptr;
  std::vector<int64_t> Elements;
};
} // namespace

static FixedArray fixedArrayOf(const Finder &F, const Expr *Pointer) {
  Pointer = Pointer->IgnoreParenCasts();
  const auto *Data = dyn_cast<CXXMemberCallExpr>(Pointer);
  const VarDecl *Array =
      variableOf(Data ? Data->getImplicitObjectArgument() : Pointer);
  const Expr *Init = Array ? Array->getAnyInitializer() : nullptr;
  if (!Init || (!Array->getType().isConstant(F.U.Context) &&
                !allMentions(F, *Array, [&](const Expr *Name) {
                  return onlyReadsElements(F, Name);
                })))
    return {};
  if (const auto *Construct =
          dyn_cast<CXXConstructExpr>(Init->IgnoreImplicit());
      Construct && Construct->isStdInitListInitialization() &&
      storageOf(F.U, Pointer))
    if (const auto *List = dyn_cast<CXXStdInitializerListExpr>(
            Construct->getArg(0)->IgnoreImplicit()))
      Init = List->getSubExpr();
  const auto *List = dyn_cast<InitListExpr>(Init->IgnoreImplicit());
  if (!List || !List->getType()->isArrayType())
    return {};
  FixedArray Found = {Array};
  for (const Expr *Each : List->inits()) {
    const std::optional<int64_t> Number = constantOf(Each, F.U.Context);
    if (!Number)
      return {};
    Found.Elements.push_back(*Number);
  }
  return Found;
}

/// The array of which the device buffer gets its one copy, if nothing else can
/// write to it.
static FixedArray contentsOf(const Finder &F, const Expr *Pointer) {
  const VarDecl *Buffer = variableOf(Pointer->IgnoreParenCasts());
  llvm::SmallVector<const Expr *, 1> Sources;
  const auto IsKnown = [&](const Expr *Name) {
    const auto *Taken = dyn_cast_or_null<UnaryOperator>(F.Source.user(Name));
    const Expr *Given = Taken && Taken->getOpcode() == UO_AddrOf ? Taken : Name;
    const CallExpr *Call = callGiven(F.Source, Given).first;
    const MemoryRole Role = roleOf(F.U, F.Source, Given);
    if (Role == MemoryRole::Target)
      Sources.push_back(
          argumentAs(MemoryRole::Source, *Call, F.U.Callees.of(*Call)));
    return Role != MemoryRole::Other ||
           (Call && sparseRuleOf(F.U.Callees.of(*Call)));
  };
  if (!Buffer || !allMentions(F, *Buffer, IsKnown) || Sources.size() != 1 ||
      !Sources.front())
    return {};
  return fixedArrayOf(F, Sources.front());
}

/// What is wrong with the offsets, or nothing.
static std::string faultInOffsets(ArrayRef<int64_t> Offsets, int64_t Base,
                                  std::optional<int64_t> NonZeros) {
  if (Offsets.front() != Base)
    return formatv("starts at {0}, but the index base is {1}", Offsets.front(),
                   Base);
  if (const int64_t *Drop = std::ranges::is_sorted_until(Offsets);
      Drop != Offsets.end())
    return formatv("decreases from {0} to {1}", Drop[-1], *Drop);
  if (NonZeros && Offsets.back() - Base != *NonZeros)
    return formatv("ends after {0} non-zeros, but the matrix has {1}",
                   Offsets.back() - Base, *NonZeros);
  return "";
}

void findMalformedMatrix(Finder &F, const CallExpr &Call,
                         const CallInfo &Info) {
  const SparseRule *Rule = sparseRuleOf(Info);
  if (!Rule || Call.getNumArgs() != Info.Callee->getNumParams() ||
      llvm::any_of(
          std::array{Rule->Offsets, Rule->Indices, Rule->Major, Rule->Minor,
                     Rule->NonZeros, Rule->Base},
          [&](StringRef Name) { return !parameterNamed(*Info.Callee, Name); }))
    return;
  const auto Argument = [&](StringRef Name) {
    return Call.getArg(*parameterNamed(*Info.Callee, Name));
  };
  const auto Report = [&](const FixedArray &Array, StringRef Parameter,
                          const std::string &Fault) {
    F.report(
        {.Kind = Effect::Describes,
         .Culprit = &Call,
         .Subject = Info.Name,
         .Message = formatv(
             "'{0}' is given a '{1}' that {2}, so calls succeed with wrong "
             "results; make the arrays, the sizes and the index base agree",
             Info.Name.str(), Parameter, Fault),
         .Notes = {F.noteAt(Array.Variable->getLocation(),
                            "its elements are copied from here")}});
  };
  const std::optional<int64_t> Base = fixedNumberOf(F, Argument(Rule->Base));
  const std::optional<int64_t> NonZeros =
      fixedNumberOf(F, Argument(Rule->NonZeros));
  const std::optional<int64_t> Major = fixedNumberOf(F, Argument(Rule->Major));
  const std::optional<int64_t> Minor = fixedNumberOf(F, Argument(Rule->Minor));
  // A product's result is described with no non-zeros at first.
  if (!Base || NonZeros == 0)
    return;
  if (const FixedArray Offsets = contentsOf(F, Argument(Rule->Offsets));
      !Offsets.Elements.empty()) {
    const bool HasAll = Major && uint64_t(*Major) < Offsets.Elements.size();
    if (const std::string Fault = faultInOffsets(
            ArrayRef(Offsets.Elements).take_front(HasAll ? *Major + 1 : 1),
            *Base, HasAll ? NonZeros : std::nullopt);
        !Fault.empty())
      return Report(Offsets, Rule->Offsets, Fault);
  }
  const FixedArray Indices = contentsOf(F, Argument(Rule->Indices));
  for (const int64_t Index :
       ArrayRef(Indices.Elements).take_front(NonZeros.value_or(0)))
    if (Index < *Base || (Minor && Index - *Base >= *Minor))
      return Report(
          Indices, Rule->Indices,
          formatv("holds {0}, which is out of range for the index base {1}",
                  Index, *Base));
}

} // namespace cudatidy
