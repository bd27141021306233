#include "matchers/checks/LostFailure.h"
#include "matchers/ast/Expressions.h"
#include "matchers/ast/Macros.h"
#include "matchers/ast/Rules.h"
#include "matchers/base/Walk.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cudatidy {

/// Whether each failure that the function returns is still the last error.
static bool leavesFailurePending(FailureSolver &Flow, FunctionId Function) {
  const FlowGraph &Graph = Flow.program().graph(Function);
  llvm::SmallVector<StateId, 8> Failures;
  for (NodeRef At = {Function, 0}; At.Id != Graph.Nodes.size(); ++At.Id) {
    const Node &N = Graph.Nodes[At.Id];
    if (N.Kind == Op::Return &&
        (N.Value.Kind == Relation::Unknown || Graph.Slots[N.Value.Of].Escapes))
      return false;
    if (const std::optional<StateId> Failed = Flow.failureOf(At))
      Failures.push_back(*Failed);
  }
  const FailureSolver::Summary Ends = Flow.explore(Failures);
  return !Ends.IsCut && Ends.any(FailureSolver::handsOnFailure) &&
         !Ends.any([](const auto &End) {
           return FailureSolver::handsOnFailure(End) && !End.is(Mark::Pending);
         });
}

/// Whether the call only releases or IsMinor, or calls a function that
/// does no more.
static bool isMinor(const Program &Whole, NodeRef Call) {
  bool HasAny = false;
  const auto Visit = [&](NodeRef At, auto &Way) {
    const Node &N = Whole.node(At);
    const std::optional<FunctionId> Called = Whole.directCalleeAt(At);
    HasAny |= N.is(Trait::Releases | Trait::IsMinor);
    if (N.is(Trait::Operates) &&
        !N.is(Trait::Releases | Trait::IsMinor | Trait::ReadsLastError))
      Way.stop();
    if (Called && Whole.matters(*Called))
      for (const NodeId Id :
           llvm::seq<NodeId>(Whole.graph(*Called).Nodes.size()))
        Way.follow(NodeRef{*Called, Id});
  };
  const auto Inside = walk<NodeRef>(Call, Visit, limits::NearbyNodes);
  return HasAny && !Inside.wasStopped() && !Inside.wasCut();
}

/// A wait fails for a fault in a kernel, and so does each call after that. This
/// is the checked call that comes next on every path, if there is one.
static const Node *checkedCallAfter(FailureSolver &Flow, NodeRef Wait) {
  const Node *Found = nullptr;
  const auto Visit = [&](NodeId Id, auto &Way) {
    const NodeRef At = {Wait.Function, Id};
    const Node &N = Flow.program().node(At);
    if (N.Kind == Op::Api && N.is(Trait::Operates) &&
        Flow.readers().isExamined(At))
      Found = Found ? Found : &N;
    else if (N.Kind == Op::Return)
      Way.stop();
    else
      Way.follow(N.Next);
  };
  const auto Ahead =
      walk<NodeId>(Flow.program().node(Wait).Next, Visit, limits::NearbyNodes);
  return Ahead.wasStopped() || Ahead.wasCut() ? nullptr : Found;
}

/// The first node on the straight way from Source that works on the GPU, or
/// calls a function that matters.
static std::optional<NodeRef> nextOperation(const Program &Whole,
                                            NodeRef Source) {
  std::optional<NodeRef> Found;
  const auto Visit = [&](NodeId Id, auto &Way) {
    const NodeRef At = {Source.Function, Id};
    const std::optional<FunctionId> Called = Whole.directCalleeAt(At);
    if (Whole.node(At).is(Trait::Operates) ||
        (Called && Whole.matters(*Called)))
      Found = At;
    else if (Whole.node(At).Next.size() == 1)
      Way.follow(Whole.node(At).Next);
  };
  walk<NodeId>(Whole.node(Source).Next, Visit, limits::NearbyNodes);
  return Found;
}

