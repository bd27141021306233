// The engine's first step: from a syntax tree to plain data.

#include "fixits/Analysis.h"
#include "fixits/UnitData.h"
#include "fixits/choosing/Offers.h"
#include "matchers/base/Archive.h"
#include "matchers/checks/Registry.h"
#include "matchers/kernel/lowering/CodeBuilder.h"
#include "matchers/summary/FlowBuilder.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/DenseSet.h"

using namespace clang;

namespace cudatidy {

/// Counts uses in the main file, which is enough to find a project's habits.
static std::vector<WrapperUsage> countWrappers(Planner &P) {
  std::vector<WrapperUsage> Usage;
  const FileID Main = P.U.Sources.getMainFileID();
  const Outline &Text = P.U.outlineOf(Main);
  const auto Add = [&](StringRef Key, const Wrapper &Own, unsigned Count) {
    if (Count != 0 || (Own.IsTyped && Own.Macro))
      Usage.push_back({Symbol(Key), Symbol(Own.Name), Own.UseGraph, Count});
  };
  for (const Library *Lib : P.U.Libraries.libraries())
    if (P.U.Libraries.codesOf(*Lib))
      for (const Wrapper &Own : P.Own.forStatus(*Lib))
        Add(Lib->Id, Own, countUses(P, Own, *Lib, Main));
  for (const Wrapper &Own : P.Own.forLaunch())
    Add(LaunchKey, Own, Text.usesOf(Own.Name).size());
  return Usage;
}

static void renumberUseGraphs(FixPlan &Planned,
                              const std::vector<unsigned> &Indices) {
  if (!Planned.Check)
    return;
  for (Offer &Own : Planned.Check->Offers)
    Own.UseGraph = Indices[Own.UseGraph];
  if (std::optional<unsigned> &Old = Planned.Check->Imitates)
    Old = Indices[*Old];
}

UnitResult analyseUnit(ASTContext &Context, Preprocessor &PP,
                       const Config &Settings, ArrayRef<SourceLocation> Errors,
                       kernel::BodyReader ReadBody,
                       llvm::function_ref<FileID(FileEntryRef)> FindFile) {
  ParsedUnit U(Context, PP, Settings, Errors);
  U.FindFile = FindFile;
  FlowBuilder Builder(U);
  Planner Fixes(Builder);
  auto Data = std::make_shared<UnitData>();
  Data->Usage = countWrappers(Fixes);
  for (const FunctionDecl *Function : U.Bodies.freeFunctions())
    if (const std::optional<unsigned> Index =
            Function->doesThisDeclarationHaveABody() &&
                    U.Owners.isProject(Function->getLocation())
                ? U.Bodies.indexOf(*Function)
                : std::nullopt)
      if (std::optional<FixPlan> Clear =
              planClearInChecker(Fixes, U.Bodies[*Index]))
        if (const std::optional<unsigned> Graph =
                Builder.calleeFor(*Function).Local)
          Data->Clears.push_back({*Graph, share(std::move(*Clear))});
  std::deque<std::tuple<unsigned, Shared<Candidate>, FixPlan>> Proposals;
  findCandidates(Builder, [&](Candidate Proposed, unsigned Graph,
                              const Match &Found, const Body &Source) {
    FixPlan Planned = Fixes.plan(Proposed.Id, Found, Source);
    Proposals.emplace_back(Graph, share(std::move(Proposed)),
                           std::move(Planned));
  });

  for (size_t Index = 0; Index != U.Bodies.size() && !Data->HasCudaCode;
       ++Index)
    Data->HasCudaCode =
        U.Owners.isProject(U.Bodies[Index].function().getLocation()) &&
        (!U.statusCallsOf(U.Bodies[Index]).empty() ||
         !U.Bodies[Index].all<CUDAKernelCallExpr>().empty() ||
         U.Bodies[Index].runsOnDevice());

  std::vector<unsigned> Indices;
  std::tie(Data->Flow, Indices) = Builder.finish();
  for (WrapperUsage &Used : Data->Usage)
    Used.UseGraph = Indices[Used.UseGraph];
  for (ClearInChecker &Clear : Data->Clears)
    Clear.Graph = Indices[Clear.Graph];
  // Instantiations that were folded have mostly made the same proposals.
  llvm::DenseSet<std::tuple<unsigned, const Candidate *, const FixPlan *>> Seen;
  for (auto &[Graph, Proposed, Planned] : Proposals) {
    renumberUseGraphs(Planned, Indices);
    PlannedCandidate Each = {Indices[Graph], Proposed,
                             share(std::move(Planned))};
    if (Seen.insert({Each.Graph, Proposed.get(), Each.Planned.get()}).second)
      Data->Candidates.push_back(std::move(Each));
  }
  // Last, since it may instantiate templates that the rest must not meet.
  Data->Code = kernel::lowerUnit(U, ReadBody);
  return Data;
}

bool hasCudaCode(const UnitResult &Unit) { return Unit && Unit->HasCudaCode; }

std::string saveUnit(const UnitResult &Unit, StringRef Root) {
  return archive(*Unit, Root);
}

UnitResult loadUnit(StringRef Bytes, StringRef Root) {
  std::optional<UnitData> Data = unarchive<UnitData>(Bytes, Root);
  return Data ? std::make_shared<const UnitData>(std::move(*Data)) : nullptr;
}

} // namespace cudatidy
