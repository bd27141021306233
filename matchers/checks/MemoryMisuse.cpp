// cuda-memory-misuse: memory that is used on the wrong side, past its size or
// after its release, or is released by the wrong function.

#include "matchers/ast/Pointers.h"
#include "matchers/checks/Definition.h"
#include "matchers/checks/Finder.h"
#include "matchers/checks/ProjectFlow.h"
#include "matchers/failure/Conditions.h"
#include "matchers/resources/Buffers.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cudatidy {

using llvm::formatv;
using enum ResourceFact::Property;

namespace {
enum class MisuseKind : uint8_t { Pointer, Filler };
} // namespace

/// Whether filling memory with the lowest byte of the number gives that number.
static bool isRepeatedByte(int64_t Number) {
  const auto Word = static_cast<uint32_t>(Number);
  return (Number >= -128 && Number <= 0xff) || Word == (Word & 0xff) * 0x101 ||
         Word == (Word & 0xff) * 0x1010101;
}

static void findBadFiller(Finder &F, const CallExpr &Call,
                          const CallInfo &Info) {
  const Expr *Filler = argumentAs(MemoryRole::Filler, Call, Info);
  const Expr *Bytes = argumentAs(MemoryRole::Bytes, Call, Info);
  if (!Filler || !Bytes || Filler->isInstantiationDependent() ||
      F.Source.function().isTemplateInstantiation())
    return;
  const std::optional<int64_t> Number =
      constantOf(Filler->IgnoreImpCasts(), F.U.Context);
  llvm::APFloat Real(0.0);
  const char *Message = nullptr;
  if (Number != 0 && isa<IntegerLiteral>(Bytes->IgnoreParenImpCasts()) &&
      constantOf(Bytes, F.U.Context) == 0)
    Message = "'{0}' is given a size of 0, so it fills nothing; swap the value "
              "and the size";
  else if (Number
               ? !isRepeatedByte(*Number)
               : Filler->IgnoreImpCasts()->EvaluateAsFloat(Real, F.U.Context) &&
                     !Real.isZero())
    Message = "'{0}' repeats one byte, so the elements do not get this value; "
              "fill them with a kernel or a copy";
  if (Message)
    F.report({.Kind = MisuseKind::Filler,
              .Culprit = &Call,
              .Subject = Info.Name,
              .Message = formatv(Message, Info.Name.str())});
}

static void findMisuse(Finder &F) {
  for (const auto &[Call, Info] : F.statusCalls())
    findBadFiller(F, *Call, Info);
  for (const auto &[E, N] : F.accessNodes())
    if (N->mayTouch() || N->find(Access::Use) || N->find(Access::Release))
      F.report({.Culprit = E, .Subject = N->Name, .Judged = E});
}

namespace {

/// One access of one node.
class MisuseQuestion {
public:
  MisuseQuestion(ProjectFlow &Project, NodeRef At, const Access &Asked)
      : Project(Project), At(At), N(Project.program().node(At)), Asked(Asked) {}
  PathFault operator()(const ArgumentsOnPath &Path) const;

private:
  std::string doing() const;
  PathFault checkRelease(const Allocation &Given) const;
  PathFault checkSide(const Allocation &Given, FunctionId Function) const;
  bool mayBeForOtherMemory() const;

  ProjectFlow &Project;
  NodeRef At;
  const Node &N;
  const Access &Asked;
};

} // namespace

/// Such as "'cudaMemcpy' is given 'p'".
std::string MisuseQuestion::doing() const {
  const std::string Pointer =
      Asked.Text.empty() ? "a pointer" : "'" + Asked.Text.str().str() + "'";
  if (Asked.Kind == Access::Touch)
    return formatv("{0} {1} {2}",
                   N.Name.empty()
                       ? "the host"
                       : "'" + N.Name.str().str() + "', on the host,",
                   Asked.IsWrite ? "writes" : "reads", Pointer);
  if (N.Kind == Op::Skip)
    return "the host's heap is given back " + Pointer;
  return formatv("{0}'{1}' is given {2}",
                 N.Kind == Op::Launch ? "the kernel " : "", N.Name.str(),
                 Pointer);
}