/// Whether all that the node does on the GPU, itself or in the function that it
/// calls, has one of the traits, and some of it has Needed.
static bool onlyDoes(const Program &Whole, NodeRef At, Trait Allowed,
                     Trait Needed) {
  const std::optional<FunctionId> Called = Whole.directCalleeAt(At);
  const ArrayRef<Node> Nodes =
      Called ? ArrayRef(Whole.graph(*Called).Nodes) : Whole.node(At);
  return llvm::any_of(Nodes, [&](const Node &N) { return N.is(Needed); }) &&
         llvm::all_of(Nodes, [&](const Node &N) {
           return !N.is(Trait::Operates) || N.is(Allowed);
         });
}

/// Whether the call selects the device that the function has found to be
/// current.
static bool restoresDevice(const Finder &F, const StatusCall &Lost) {
  const VarDecl *Device =
      Lost.Info.is(Trait::ChangesDevice) && Lost.Call->getNumArgs() == 1
          ? variableOf(Lost.Call->getArg(0))
          : nullptr;
  return Device && llvm::any_of(F.statusCalls(), [&](const StatusCall &Each) {
           return Each.Info.is(Trait::TellsDevice) &&
                  addressedBy(Each.Call->getArg(0)) == Device;
         });
}

/// Given no storage, CUB only works out how much it needs.
static bool onlyAsksForSize(const Finder &F, const StatusCall &Lost) {
  return Lost.Info.is(Trait::ResetsLastError) && Lost.Call->getNumArgs() != 0 &&
         Lost.Call->getArg(0)->getType()->isPointerType() &&
         constantOf(Lost.Call->getArg(0), F.U.Context) == 0;
}

Severity levelOfLoss(const Finder &F, const StatusCall &Lost) {
  const FileID File =
      F.U.Sources.getFileID(F.U.Sources.getSpellingLoc(Lost.Call->getEndLoc()));
  const auto OnlyTimes = [&](const TimingRule &Rule) {
    return matchesAny(Rule.Calls, Lost.Info.Name.str()) &&
           !F.U.outlineOf(File).usesOf(Rule.Measures).empty() &&
           F.U.outlineOf(File).usesOf(Rule.Orders).empty();
  };
  return llvm::any_of(timingRules(), OnlyTimes) || restoresDevice(F, Lost) ||
                 onlyAsksForSize(F, Lost)
             ? Severity::Note
             : Severity::Warning;
}

constexpr Trait Waits = Trait::WaitsForDevice | Trait::WaitsForArgument;

Verdict judgeLostStatus(ProjectFlow &Project, NodeRef Call, Finding &Found) {
  const Program &Whole = Project.program();
  FailureSolver &Flow = Project.failures();
  const Node &N = Whole.node(Call);
  const std::optional<FunctionId> Called = Whole.directCalleeAt(Call);
  const bool IsRecorded =
      Called ? Flow.pendingAfter(Call) && leavesFailurePending(Flow, *Called)
             : N.is(Trait::Records);
  const Verdict Lost =
      IsRecorded ? Project.lastError(Deadline::BeforeNextOperation).isLost(Call)
                 : Verdict::Confirmed;
  if (Lost == Verdict::Dismissed)
    return Lost;

  // What a wait reports cannot be cleared, so any later check will do.
  const LastError &Later = Project.lastError(Deadline::Eventually);
  if (const std::optional<NodeRef> Check =
          IsRecorded &&
                  (N.is(Waits) || Later.isLost(Call) == Verdict::Dismissed)
              ? Later.checkOf(Call)
              : std::nullopt) {
    Found.Level = Severity::Note;
    Found.Notes.push_back(
        {Whole.node(*Check).Loc.isValid() ? Whole.node(*Check).Loc : Found.Loc,
         "a later check sees the failure, but only after other work has gone "
         "on without it",
         Note::StepAfter});
  } else if (const Node *Next =
                 N.is(Waits) ? checkedCallAfter(Flow, Call) : nullptr) {
    Found.Level = Severity::Note;
    Found.Notes.push_back(
        {Next->Loc,
         "a fault in a kernel makes this call fail too, and is blamed on it",
         Note::StepAfter});
  } else if (isMinor(Whole, Call) || Flow.isInHandler(Call)) {
    Found.Level = Severity::Note;
  }
  if (const std::optional<NodeRef> Next = N.Kind == Op::Api && !IsRecorded
                                              ? nextOperation(Whole, Call)
                                              : std::nullopt;
      Next && onlyDoes(Whole, *Next, Waits | Trait::ReadsLastError,
                       Trait::ReadsLastError))
    Found.Notes.push_back({Whole.node(*Next).Loc,
                           "this checks only the runtime's last error, "
                           "which this status never becomes"});
  return Lost;
}

