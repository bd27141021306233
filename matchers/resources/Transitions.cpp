// What each kind of node does to the state of the resources.

#include "matchers/resources/Binding.h"
#include "matchers/resources/ResourceSolver.h"

namespace cudatidy {

using enum ResourceFact::Property;

void ResourceSolver::runEffect(const Node &N, unsigned Index, Memory &Here) {
  const Access &Each = N.Accesses[Index];
  const ValueId Given = Here.evaluate(Each.Of, Index);
  const auto Made = [&](unsigned By) { return Here.fresh(int64_t(By) << 32); };
  switch (Each.Does) {
  case Effect::Creates:
    Here.add({.Is = Live,
              .Subject = Made(Index),
              .Object = Table.at(N, Here.device())});
    return Here.store(Given, Made(Index), /*IsHandle=*/true);
  case Effect::Describes:
    for (const auto [By, Other] : llvm::enumerate(N.Accesses))
      if (Other.does(Effect::Creates))
        Here.add({.Is = Described,
                  .Subject = Made(By),
                  .Object = Table.make({.Kind = Value::Field,
                                        .First = Given,
                                        .Name = Each.Parameter})});
    return;
  case Effect::Destroys:
    return Here.destroy(Given, Table.at(N));
  case Effect::Retypes:
    return Here.add({.Is = Retyped, .Subject = Table.untyped(Given)});
  case Effect::Writes:
    return Here.invalidate(Given, Each.IsHandle);
  case Effect::SizesWorkspace:
    return Here.store(Given, Here.fresh(SizeTag, Table.number(Index)),
                      /*IsHandle=*/false);
  case Effect::SelectsDevice:
    return Here.setDevice(Table.at(N, Given));
  case Effect::Keeps:
    return Here.escape(Given);
  case Effect::Captures:
    return Here.add({.Is = Capturing,
                     .Subject = Table.bare(Given),
                     .Object = Table.at(N, Here.evaluate(Each.With, Index))});
  case Effect::Marks:
    if (Given == NoValue)
      return;
    Here.remove(Capturing, Table.bare(Given));
    if (const ValueId Stream = Table.bare(Here.evaluate(Each.With, Index));
        Stream != NoValue && Here.has(Capturing, Stream))
      Here.add({.Is = Capturing,
                .Subject = Table.bare(Given),
                .Object = Here.objectOf(Capturing, Stream)});
    return;
  case Effect::Uses:
  case Effect::WaitsFor:
  case Effect::NeedsNoCapture:
  case Effect::NeedsScalar:
  case Effect::NeedsWorkspace:
  case Effect::NeedsType:
  case Effect::NeedsHostScalar:
  case Effect::NeedsDeviceMemory:
  case Effect::NeedsOffsets:
  case Effect::GivesVerdict:
    return;
  }
}

/// Nothing if no run passes the node.
std::optional<Doubt> ResourceSolver::runAccesses(State &Now, Memory &Here) {
  const FlowGraph &Graph = Whole.graph(Now.At.Function);
  const Node &N = Whole.node(Now.At);
  Doubt Doubted = Doubt::None;
  for (const auto [Index, Each] : llvm::enumerate(N.Accesses)) {
    switch (Each.Kind) {
    case Access::Store: {
      const ValueId Content = Here.evaluate(Each.With, Index);
      Here.store(Here.evaluate(Each.Of, Index), Content, Each.IsHandle);
      break;
    }
    case Access::Test: {
      const ValueId Condition = Here.evaluate(Each.Of, Index);
      const OperandId Subject = Graph.subjectOf(Each.Of);
      if (!Here.assume(Condition, &Each, Graph.Operands[Subject].IsHandle,
                       Subject))
        return std::nullopt;
      if (const ValueId Status = Condition == NoValue
                                     ? NoValue
                                     : simplified(Table, Condition).First;
          Table[Status].Kind == Value::Status &&
          Here.decide(Status, Relation::Equal,
                      Table[Table[Status].Second].Amount) == false)
        Now.Marks.add(ResourceMark::Failed);
      if (Each.Way == Access::ByType)
        Doubted = Doubt::Unlikely;
      break;
    }
    case Access::Clobber:
      Here.clobber(Each.IsHandle);
      break;
    case Access::LoseDevice:
      Here.setDevice(NoValue);
      break;
    case Access::Receive: {
      ValueId Returned = Here.objectOf(Result);
      Here.remove(Result);
      if (const std::optional<int64_t> Success = Graph.Slots[N.Target].Success;
          Success && Returned == NoValue)
        Returned = Here.fresh(int64_t(Index) << 32, NoValue, Success);
      Here.store(Here.evaluate(Each.Of, Index), Returned, Each.IsHandle);
      break;
    }
    case Access::Return:
      if (const ValueId Returned = Here.evaluate(Each.Of, Index))
        Here.add({.Is = Result, .Object = Returned});
      break;
    case Access::Library:
      runEffect(N, Index, Here);
      break;
    case Access::Release:
      // What the host releases by itself is not CUDA's business.
      if (N.Kind == Op::Api)
        Here.destroy(Here.evaluate(Each.Of, Index), Table.at(N));
      break;
    case Access::Use:
      Here.evaluate(Each.Of, Index);
      break;
    case Access::Pass:
    case Access::Touch:
    case Access::Enqueue:
    case Access::Wait:
      break;
    }
  }
  return Doubted;
}

void ResourceSolver::runCall(State &Now, Successors &Out) {
  const Node &N = Whole.node(Now.At);
  const std::optional<FunctionId> Called = Whole.directCalleeAt(Now.At);
  const bool FollowsValues = Called && Whole.graph(*Called).followsValues();
  const auto Resume = [&](State &After, const Ending &End, const Summary &All) {
    Memory Here = memoryAt(After.At, After.Known);
    Binding Bound(Table, Here, N);
    if (!FollowsValues)
      Bound.letArgumentsEscape();
    // What the callee destroys on some paths is its business on the others too.
    for (const Exit &Other : All.Exits)
      for (const ResourceFact &Each : Other.End->Known)
        if (Each.Is == Destroyed && Table.hasInput(Each.Subject))
          Here.escape(Bound.translate(Each.Subject));
    if (!Bound.absorb(End.Known))
      return false;
    After.Marks.add(End.Marks);
    runAccesses(After, Here);
    Here.remove(Result);
    return true;
  };
  // What is given a status, and follows no values, is there to check it.
  const bool OnlyChecks =
      !FollowsValues && Whole.graph(Now.At.Function).passesStatus(N);
  const bool IsExplored =
      Called && !OnlyChecks && Does.IsWorthExploring.test(*Called);
  if (IsExplored && Out.call(Now, entryOf(*Called), Resume))
    return;

  Memory Here = memoryAt(Now.At, Now.Known);
  Binding(Table, Here, N).letArgumentsEscape();
  if (!OnlyChecks && (!Called || Does.WritesMemory.test(*Called)))
    Here.clobber(/*IncludesHandles=*/true);
  if (!OnlyChecks && (!Called || Does.ChangesDevice.test(*Called)))
    Here.setDevice(NoValue);
  if (const std::optional<FunctionId> Candidates = Whole.calleeAt(Now.At);
      Candidates && Does.EndsCapture.test(*Candidates))
    Here.endCaptures();
  runAccesses(Now, Here);
  Out.advance(Now, IsExplored ? Doubt::Guessed : Doubt::None);
}

void ResourceSolver::transfer(State &Now, Successors &Out) {
  Memory Here = memoryAt(Now.At, Now.Known);
  if (Now.IsUnwinding) {
    Now.Marks.add(ResourceMark::Failed);
    return Out.unwind(Now, leaveFrame(Now.Known), nullptr);
  }
  Collected = Now.Known;
  Here.forgetLastRun();
  const Node &N = Whole.node(Now.At);
  if (N.Kind == Op::Call)
    return runCall(Now, Out);

  if (N.is(Trait::EndsCapture))
    Here.endCaptures();
  if (!Whole.graph(Now.At.Function).followsValues() &&
      (N.Kind == Op::Effect || (N.Kind == Op::Api && N.is(Trait::Operates))))
    Here.clobber(/*IncludesHandles=*/N.Kind == Op::Effect);
  if (N.is(Trait::ChangesDevice) &&
      (N.Kind == Op::Api || !Whole.graph(Now.At.Function).followsValues()))
    Here.setDevice(NoValue);
  std::optional<Doubt> Doubted = runAccesses(Now, Here);
  if (!Doubted)
    return;
  if (Now.Known.size() > limits::ResourceFacts) {
    Here.clobber(/*IncludesHandles=*/false);
    Doubted = std::max(*Doubted, Doubt::Guessed);
  }
  if (N.Kind == Op::Return)
    Out.end({Op::Return, Now.Marks, leaveFrame(Now.Known)}, *Doubted);
  else if (N.Kind == Op::Throw)
    Out.raise(Now, *Doubted);
  else
    Out.advance(Now, *Doubted);
}

} // namespace cudatidy
