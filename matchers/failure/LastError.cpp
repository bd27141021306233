#include "matchers/failure/LastError.h"
#include "matchers/base/Walk.h"
#include "llvm/Support/FormatVariadic.h"

namespace cudatidy {

enum class LastError::Loss : uint8_t {
  Cleared,
  Ignored,
  Consumed,
  Overtaken,
  UnknownCallee,
  ThreadEnds,
  ProgramEnds,
  Returns,
  UnknownCaller
};

LastError::LastError(FailureSolver &Flow, Deadline Due)
    : Flow(Flow), Due(Due),
      Losses(
          Flow, [&](StateId Id) { return lossAt(Id).has_value(); },
          [&](StateId Id) {
            return !isUnseen(Flow.state(Id)) || Flow.isAtLastErrorCheck(Id);
          }),
      Checks(
          Flow,
          [&](StateId Id) {
            return Flow.state(Id).is(Mark::Pending) &&
                   (Flow.isAtLastErrorCheck(Id) ||
                    Flow.program().graph(Flow.state(Id).At.Function).IsDamaged);
          },
          [&](StateId Id) {
            // What a handler does after a throw is not the call's next
            // operation.
            return Due == Deadline::BeforeNextOperation
                       ? !isUnseen(Flow.state(Id))
                       : !Flow.state(Id).is(Mark::Pending);
          }) {}

/// Whether the error is stored, and a path on which nothing else fails returns
/// without reading it.
bool LastError::isSometimesIgnored(NodeRef Read) const {

  const FlowGraph &Graph = Flow.program().graph(Read.Function);
  const Node &Call = Graph.Nodes[Read.Id];
  const Node *Store = Graph.storeAfter(Call);
  if (!Call.is(Trait::ResetsLastError) || !Store ||
      Graph.Slots[Store->Target].Escapes)
    return false;
  const auto [Known, IsNew] = Ignored.try_emplace(Read);
  if (!IsNew)
    return Known->second;
  const auto Visit = [&](NodeId Id, auto &Way) {
    const Node &N = Graph.Nodes[Id];
    if ((N.reads(Store->Target) && N.Kind != Op::Drop) ||
        Flow.isInHandler({Read.Function, Id}))
      return;
    if (N.Kind == Op::Return)
      Way.stop();
    Way.follow(N.Next);
  };
  return Known->second = walk<NodeId>(Store->Next, Visit).wasStopped();
}

std::optional<LastError::Loss> LastError::lossAt(StateId Id) const {
  const RunPoint Now = Flow.state(Id);
  if (!isUnseen(Now))
    return std::nullopt;
  if (Flow.isAtLastErrorCheck(Id))
    return isSometimesIgnored(Now.At) ? std::optional(Loss::Ignored)
                                      : std::nullopt;
  const Program &Whole = Flow.program();
  const FlowGraph &Graph = Whole.graph(Now.At.Function);
  const Node &N = Flow.node(Id);
  if (N.is(Trait::ResetsLastError))
    return N.is(Trait::ReadsLastError) ? Loss::Cleared : Loss::Consumed;
  if (Due != Deadline::Eventually && N.is(Trait::Operates) &&
      !N.is(Trait::ReadsLastError))
    return Loss::Overtaken;
  if (N.Kind == Op::Join && endsWorker(Now))
    return Loss::ThreadEnds;
  if (N.Kind == Op::Call && !Whole.isWhole() && N.How != Dispatch::Pointer &&
      !Whole.directCalleeAt(Now.At))
    return Loss::UnknownCallee;
  if (N.Kind == Op::Stop) {
    // A program that ends in failure does not hide the error.
    const std::optional<Fact> Status =
        evaluate(Flow.factsOf(Id), N.Value, Graph);
    if (!Status || (Status->Holds != Fact::Forgotten &&
                    Status->decide(Relation::NotEqual, 0) != true))
      return Loss::ProgramEnds;
  }
  if (N.Kind != Op::Return || Now.IsEntered)
    return std::nullopt;
  if (Graph.IsMain)
    return Loss::ProgramEnds;
  if (Due == Deadline::AtOnce)
    return Loss::Returns;
  return Whole.hasUnseenCallers(Now.At.Function)
             ? std::optional(Loss::UnknownCaller)
             : std::nullopt;
}

Verdict LastError::isLost(NodeRef Source) const {
  const std::optional<StateId> Start = Flow.pendingAfter(Source);
  return Checks.mayReach(Start) ? Losses.verdictFor(Start) : Verdict::Confirmed;
}

Note LastError::describe(StateId Id, Loss How) const {
  const Node &N = Flow.node(Id);
  const FunctionId Function = Flow.state(Id).At.Function;
  const llvm::StringRef Holder = Flow.program().graph(Function).Name.str();
  const auto Say = [&](const char *Format, llvm::StringRef Name) {
    return Note{N.Loc, llvm::formatv(false, Format, Name)};
  };
  switch (How) {
  case Loss::Cleared:
    return Say("'{0}' resets the error here, and nothing looks at its result",
               N.Name.str());
  case Loss::Ignored:
    return Say(
        "'{0}' resets the error here, and some path never looks at its result",
        N.Name.str());
  case Loss::Consumed:
    return Say(
        "'{0}' consumes the pending error here and reports a different one",
        N.Name.str());
  case Loss::Overtaken:
    return Say("'{0}' comes before any check", N.Name.str());
  case Loss::UnknownCallee:
    return Say(
        "'{0}' is defined in a file outside this run, and may reset the error",
        N.Name.str());
  case Loss::ThreadEnds:
    return Say(
        "this OpenMP region ends first, and each thread has its own last error",
        "");
  case Loss::ProgramEnds:
    return Say("the program ends here with the error unread", "");
  case Loss::Returns:
    return Say("'{0}' returns here with the error unread", Holder);
  case Loss::UnknownCaller:
    return Say(Flow.program().callers(Function).empty()
                   ? "'{0}' returns here with the error unread, and has no "
                     "known caller to check it"
                   : "'{0}' returns here with the error unread, and not all of "
                     "its callers are known",
               Holder);
  }
  llvm_unreachable("unknown loss");
}

std::vector<Note> LastError::tellLoss(NodeRef Source) const {
  std::vector<Note> Notes;
  const std::optional<Search::Path> Path = Losses.from(Flow.failureOf(Source));
  const std::optional<Loss> How = Path ? lossAt(Path->Goal) : std::nullopt;
  if (!Path || !How)
    return Notes;
  const Program &Whole = Flow.program();
  if (Path->Branch && Flow.state(Path->Goal).At.Function == Source.Function &&
      Whole.node(*Path->Branch).Loc.Line < Flow.node(Path->Goal).Loc.Line &&
      !Flow.node(Path->Goal).is(Detail::EndOfBody))
    Notes.push_back({Whole.node(*Path->Branch).Loc,
                     "the path that loses the error branches here"});
  if (Path->Caller)
    Notes.push_back(
        {Whole.node(*Path->Caller).Loc,
         llvm::formatv(
             "'{0}' returns to this call in '{1}' with the error still unread",
             Whole.graph(Source.Function).Name.str(),
             Whole.graph(Path->Caller->Function).Name.str())});
  if (Path->Call)
    Notes.push_back(
        {Whole.node(*Path->Call).Loc,
         llvm::formatv("'{0}' is called with the error still unread",
                       Whole.node(*Path->Call).Name.str())});
  Note End = describe(Path->Goal, *How);
  if (!End.Loc.isValid()) {
    const FlowGraph &Graph =
        Whole.graph(Path->Caller ? Path->Caller->Function : Source.Function);
    End = {Graph.Loc,
           llvm::formatv("'{0}' is reached through a pointer or a virtual "
                         "call, and no caller is known to check",
                         Graph.Name.str())};
  }
  Notes.push_back(std::move(End));
  markAll(Notes, Note::StepAfter);
  return Notes;
}

} // namespace cudatidy
