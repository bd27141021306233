#include "tool/run/Stages.h"
#include <numeric>

namespace cudatidy {
namespace {

/// Indices of units, the heaviest first.
using Group = std::vector<size_t>;

class Planner {
public:
  Planner(llvm::ArrayRef<QueuedUnit> Units, size_t MinSharing,
          std::vector<Stage> &Stages)
      : Units(Units), MinSharing(MinSharing), Stages(Stages) {}

  /// Members agree on their flags and on their first Depth steps.
  void addBranch(const Group &Members, size_t Depth,
                 std::optional<size_t> Parent);

private:
  size_t add(const Stage &New);
  /// Empty past the unit's last step.
  llvm::StringRef stepOf(size_t Member, size_t Depth) const {
    const auto &Steps = Units[Member].Start.Steps;
    return Depth < Steps.size() ? Steps[Depth].Header : llvm::StringRef();
  }

  llvm::ArrayRef<QueuedUnit> Units;
  size_t MinSharing;
  std::vector<Stage> &Stages;
};

} // namespace

/// Keeps the order of the members, and of the groups by their first members.
template <class Key>
static std::vector<Group> groupBy(const Group &Members, auto KeyOf) {
  std::vector<Group> Groups;
  std::map<Key, size_t> Places;
  for (const size_t Member : Members) {
    const auto [Place, IsNew] =
        Places.try_emplace(KeyOf(Member), Groups.size());
    if (IsNew)
      Groups.emplace_back();
    Groups[Place->second].push_back(Member);
  }
  return Groups;
}

std::vector<std::string> QueuedUnit::identity(size_t Depth) const {
  std::vector<std::string> Identity = Source->Arguments;
  for (const Prefix::Step &Each : llvm::ArrayRef(Start.Steps).take_front(Depth))
    Identity.push_back(Each.Header);
  return Identity;
}

size_t Planner::add(const Stage &New) {
  if (New.Parent)
    Stages[*New.Parent].Children.push_back(Stages.size());
  Stages.push_back(New);
  return Stages.size() - 1;
}

void Planner::addBranch(const Group &Members, size_t Depth,
                        std::optional<size_t> Parent) {
  const size_t First = Members.front();
  const QueuedUnit &Leader = Units[First];
  const bool MeetsPreamble =
      Leader.From ? !Parent : Leader.StoredSteps >= std::max<size_t>(Depth, 1);
  if ((Members.size() < MinSharing && !MeetsPreamble) ||
      (Parent && stepOf(First, Depth - 1).empty())) {
    for (const size_t Member : Members)
      add({.Parent = Parent, .Member = Member});
    return;
  }
  const auto Agrees = [&](size_t Member) {
    return stepOf(Member, Depth) == stepOf(First, Depth) &&
           Units[Member].StoredSteps != Depth;
  };
  // The forced includes have a snapshot of their own, which outlasts an error
  // or an edit in the project's headers.
  while (Parent && !stepOf(First, Depth).empty() &&
         llvm::all_of(Members, Agrees))
    ++Depth;
  const size_t Snapshot =
      add({.Parent = Parent, .Member = First, .Depth = Depth});
  for (const Group &Branch : groupBy<llvm::StringRef>(
           Members, [&](size_t Member) { return stepOf(Member, Depth); }))
    addBranch(Branch, Depth + 1, Snapshot);
}

void planStages(llvm::ArrayRef<QueuedUnit> Units, size_t First,
                size_t MinSharing, std::vector<Stage> &Stages) {
  Group All(Units.size() - First);
  std::iota(All.begin(), All.end(), First);
  llvm::sort(All, [&](size_t A, size_t B) {
    return std::pair(Units[A].Start.Weight, B) >
           std::pair(Units[B].Start.Weight, A);
  });
  Planner Plan(Units, MinSharing, Stages);
  using Origin = std::pair<std::vector<std::string>, std::string>;
  const auto OriginOf = [&](size_t Member) {
    return Origin(Units[Member].Source->Arguments,
                  Units[Member].From ? Units[Member].From->Key : "");
  };
  for (const Group &Alike : groupBy<Origin>(All, OriginOf)) {
    const StoredPreamble *From = Units[Alike.front()].From.get();
    Plan.addBranch(Alike, From ? From->Record.Steps.size() : 0, std::nullopt);
  }
}

} // namespace cudatidy
