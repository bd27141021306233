#include "matchers/kernel/running/HostRun.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/xxhash.h"

namespace cudatidy::kernel {

HostRun::HostRun(const LinkedCode &Code, llvm::ArrayRef<InstructionRef> Way,
                 const Scenario &Values)
    : Interpreter(Code, nullptr, 1, limits::HostRun), Way(Way), Values(Values) {
  for (const auto [In, At] : Way) {
    const Routine &Caller = Code[In];
    llvm::BitVector &Contains =
        Leading.emplace_back(Caller.Instructions.size());
    Contains.set(At);
    for (InstructionId Id = At + 1; Id != Contains.size(); ++Id)
      Contains[Id] =
          llvm::any_of(Caller.operandsOf(Caller[Id]),
                       [&](InstructionId Part) { return Contains.test(Part); });
  }
  Made.Kernel = *Code.resolve(Way.back());
  Made.Distrusted.set(OnFurtherInputs);
}

std::optional<KernelLaunch> HostRun::reachLaunch() {
  const auto OpenArguments = [&](RoutineId Id) {
    std::vector<Lanes> Arguments;
    for (unsigned Index = 0; Index != Code[Id].Parameters; ++Index)
      Arguments.emplace_back(Datum::data(mix(Code[Id].Loc.Offset, Index)));
    return Arguments;
  };
  const RoutineId Root = Way.front().In;
  std::vector<Lanes> Arguments = OpenArguments(Root);
  if (const std::optional<RoutineName> &Name = Code.entry(Root).Constructor;
      Name && Values.Constructs)
    if (const std::optional<RoutineId> Constructor = Code.resolve(Root, *Name);
        Constructor && Code[*Constructor].hasBody()) {
      std::vector<Lanes> Given = OpenArguments(*Constructor);
      Given.front() = Arguments.front();
      runAside(*Constructor, Given);
    }
  Entered = 1;
  follow(Root, Arguments);
  if (!IsLaunched)
    return std::nullopt;
  for (const auto [Index, Each] : llvm::enumerate(Inputs))
    if ((RoundedUp & Made.Grid.dependencies())[OnFirstInput + Index])
      Advice.RoundedUp.emplace_back(Each.Identity, Each.Value);
  if (HasLostAssertion)
    Made.Distrusted |= RoundedUp;
  Made.Objects = std::move(Objects);
  return std::move(Made);
}

Lanes HostRun::runStatic(InstructionId Id) {
  const StaticVariable &Variable = routine().Statics[routine()[Id].Number];
  if (const unsigned Known = Statics.lookup(Variable.Key.identity()))
    return Datum{Datum::Pointer, Known};
  const auto Key = static_cast<int64_t>(llvm::xxh3_64bits(Variable.Key.str()));
  MemoryObject New = {.In = MemoryObject::Common, .Key = Key};
  if (!operandsOf(Id).empty()) {
    // Other code may have changed it, so it is an input that has this value.
    const Datum Initial = run(operandsOf(Id).front()).any();
    if (Initial.Is == Datum::Record)
      New.Cells = Objects[Initial.Object].Cells;
    else if (Initial.Is == Datum::Integer && Variable.Size != 0)
      New.write({0, Variable.Size,
                 Datum{Datum::Data, static_cast<unsigned>(Initial.Bits), Key}});
  }
  return Datum{Datum::Pointer,
               Statics[Variable.Key.identity()] = Objects.add(std::move(New))};
}

Lanes HostRun::runLeaf(InstructionId Id) {
  const Instruction &Leaf = routine()[Id];
  switch (Leaf.Does) {
  case Opcode::Static:
    return runStatic(Id);
  case Opcode::Function: {
    if (Entered == Way.size() && leadsOn(Id)) {
      IsNamed = true;
      NamingDepth = Frames.size();
    }
    if (const std::optional<RoutineId> Named =
            Code.resolve({Frames.back().Id, Id}))
      return Datum{Datum::Function, *Named};
    return Datum::integer(static_cast<int64_t>(llvm::xxh3_64bits(
        Code.entry(Frames.back().Id).Callees[Leaf.Number].Key.str())));
  }
  case Opcode::LostAssertion:
    HasLostAssertion = true;
    return {};
  case Opcode::Vanish:
    isOnRoute() ? dropActive() : halt();
    return {};
  case Opcode::Abort:
    dropActive();
    return {};
  default:
    for (const InstructionId Operand : operandsOf(Id))
      run(Operand);
    return {};
  }
}

Lanes HostRun::runLoad(InstructionId Id, const Lanes &Address) {
  return Address.is(Datum::Pointer)
             ? settle(read(Address, routine()[Id].Type), routine()[Id].Type)
             : Lanes();
}

void HostRun::runStore(InstructionId Id, const Lanes &Address,
                       const Lanes &Value) {
  write(Address, routine()[Id].Number, Value);
}

std::optional<Lanes> HostRun::runAside(RoutineId Callee,
                                       llvm::ArrayRef<Lanes> Arguments) {
  const bool IsOutermost = LastStep == Budget.Steps;
  const llvm::SaveAndRestore Shorter(
      LastStep, std::min<uint64_t>(LastStep, Steps + limits::SideCallSteps));
  Lanes Result = follow(Callee, Arguments);
  if (!IsHalted || IsLaunched || !IsOutermost)
    return Result;
  IsHalted = false;
  setActive(Everyone);
  return std::nullopt;
}

Lanes HostRun::runRoutine(InstructionId Id, RoutineId Callee,
                          llvm::ArrayRef<Lanes> Arguments) {
  if (isOnRoute() && Way[Entered - 1].At == Id) {
    const llvm::SaveAndRestore Deeper(Entered, Entered + 1);
    return follow(Callee, Arguments);
  }
  const unsigned Before = Decisions;
  const std::optional<Lanes> Result = runAside(Callee, Arguments);
  if (!Result)
    return callUnknown(Id, Datum{Datum::Function, Callee}, Arguments);
  // With other inputs it might have filled in what is still empty.
  for (const auto [Operand, Argument] :
       llvm::zip(operandsOf(Id).drop_front(), Arguments))
    if (const Instruction &Passed = routine()[Operand];
        Decisions != Before && ActiveCount != 0 &&
        Passed.Does == Opcode::Escape && Passed.Number != 0 &&
        Argument.is(Datum::Pointer))
      if (const Lanes Held = Objects[Argument.any().Object].read(
              Argument.any().Bits, Passed.Number);
          Held.is(Datum::Unset) || Held.any() == Datum::integer(0))
        forget(Argument.any(), Passed.Number);
  return *Result;
}

void HostRun::runRound(InstructionId Id) {
  // As in `do { ... } while (0)`.
  const bool IsBlock = routine()[Id].Number != 0;
  const llvm::SaveAndRestore Deeper(
      LoopsAside, LoopsAside + !(leadsOn(Id) || IsNamed || IsBlock));
  Interpreter::runRound(Id);
}

void HostRun::steer(Ways &Chosen, const Lanes &Condition,
                    llvm::ArrayRef<InstructionId> Targets) {
  Decisions += Condition.On.any();
  if (const InstructionId Taken =
          Targets[Chosen.Taken[0].none() && Targets.size() == 2];
      routine()[Taken].Does == Opcode::Constant &&
      routine()[Taken].Type.Is == ValueType::Boolean)
    ShortCircuits |= Condition.On;
  for (const auto [Side, Target] : llvm::enumerate(Targets)) {
    if (!leadsOn(Target))
      continue;
    if (Chosen.Taken[Side].none() && Condition.On.none()) {
      // Only a later round could come here.
      if (llvm::count_if(Regions, [](const Region &Each) {
            return Each.Is == Region::Round;
          }) == 0)
        halt();
      return;
    }
    if (Chosen.Taken[Side].none())
      failTest(Condition);
    Chosen.Taken[Side] = Everyone;
    Chosen.Taken[!Side].reset();
    Chosen.Assumed = Uncertainty::None;
  }
}

void HostRun::steerSwitch(InstructionId Id, Lanes &Value) {
  if (!leadsOn(Id) || (Value.is(Datum::Integer) && Value.On.none()))
    return;
  // The labels that stand directly before the statements with the target.
  llvm::SmallVector<int64_t, 4> Labels;
  llvm::SmallVector<int64_t, 8> Cases;
  bool FollowsLabel = false;
  bool IsFound = false;
  for (const InstructionId Part : operandsOf(Id).drop_front()) {
    const Instruction &Label = routine()[Part];
    const bool IsLabel =
        Label.Does == Opcode::Case || Label.Does == Opcode::Default;
    if (Label.Does == Opcode::Case)
      Cases.push_back(Label.Number);
    if (!std::exchange(FollowsLabel, IsLabel) && IsLabel && !IsFound)
      Labels.clear();
    if (Label.Does == Opcode::Case && !IsFound)
      Labels.push_back(Label.Number);
    IsFound |= leadsOn(Part);
  }
  const bool IsKnown = Value.is(Datum::Integer);
  if (!IsFound ||
      (IsKnown &&
       (Labels.empty() ? !llvm::is_contained(Cases, Value.any().Bits)
                       : llvm::is_contained(Labels, Value.any().Bits))))
    return;
  const int64_t Wanted = !Labels.empty() ? Labels.front()
                         : Cases.empty() ? 0
                                         : *llvm::max_element(Cases) + 1;
  LastTest.reset();
  noteComparison(Operator::Equal, Value, Datum::integer(Wanted));
  failTest({{}, Value.On});
  Value = {Datum::integer(Wanted), Value.On};
}

bool HostRun::takesBack(const Lanes &Condition) {
  if (IsHalted || Condition.On.none() ||
      llvm::any_of(Regions,
                   [](const Region &Each) { return Each.Waiting.any(); }))
    return false;
  failTest(Condition);
  return true;
}

} // namespace cudatidy::kernel
