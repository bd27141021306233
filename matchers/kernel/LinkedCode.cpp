#include "matchers/kernel/LinkedCode.h"
#include "matchers/base/Limits.h"
#include "matchers/base/Walk.h"
#include "matchers/program/Linker.h"

namespace cudatidy::kernel {

LinkedCode::LinkedCode(llvm::ArrayRef<const UnitCode *> Units, bool IsWhole)
    : Units(Units), IsWhole(IsWhole) {
  for (const auto [Index, Unit] : llvm::enumerate(Units)) {
    FirstOfUnit.push_back(Members.size());
    for (const UnitRoutine &Each : Unit->Routines) {
      if (!Each.Key.empty())
        Exports[Each.Key.identity()].push_back(Members.size());
      Holders[Each.Code->Loc].push_back(Index);
      Members.push_back({&Each, static_cast<unsigned>(Index)});
    }
  }
  for (RoutineId Id = 0; Id != Members.size(); ++Id)
    if (!(*this)[Id].IsKernel && !entry(Id).Callees.empty())
      findUses(Id);
}

void LinkedCode::findUses(RoutineId Id) {
  const Routine &Code = (*this)[Id];
  for (InstructionId At = 0; At != Code.Instructions.size(); ++At) {
    const Opcode Does = Code[At].Does;
    const bool IsCall = Does == Opcode::Call;
    const bool IsKept = (Does == Opcode::Store || Does == Opcode::Declare ||
                         Does == Opcode::Return) &&
                        Code[At].Count != 0;
    const InstructionId Name =
        IsCall || IsKept ? Code.operandsOf(Code[At]).front() : At;
    const std::optional<RoutineId> Named = Code[Name].Does == Opcode::Function
                                               ? resolve({Id, Name})
                                               : std::nullopt;
    if (Named && IsKept)
      Members[*Named].IsStored = true;
    else if (Named && IsCall && !(*this)[*Named].IsKernel)
      Members[*Named].Calls.push_back({Id, At});
    else if (Named && !IsCall && (*this)[*Named].IsKernel)
      Mentions[(*this)[*Named].Loc].push_back({Id, At});
  }
}

std::optional<RoutineId> LinkedCode::resolve(RoutineId From,
                                             const RoutineName &Name) const {
  if (Name.Local)
    return FirstOfUnit[unitOf(From)] + *Name.Local;
  const auto Found = Exports.find(Name.Key.identity());
  if (Found == Exports.end())
    return std::nullopt;
  // A database may hold several programs that use one name.
  return *llvm::max_element(Found->second, [&](RoutineId A, RoutineId B) {
    const llvm::StringRef Here = (*this)[From].Loc.File.str();
    return sharedPrefix(Here, (*this)[A].Loc.File.str()) <
           sharedPrefix(Here, (*this)[B].Loc.File.str());
  });
}

std::vector<Route> LinkedCode::routesTo(InstructionRef Mention) const {
  // Each step outwards extends a route by its first caller, and forks it for
  // others.
  std::vector<Route> Routes = {{Mention}};
  for (size_t Length = 1; Length != limits::RouteLength; ++Length)
    for (size_t Index = 0, Count = Routes.size(); Index != Count; ++Index) {
      const Route Inner = Routes[Index];
      if (Inner.size() != Length)
        continue;
      for (const InstructionRef Call : Members[Inner.front().In].Calls) {
        if (llvm::any_of(
                Inner, [&](InstructionRef Step) { return Step.In == Call.In; }))
          continue;
        const bool IsFirst = Routes[Index].size() == Length;
        if (!IsFirst && Routes.size() == limits::RoutesOfLaunch)
          break;
        Route &Longer = IsFirst ? Routes[Index] : Routes.emplace_back(Inner);
        Longer.insert(Longer.begin(), Call);
      }
    }
  return Routes;
}

bool LinkedCode::mayBeAddressed(RoutineId Kernel) const {
  return hasUnseenUsers(Kernel) ||
         llvm::any_of(Units, [&](const UnitCode *Each) {
           return llvm::is_contained(Each->Addressed, (*this)[Kernel].Name);
         });
}

bool LinkedCode::anyBelow(
    RoutineId Start, llvm::function_ref<bool(InstructionRef)> Holds) const {
  return walk<RoutineId>(Start,
                         [&](RoutineId Id, auto &Way) {
                           for (InstructionId At = 0;
                                At != (*this)[Id].Instructions.size(); ++At)
                             if (Holds({Id, At}))
                               return Way.stop();
                           for (const RoutineName &Name : entry(Id).Callees)
                             if (const std::optional<RoutineId> Callee =
                                     resolve(Id, Name))
                               Way.follow(*Callee);
                         })
      .wasStopped();
}

} // namespace cudatidy::kernel