/// What is presumed of a member may be wrong in a branch that is there for
/// another build or owner.
bool MisuseQuestion::mayBeForOtherMemory() const {
  if (Asked.Kind != Access::Release)
    return !conditionsOf(Project.failures(), At).empty();
  return llvm::any_of(Project.program().graph(At.Function).Nodes,
                      [&](const Node &Other) {
                        const Access *Release = Other.find(Access::Release);
                        return Release && Release->Of == Asked.Of &&
                               Release->Side != Asked.Side;
                      });
}

PathFault MisuseQuestion::checkRelease(const Allocation &Given) const {
  const StringRef Right = releaserOf(Given.In);
  if (Right.empty() || Right == releaserOf(Asked.Side))
    return {};
  const bool IsOwned = !Given.By.empty();
  const bool IsNew = Given.By.str() == "new";
  return {
      PathFault::Faulty,
      formatv(
          "{0}, which is {1}, so {2}; {3}", doing(), Given.describe(),
          N.Kind == Op::Api ? "the call fails"
                            : "the program crashes or corrupts its heap",
          IsOwned
              ? formatv("release it with '{0}'", IsNew ? "delete" : Right).str()
              : "do not release it"),
      Given.notes(), Symbol(IsOwned && !IsNew ? Right : "")};
}

PathFault MisuseQuestion::checkSide(const Allocation &Given,
                                    FunctionId Function) const {
  const auto Fault = [&](StringRef Rest, std::optional<Severity> Level = {}) {
    return PathFault{PathFault::Faulty,
                     formatv("{0}{1}, which is {2}, so {3}", doing(),
                             Asked.Kind == Access::Touch || N.Kind == Op::Launch
                                 ? ""
                             : Asked.Side == Space::Device ? " as device memory"
                                                           : " as host memory",
                             Given.describe(), Rest),
                     Given.notes(),
                     {},
                     Level};
  };
  if (Given.In == Space::Shadow &&
      (Asked.Kind == Access::Touch || Asked.Side == Space::Device))
    return Fault("the device's variable is not reached; use "
                 "cudaGetSymbolAddress, or copy to or from the symbol");
  if (Given.In == Space::Device && Asked.Kind == Access::Touch)
    return Fault("the program crashes; copy the data with cudaMemcpy");
  if (Given.In == Space::Device && Asked.Side == Space::Pageable)
    return Fault(
        "the result is undefined; correct the direction or the pointer",
        Severity::Warning);
  // What outlasts a function may be registered anywhere.
  const llvm::BitVector &Registers =
      Project.resources().footprints().RegistersMemory;
  const bool Lasts =
      Given.Presumed ||
      Project.resources().values()[Given.Base].Kind == Value::Global;
  if (Given.In != Space::Pageable || Asked.Side != Space::Device ||
      (Lasts ? Registers.any() : Registers.test(Function)))
    return {};
  return Fault(N.Kind == Op::Launch || !N.find(Access::Enqueue)
                   ? "it faults on most systems; copy the data to device "
                     "memory, or use managed memory"
                   : "the call fails; correct the direction or the pointer");
}

