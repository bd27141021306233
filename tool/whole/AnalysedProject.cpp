#include "tool/whole/AnalysedProject.h"
#include "tool/cache/Cache.h"
#include "tool/config/Diagnose.h"
#include "tool/support/Escape.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

using namespace llvm;

namespace cudatidy {

/// ForClears takes the place of Frozen for an edit that only clears.
static void withholdIfFrozen(Diagnostic &Item, const FrozenFiles &Frozen,
                             const FrozenFiles &ForClears) {
  SmallVector<std::pair<Symbol, const FrozenFiles *>> Files = {
      {Item.Loc.File, &Frozen}, {Item.Remedy->NewHeader, &Frozen}};
  for (const Edit &Change : Item.Remedy->Edits)
    Files.emplace_back(Change.File, Change.OnlyClears ? &ForClears : &Frozen);
  for (const auto &[File, Among] : Files)
    if (const auto Reason = Among->find(File); Reason != Among->end())
      return withholdFix(Item, Reason->second);
}

void withholdIfFrozen(Diagnostic &Item, const FrozenFiles &Frozen) {
  withholdIfFrozen(Item, Frozen, Frozen);
}

/// No fix may come from an incomplete unit or go into one.
static FrozenFiles freezeIncomplete(const AnalysedProject &Known) {
  FrozenFiles Frozen;
  for (const AnalysedUnit &Unit : Known.Units) {
    if (!Unit.Analysis.Cause || Unit.isForBranches())
      continue;
    const std::string Reason =
        (relativeTo(Known.Root, Unit.source().File) + " was not fully analysed")
            .str();
    Frozen.try_emplace(Symbol(Unit.source().File), Reason);
    for (const FileRead &Read : Unit.Analysis.Files)
      Frozen.try_emplace(Read.Path, Reason);
    // After a crash or a time-out, any header may be one that it reads.
    if (!Unit.Analysis.Result && Unit.source().Problem.empty())
      for (const AnalysedUnit &Other : Known.Units)
        for (const FileRead &Read : Other.Analysis.Files)
          if (Read.Path.str() != Other.source().File)
            Frozen.try_emplace(Read.Path, Reason + ", and may include this");
  }
  return Frozen;
}

static bool reportsOn(const AnalysedUnit &Unit, const Location &Loc) {
  const std::vector<std::string> &Named = Unit.source().OnlyFor;
  return Unit.IsReported &&
         (Named.empty() || is_contained(Named, Loc.File.str())) &&
         (!Unit.isForBranches() ||
          any_of(Unit.source().Branches, [&](const Location &Stretch) {
            return Stretch.File == Loc.File &&
                   Loc.Offset - Stretch.Offset < Stretch.Length;
          }));
}

void AnalysedProject::borrowSummaries() {
  std::vector<std::string> Files;
  Files.reserve(Units.size());
  for (const AnalysedUnit &Unit : Units)
    Files.push_back(Unit.source().File);
  Borrowed = loadOtherUnits(CacheFolder, Files);
}

Expected<std::vector<IdentifiedDiagnostic>>
AnalysedProject::findings(SettingsFinder &Finder, SourceTexts &Texts,
                          const std::set<FindingPlace> *Fixing) const {
  std::vector<const AnalysedUnit *> Parsed;
  std::vector<UnitResult> Results;
  for (const AnalysedUnit &Unit : Units)
    if (Unit.Analysis.Result) {
      Parsed.push_back(&Unit);
      Results.push_back(Unit.Analysis.Result);
    }

  // Units that are not reported take part as equals, so that a fix in a header
  // suits their use of it too.
  DiagnoseOptions Options;
  Options.Others = Borrowed.Results;
  Options.Fixing = Fixing;
  Options.OffersSingleFixes = OffersSingleFixes;
  const auto ReadHeader = [&](Symbol File) {
    HeadersRead.insert(File);
    return Texts.text(File);
  };
  Options.ReadHeader = ReadHeader;
  const FrozenFiles Frozen = freezeIncomplete(*this);
  // A clear cannot break the incomplete sources that include its header.
  FrozenFiles ForClears = Frozen;
  std::erase_if(ForClears, [&](const auto &Entry) {
    return !binary_search(AllSources, Entry.first.str());
  });
  const auto IsThawed = [&](Symbol File) {
    return !ForClears.contains(File) && !Refused.contains(File);
  };
  Options.MayEdit = IsThawed;
  Undecided.clear();
  Options.Undecided = &Undecided;
  Kernels.clear();
  Options.Kernels = &Kernels;
  const Cache Store(CacheFolder, Root);
  const std::string MemoKey = "kernels of " + Root;
  const std::string OldMemo =
      KernelMemo.empty() ? Store.read(MemoKey).value_or("") : KernelMemo;
  Options.KernelMemo = &(KernelMemo = OldMemo);
  Options.Threads = Threads;
  Options.WholeProject = Borrowed.WholeProject && Parsed.size() == Units.size();
  std::vector<Diagnostic> Found;
  if (Error Failure = diagnoseProject(Results, Options, Finder, AllSources,
                                      readsUsersCheckHeader())
                          .moveInto(Found))
    return Failure;
  if (KernelMemo != OldMemo)
    Store.write(MemoKey, KernelMemo);
  const auto IsUnreported = [&](const Location &Loc,
                                ArrayRef<unsigned> Holders) {
    return none_of(Holders, [&](unsigned Index) {
      return reportsOn(*Parsed[Index], Loc);
    });
  };
  erase_if(Found, [&](const Diagnostic &Item) {
    return IsUnreported(Item.Loc, Item.Units);
  });
  std::erase_if(Kernels, [&](const auto &Entry) {
    return IsUnreported(Entry.first, Entry.second.Units) ||
           Finder.isKnownExcluded(Entry.first.File.str());
  });

  for (Diagnostic &Item : Found) {
    if (Item.Remedy)
      withholdIfFrozen(Item, Frozen, ForClears);
    if (Item.Remedy && all_of(Item.Units, [&](unsigned Index) {
          return Parsed[Index]->Analysis.Cause.has_value();
        }))
      withholdFix(Item, "the file has errors when this branch is on");
  }
  // A finding is the same to a baseline at any level.
  std::vector<IdentifiedDiagnostic> Wanted;
  BelowLevel.clear();
  for (IdentifiedDiagnostic &Item : identify(std::move(Found), Texts, Root))
    (Item.IsBelowLevel ? BelowLevel : Wanted).push_back(std::move(Item));
  return Wanted;
}

bool AnalysedProject::readsUsersCheckHeader() const {
  std::set<Symbol> Files;
  for (const AnalysedUnit &Unit : Units)
    for (const FileRead &Read : Unit.Analysis.Files)
      Files.insert(Read.Path);
  return any_of(Files,
                [](Symbol File) { return isUsersCheckHeader(File.str()); });
}

std::vector<Symbol> AnalysedProject::reportedSources() const {
  std::set<Symbol> Sources;
  for (const AnalysedUnit &Unit : Units)
    if (Unit.IsReported)
      Sources.emplace(Unit.source().File);
  return {Sources.begin(), Sources.end()};
}

static std::string describeCause(const AnalysedUnit &Unit, StringRef Root) {
  const IncompleteCause &Cause = *Unit.Analysis.Cause;
  std::string Text = Cause.Message;
  if (Cause.Loc.isValid())
    Text = formatv("{0}:{1}:{2}: {3}", relativeTo(Root, Cause.Loc.File.str()),
                   Cause.Loc.Line, Cause.Loc.Column, Text);
  if (Cause.Errors > 1)
    Text += formatv(" (the first of {0} errors)", Cause.Errors);
  return Text;
}

std::vector<IncompleteFile> AnalysedProject::incompleteFiles() const {
  std::vector<IncompleteFile> Files;
  // A file that the build compiles in several ways is named once.
  std::set<Symbol> Seen;
  for (const AnalysedUnit &Unit : Units)
    if (const Symbol File(Unit.source().File);
        Unit.IsReported && Unit.Analysis.Cause && !Unit.isForBranches() &&
        Seen.insert(File).second)
      Files.push_back(
          {File, describeCause(Unit, Root), Unit.Analysis.Cause->Message});
  return Files;
}

} // namespace cudatidy
