// cuda-library-argument: a pointer that cannot be what the library needs.

#include "matchers/checks/Definition.h"
#include "matchers/checks/Finder.h"
#include "matchers/checks/LibraryArgument/SparseConstants.h"
#include "matchers/checks/ProjectFlow.h"
#include "matchers/resources/Buffers.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cudatidy {

using llvm::formatv;
using enum ResourceFact::Property;

/// One mistake, such as the wrong compute type, often spoils several arguments.
/// So a call has one candidate for each Effect, which is its kind.
static void findBadArguments(Finder &F) {
  for (const auto &[Call, Info] : F.statusCalls()) {
    findMalformedMatrix(F, *Call, Info);
    const Node *N = F.nodeOf(Call);
    for (const Effect Asks :
         {Effect::NeedsScalar, Effect::NeedsWorkspace, Effect::NeedsType,
          Effect::NeedsHostScalar, Effect::NeedsOffsets})
      if (N && llvm::any_of(N->Accesses, [&](const Access &Each) {
            return Each.does(Asks);
          }))
        F.report({.Kind = Asks,
                  .Culprit = Call,
                  .Subject = Info.Name,
                  .Judged = Call});
  }
}

/// Where the number was written, if the value is one.
static const Operand *writtenAs(const Values &Table, ValueId Id) {
  const Value Held = Table[Table.untyped(Id)];
  return Held.Kind == Value::Number && Held.Site ? &Held.operand() : nullptr;
}

static void addWhyNull(const Access &Pointer, const ArgumentsOnPath &Path,
                       std::vector<Note> &Notes) {
  if (const Operand *Null = writtenAs(Path.Table, Path.Of);
      Null && !Pointer.Text.empty())
    Notes.push_back(
        {Null->Loc,
         formatv("'{0}' is set to null here, and not changed before the call",
                 Pointer.Text.str())});
}

static PathFault checkScalar(const Node &Call, const Access &Scalar,
                             const ArgumentsOnPath &Path) {
  if (Path.Table.numberOf(Path.Of) != 0)
    return PathFault::unlessGiven(Path);
  PathFault Found = {PathFault::Faulty,
                     formatv("'{0}' is given a null '{1}', so the call fails "
                             "or crashes; pass the address of a value",
                             Call.Name.str(), Scalar.Parameter.str())};
  addWhyNull(Scalar, Path, Found.Notes);
  return Found;
}

/// The notes that show the size not to be zero, or none.
static std::vector<Note> whyNotEmpty(const Access &Workspace,
                                     const ArgumentsOnPath &Path) {
  const Value Size = Path.Table[Path.With];
  const Operand *Written = writtenAs(Path.Table, Path.With);
  if (!Workspace.IsQueried && Written && Written->Value > 0)
    return {{Written->Loc,
             formatv("'{0}' is {1}", Workspace.Partner.str(), Written->Value)}};
  if (Workspace.IsQueried &&
      (Size.Kind != Value::Fresh || Size.Amount != SizeTag))
    return {};
  for (const ResourceFact &Each : Path.Known.all(Satisfies, Path.With)) {
    const Value Claim = Path.Table[Each.Object];
    if (holds(Claim.How, 0, Claim.Amount) || !Claim.Site)
      continue;
    std::vector<Note> Notes;
    if (Workspace.IsQueried)
      Notes.push_back(
          {Size.node().Loc, Workspace.Partner.empty()
                                ? "the size is stored here"
                                : formatv("the size is stored in '{0}' here",
                                          Workspace.Partner.str())
                                      .str()});
    Notes.push_back(
        {Claim.test().Loc, "this test shows that the size is not zero"});
    return Notes;
  }
  return {};
}

static PathFault checkWorkspace(const Node &Call, const Access &Workspace,
                                const ArgumentsOnPath &Path) {
  if (Path.Table.numberOf(Path.Of) != 0)
    return {Path.Table.hasInput(Path.Of) ? PathFault::UpToCaller
                                         : PathFault::Sound};
  PathFault Found = {PathFault::Faulty,
                     formatv("'{0}' is given a null '{1}' although the "
                             "workspace's size is not zero, so the call fails "
                             "or crashes; allocate the workspace and pass it",
                             Call.Name.str(), Workspace.Parameter.str()),
                     whyNotEmpty(Workspace, Path)};
  // To ask for a size and then neither test it nor allocate is to forget.
  if (const Value Size = Path.Table[Path.With];
      Found.Notes.empty() && Size.Kind == Value::Fresh &&
      Size.Amount == SizeTag && !Workspace.Text.empty() &&
      !Path.Known.has(Satisfies, Path.With)) {
    Found.Message = formatv("'{0}' is given '{1}' as its workspace, which has "
                            "been sized and never allocated, so the call fails "
                            "or crashes unless the size is zero; allocate it",
                            Call.Name.str(), Workspace.Text.str());
    Found.Notes = {{Size.node().Loc, "the size is asked for here"}};
  }
  if (Found.Notes.empty())
    return PathFault::unlessGiven(Path);
  addWhyNull(Workspace, Path, Found.Notes);
  return Found;
}