PathFault MisuseQuestion::operator()(const ArgumentsOnPath &Path) const {
  const Allocation Given = allocationOf(Path.Table, Path.Of);
  if (const ValueId Release = Path.Known.objectOf(Destroyed, Given.Base)) {
    const Node &Earlier = Path.Table[Release].node();
    // A macro that evaluates its argument twice is cuda-faulty-check's to
    // report.
    if (!Earlier.find(Access::Release) ||
        (&Earlier != &N && Earlier.Loc == N.Loc))
      return {};
    return {PathFault::Faulty,
            doing() + (Asked.Kind == Access::Release
                           ? " a second time, so the release fails or takes "
                             "another allocation; remove one of the two"
                           : " after it has been released; release it after "
                             "its last use"),
            {{Earlier.Loc, "it is released here"}}};
  }
  PathFault Found = Asked.Kind == Access::Release
                        ? checkRelease(Given)
                        : checkSide(Given, Path.Function);
  if (Found.Is == PathFault::Faulty)
    return Given.Presumed && mayBeForOtherMemory() ? PathFault() : Found;
  if (exceeds(Path.Table, Path.With, Given.Size)) {
    const std::optional<int64_t> Size = Path.Table.numberOf(Path.With);
    const std::optional<int64_t> Room = Path.Table.numberOf(Given.Size);
    return {PathFault::Faulty,
            formatv("{0} and {1}, so it fails or goes past the end; count both "
                    "in bytes, and make them agree",
                    doing(),
                    Size && Room
                        ? formatv("a size of {0} bytes, of which it has {1}",
                                  *Size, *Room)
                              .str()
                        : "a size that is more than it has"),
            Given.notes()};
  }
  // What a callee does with its parameter is judged at its call.
  const bool IsOpen =
      Asked.Kind != Access::Touch && Given.isUpToCaller(Path.Table);
  return {IsOpen ? PathFault::UpToCaller : PathFault::Sound};
}

/// The direction that suits both pointers of a copy on all paths, if there is
/// one.
static Symbol rightDirection(ProjectFlow &Project, NodeRef At) {
  const Node &Copy = Project.program().node(At);
  const Access *Target = Copy.find(Access::Use);
  if (!Target || Target + 1 == Copy.Accesses.end() ||
      Target[1].Kind != Access::Use)
    return {};
  const auto Ask = [&](const ArgumentsOnPath &Path) -> PathFault {
    const auto SideOf = [&](ValueId Pointer) {
      const Space In = allocationOf(Path.Table, Pointer).In;
      return In == Space::Pinned ? Space::Pageable : In;
    };
    for (const CopyDirection &Each : copyDirections())
      if (Each.To == SideOf(Path.Of) && Each.From == SideOf(Path.With) &&
          (Each.To != Target->Side || Each.From != Target[1].Side))
        return {.Is = PathFault::Faulty, .Replacement = Symbol(Each.Name)};
    return {};
  };
  const Access Both = {.Of = Target->Of, .With = Target[1].Of};
  Finding Said;
  Project.arguments().judge(At, &Both, Ask, "", Said);
  return Said.Replacement;
}

static Judge judgeMisuse(ProjectFlow &Project) {
  return [&Project](FindingKind, NodeRef At, Finding &Found) {
    const Node &N = Project.program().node(At);
    llvm::SmallVector<Access, 2> Asked = touchesAt(Project.program(), At);
    llvm::copy_if(
        N.Accesses, std::back_inserter(Asked), [](const Access &Each) {
          return Each.Kind == Access::Use || Each.Kind == Access::Release;
        });
    // The side that makes a copy fail comes first.
    std::ranges::stable_partition(
        Asked, [](const Access &Each) { return Each.Side == Space::Device; });
    const Verdict Said = anyConfirmed(Asked, [&](const Access &Each) {
      if (Each.Of == NoOperand || (N.Kind == Op::Skip && Each.Loc != Found.Loc))
        return Verdict::Dismissed;
      if (N.Name.empty())
        Found.Subject = Each.Text.str();
      return Project.arguments().judge(
          At, &Each, MisuseQuestion(Project, At, Each),
          "the pointer gets there through this call", Found);
    });
    if (Said == Verdict::Confirmed && N.transfers())
      Found.Replacement = rightDirection(Project, At);
    if (Said == Verdict::Confirmed && Found.Replacement.empty())
      Found.WhyNoFix = "only the author knows what is meant";
    return Said;
  };
}

const CheckDefinition MemoryMisuseCheck = {
    .Name = "cuda-memory-misuse",
    .Summary = "Memory is used on the wrong side, past its size or after its "
               "release, or is released wrongly.",
    .Level = Severity::Error,
    .Find = findMisuse,
    .MakeJudge = judgeMisuse,
    .AsksForArguments = true};

} // namespace cudatidy
