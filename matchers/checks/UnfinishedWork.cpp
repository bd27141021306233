// cuda-unfinished-work: the host gets to memory that the device may still be
// working on.

#include "matchers/checks/Definition.h"
#include "matchers/checks/Finder.h"
#include "matchers/checks/ProjectFlow.h"
#include "matchers/resources/Races.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cudatidy {

using llvm::formatv;

static void findEarlyAccesses(Finder &F) {
  for (const auto &[E, N] : F.accessNodes())
    if (N->mayTouch() || N->transfers())
      F.report({.Culprit = E, .Judged = E});
}

static std::string describeRace(const Node &Work, const Node &At,
                                const Race &Met) {
  const std::string Who =
      At.Name.empty() ? "the host" : formatv("'{0}'", At.Name.str()).str();
  if (Met.Early.Kind == Access::Use)
    return formatv("{0} copies '{1}' while '{2}' may still be writing it on a "
                   "stream that the copy does not wait for, so it may get old "
                   "values; wait for that stream first",
                   Who, Met.Early.Text.str(), Work.Name.str());
  return formatv("{0} {1} '{2}' while '{3}' may still be {4} it, so {5}; wait "
                 "for that work first",
                 Who, Met.Early.IsWrite ? "writes" : "reads",
                 Met.Early.Text.str(), Work.Name.str(),
                 Met.Work->IsWrite ? "writing" : "reading",
                 !Met.Early.IsWrite  ? "it may get old values"
                 : Met.Work->IsWrite ? "either write may win"
                                     : "the device may get the new values");
}

static StringRef whyNoWait(ProjectFlow &Project, const Stretch &Way) {
  if (Way.Starts.size() != 1)
    return "the work is started in another function";
  const llvm::BitVector &Captured =
      Project.resources().footprints().MayBeCaptured;
  if (llvm::any_of(Project.program().callers(Way.start().Function),
                   [&](NodeRef Call) { return Captured.test(Call.Function); }))
    return "this may run during a stream capture, which a wait would "
           "invalidate";
  return Project.callbackCode().contains(Way.start())
             ? "this runs in a host callback, where nothing may wait"
             : "";
}

static Judge judgeEarlyAccesses(ProjectFlow &Project) {
  return [&Project, All = findRaces(Project.resources(), Project.failures(),
                                    Project.arguments())](
             FindingKind, NodeRef At, Finding &Found) {
    const Program &Whole = Project.program();
    const auto Entry =
        All.find({At, Whole.node(At).Kind == Op::Api ? 0 : Found.Loc.Offset});
    if (Entry == All.end())
      return Verdict::Dismissed;
    const Race &Met = Entry->second;
    const Node &Work = Whole.node(Met.Way.Starts.front());
    Found.Subject = Met.Early.Text.str();
    Found.Message = describeRace(Work, Whole.node(At), Met);
    Found.Notes =
        Met.Way.notesOnCalls(Whole, "this call returns without waiting for it");
    Found.Notes.insert(Found.Notes.begin(),
                       {Work.Loc, "the work is started here"});
    markAll(Found.Notes, Note::StepBefore);
    Found.WhyNoFix = whyNoWait(Project, Met.Way);
    return Verdict::Confirmed;
  };
}

const CheckDefinition UnfinishedWorkCheck = {
    .Name = "cuda-unfinished-work",
    .Summary = "The host touches or copies memory before the work on it has "
               "been waited for.",
    .Level = Severity::Error,
    .Find = findEarlyAccesses,
    .MakeJudge = judgeEarlyAccesses};

} // namespace cudatidy