std::optional<Note> noteOnFalseCheck(ProjectFlow &Project, NodeRef Launch) {
  const Program &Whole = Project.program();
  const std::optional<NodeRef> Next = nextOperation(Whole, Launch);
  if (!Next)
    return std::nullopt;
  const Node &N = Whole.node(*Next);
  const auto Say = [&](const char *Format) {
    return Note{N.Loc, llvm::formatv(Format, N.Name.str())};
  };
  if (N.is(Waits | Trait::Blocks))
    return Say("'{0}' returns success after a rejected launch");
  if (onlyDoes(Whole, *Next, Waits, Waits))
    return Say(
        "'{0}' only waits, and a wait returns success after a rejected launch");
  if (N.is(Trait::ReadsLastError) && !N.is(Trait::ResetsLastError) &&
      !Project.failures().isLastErrorCheck(*Next))
    return Say("'{0}' reads the error here, but nothing tests its result");
  return std::nullopt;
}

std::optional<Note> noteOnAbsentCheck(const Finder &F, const Stmt *Operation) {
  const Stmt *Statement = F.Source.statementOf(Operation);
  if (!Statement)
    return std::nullopt;
  const auto [File, Offset] = F.U.Sources.getDecomposedLoc(
      F.U.Sources.getExpansionRange(Statement->getEndLoc()).getEnd());
  RawLexer Text(F.U.Sources, F.U.Context.getLangOpts(), File, Offset);
  for (Text.advance(); Text.is(tok::semi);)
    Text.advance();
  const SourceLocation Loc = Text.token().getLocation();
  const auto Checks = [](StringRef Code) { return Code.contains("LastError"); };
  const auto Say = [&] {
    return F.noteAt(Loc,
                    llvm::formatv("'{0}' checks only in another configuration",
                                  Text.spelling()));
  };

  if (Text.is(tok::hash)) {
    const std::optional<Directive> Branch = Text.takeDirective();
    const ArrayRef<const Stmt *> Rest = F.Source.following(Statement);
    const unsigned End = F.U.Sources.getFileOffset(F.U.Sources.getExpansionLoc(
        Rest.empty() ? F.Source.parent(Statement)->getEndLoc()
                     : Rest.front()->getBeginLoc()));
    if (Branch && Branch->opensBranch() &&
        Checks(F.U.Sources.getBufferData(File).slice(Branch->End, End)))
      return F.noteAt(
          Loc, "this configuration leaves out the check under this condition");
    return std::nullopt;
  }
  if (!Text.is(tok::raw_identifier))
    return std::nullopt;
  if (const MacroInfo *Macro =
          F.U.PP
              .getMacroDefinitionAtLoc(
                  F.U.PP.getIdentifierInfo(Text.spelling()), Loc)
              .getMacroInfo()) {
    const auto Own = [&](const Token &Tok) { return Checks(nameOf(Tok)); };
    return llvm::none_of(Macro->tokens(), Own) &&
                   llvm::any_of(
                       otherDefinitions(F.U, Macro->getDefinitionLoc()), Checks)
               ? std::optional(Say())
               : std::nullopt;
  }
  const CallInfo Info = F.U.callNamed(Text.spelling());
  const Stmt *Body =
      Info.Callee && !Info.IsOpaque ? Info.Callee->getBody() : nullptr;
  return Body && Checks(F.U.Where.textOf(Body->getSourceRange())) &&
                 !F.U.mayDo(Info, Trait::ReadsLastError)
             ? std::optional(Say())
             : std::nullopt;
}

} // namespace cudatidy
