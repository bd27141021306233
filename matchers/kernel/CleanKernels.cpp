#include "matchers/kernel/CleanKernels.h"
#include "matchers/base/Archive.h"
#include "matchers/base/Walk.h"

namespace cudatidy::kernel {

CleanKernels::CleanKernels(const LinkedCode &Code, llvm::StringRef Saved)
    : Code(Code) {
  for (Entry &Each :
       unarchive<std::vector<Entry>>(Saved, "").value_or(std::vector<Entry>()))
    Entries.emplace(Each.Key, std::move(Each));
}

std::string CleanKernels::save() {
  // Some room for other branches, and for runs on a part of the project.
  const bool IsFull = Entries.size() > 4 * Code.mentions().size();
  std::vector<Entry> Kept;
  for (const auto &[Key, Each] : Entries)
    if (!IsFull || Used.contains(Key))
      Kept.push_back(Each);
  return archive(Kept, "");
}

int64_t CleanKernels::keyOf(const KernelVerdict &Planned) const {
  int64_t Key = 0;
  for (const Route &Way : Planned.Routes) {
    const RoutineId Kernel = *Code.resolve(Way.back());
    for (const InstructionRef Step : Way)
      Key = mix(mix(Key, Code[Step.In].Digest),
                mix(Step.At, Code.isStored(Step.In)));
    Key = mix(mix(Key, Code[Kernel].Digest), Code.mayBeAddressed(Kernel));
    const CheckSet Checks = checksOf(Code, Way);
    for (const Check Id : EveryCheck)
      Key = mix(Key, Checks.contains(Id));
  }
  return Key;
}

int64_t CleanKernels::digest(
    const KernelVerdict &Planned,
    llvm::function_ref<bool(unsigned, RoutineId)> Follows) const {
  llvm::SmallVector<RoutineId, 16> Starts;
  for (const Route &Way : Planned.Routes)
    for (const InstructionRef Step : Way)
      Starts.push_back(Step.In);
  int64_t Digest = 0;
  unsigned Names = 0;
  walk<RoutineId>(Starts, [&](RoutineId Id, auto &Way) {
    Digest = mix(Digest, Code[Id].Digest);
    const auto Meet = [&](const RoutineName &Name) {
      const std::optional<RoutineId> Named = Code.resolve(Id, Name);
      const bool IsFollowed = Named && Follows(Names, *Named);
      Digest = mix(Digest, IsFollowed ? Code[*Named].Digest
                           : Named    ? 1 + Code[*Named].hasBody()
                                      : 0);
      ++Names;
      if (IsFollowed)
        Way.follow(*Named);
    };
    llvm::for_each(Code.entry(Id).Callees, Meet);
    if (const std::optional<RoutineName> &Constructor =
            Code.entry(Id).Constructor)
      Meet(*Constructor);
  });
  return Digest;
}

std::optional<bool> CleanKernels::recall(const KernelVerdict &Planned) {
  const auto Known = Entries.find(keyOf(Planned));
  if (Known == Entries.end())
    return std::nullopt;
  const Entry &Old = Known->second;
  if (Old.Digest != digest(Planned, [&](unsigned Name, RoutineId) {
        return llvm::binary_search(Old.Followed, Name);
      }))
    return std::nullopt;
  Used.insert(Old.Key);
  return Old.IsJudged;
}

void CleanKernels::remember(const KernelVerdict &Clean) {
  RoutineSet Matter;
  for (const auto [Way, Launch] : llvm::zip(Clean.Routes, Clean.Launches)) {
    Matter.insert_range(Launch.Followed);
    Code.anyBelow(*Code.resolve(Way.back()), [&](InstructionRef Each) {
      if (Each.At == 0)
        Matter.insert(Each.In);
      return false;
    });
  }
  Entry New = {.Key = keyOf(Clean), .IsJudged = Clean.isJudged()};
  New.Digest = digest(Clean, [&](unsigned Name, RoutineId Named) {
    if (Matter.contains(Named))
      New.Followed.push_back(Name);
    return Matter.contains(Named);
  });
  Used.insert(New.Key);
  Entries[New.Key] = New;
}

} // namespace cudatidy::kernel