/// The value that names the pointer's type, in its call or in a descriptor's
/// creation.
static ValueId typeNamedFor(const Access &Pointer,
                            const ArgumentsOnPath &Path) {
  if (!Pointer.IsOfCreator)
    return Path.With;
  if (!Path.Known.has(Escaped, Path.With) &&
      !Path.Known.has(Retyped, Path.With))
    for (const ResourceFact &Each : Path.Known.all(Described, Path.With))
      if (Path.Table[Each.Object].Name == Pointer.Partner)
        return Path.Table[Each.Object].First;
  return NoValue;
}

static PathFault checkType(const Node &Call, const Access &Pointer,
                           const ArgumentsOnPath &Path) {
  const Value Given = Path.Table[Path.Of];
  const Operand *Named = writtenAs(Path.Table, typeNamedFor(Pointer, Path));
  // A null pointer has no elements to misread.
  const bool HasType = Given.Kind == Value::Typed && Given.operand().Element &&
                       Given.operand().Element->Levels == Pointer.Levels &&
                       Path.Table.numberOf(Path.Of) != 0;
  if (!HasType || !Named) {
    const bool MayGetType =
        HasType || (Given.Kind != Value::Typed && Path.Table.hasInput(Path.Of));
    return {MayGetType && (Named || Path.Table.hasInput(Path.With))
                ? PathFault::UpToCaller
                : PathFault::Sound};
  }
  const Operand &Source = Given.operand();
  if (!contradicts(*Source.Element, Named->Name.str()))
    return {};
  return {PathFault::Faulty,
          formatv("'{0}' is given a pointer to '{1}' as '{2}', but '{3}' is "
                  "{4}, so it misreads the memory; make the two agree",
                  Call.Name.str(), Source.Name.str(), Pointer.Parameter.str(),
                  Pointer.Partner.str(), Named->Name.str()),
          {{Source.Loc, formatv("this points to '{0}'", Source.Name.str())},
           {Named->Loc, formatv("{0} is chosen here", Named->Name.str())}}};
}

static PathFault checkHostScalar(const Node &Call, const Access &Scalar,
                                 const ArgumentsOnPath &Path) {
  const Allocation Given = allocationOf(Path.Table, Path.Of);
  if ((Given.In != Space::Device && !Path.Table.hasInput(Given.Base)) ||
      Path.Known.has(Escaped, Path.With) || Path.Known.has(Retyped, Path.With))
    return {};
  const ValueId Creation = Path.Known.objectOf(Live, Path.With);
  if (Given.In != Space::Device || Creation == NoValue)
    return PathFault::unlessGiven(Path);
  PathFault Found = {
      PathFault::Faulty,
      formatv("'{0}' is given device memory as '{1}' while the handle is in "
              "host pointer mode, so it crashes; pass the address of a host "
              "variable, or set the pointer mode",
              Call.Name.str(), Scalar.Parameter.str()),
      Given.notes()};
  Found.Notes.push_back({Path.Table[Creation].node().Loc,
                         "the handle is created here, in host pointer mode"});
  return Found;
}

static PathFault checkOffsets(const Node &Call, const Access &Offsets,
                              const ArgumentsOnPath &Path) {
  const Allocation Given = allocationOf(Path.Table, Path.Of);
  if (!exceeds(Path.Table, Path.With, Given.Size))
    return {Given.isUpToCaller(Path.Table) ? PathFault::UpToCaller
                                           : PathFault::Sound};
  return {PathFault::Faulty,
          formatv("'{0}' is given too small a '{1}', so the library reads past "
                  "its end; allocate {2} + 1 offsets",
                  Call.Name.str(), Offsets.Parameter.str(),
                  Offsets.Partner.str()),
          Given.notes()};
}

static Judge judgeBadArguments(ProjectFlow &Project) {
  return [&Project](FindingKind Kind, NodeRef At, Finding &Found) {
    const Node &Call = Project.program().node(At);
    const auto Asks = Kind.as<Effect>();
    const auto Check = Asks == Effect::NeedsScalar       ? checkScalar
                       : Asks == Effect::NeedsWorkspace  ? checkWorkspace
                       : Asks == Effect::NeedsHostScalar ? checkHostScalar
                       : Asks == Effect::NeedsOffsets    ? checkOffsets
                                                         : checkType;
    return anyConfirmed(Call.Accesses, [&](const Access &Each) {
      if (!Each.does(Asks))
        return Verdict::Dismissed;
      return Project.arguments().judge(
          At, &Each,
          [&](const ArgumentsOnPath &Path) { return Check(Call, Each, Path); },
          "the argument gets there through this call", Found);
    });
  };
}

const CheckDefinition LibraryArgumentCheck = {
    .Name = "cuda-library-argument",
    .Summary = "An argument of a library call is certain to be wrong.",
    .Level = Severity::Error,
    .Find = findBadArguments,
    .MakeJudge = judgeBadArguments,
    .AsksForArguments = true};

} // namespace cudatidy
