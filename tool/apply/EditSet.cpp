#include "tool/apply/EditSet.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cudatidy {

static bool collide(const Edit &First, const Edit &Second) {
  return First.Offset == Second.Offset ||
         First.Offset + First.Length > Second.Offset;
}

bool EditSet::conflictsWith(const Edit &Change) const {
  const auto File = Files.find(Change.File);
  if (File == Files.end() || File->second.contains(Change))
    return false;
  const FileEdits &Edits = File->second;
  const auto Next = Edits.lower_bound(Change);
  return (Next != Edits.end() && collide(Change, *Next)) ||
         (Next != Edits.begin() && collide(*std::prev(Next), Change));
}

bool EditSet::add(const Fix &Remedy) {
  if (const auto Known = NewHeaders.find(Remedy.NewHeader);
      Known != NewHeaders.end() && Known->second != Remedy.NewHeaderText)
    return false;
  if (any_of(Remedy.Edits,
             [&](const Edit &Change) { return conflictsWith(Change); }))
    return false;
  for (const Edit &Change : Remedy.Edits)
    Files[Change.File].insert(Change);
  if (!Remedy.NewHeader.empty())
    NewHeaders.emplace(Remedy.NewHeader, Remedy.NewHeaderText);
  return true;
}

std::string applyEdits(StringRef Text, const EditSet::FileEdits &Edits) {
  std::string Result;
  size_t Done = 0;
  for (const Edit &Change : Edits) {
    Result += Text.slice(Done, Change.Offset);
    Result += Change.Text;
    Done = Change.Offset + Change.Length;
  }
  Result += Text.substr(Done);
  return Result;
}

} // namespace cudatidy
