#include "tool/report/Groups.h"
#include "tool/support/Console.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

using namespace llvm;

namespace cudatidy {

std::string Group::message() const {
  return Members.size() == 1 ? first().Message
                             : formatv("{0} ({1} findings with one cause)",
                                       first().Message, Members.size())
                                   .str();
}

std::vector<Note>
Group::notes(function_ref<std::string(StringRef)> Show) const {
  constexpr size_t Named = 3;
  std::vector<Note> Notes = first().Notes;
  const ArrayRef Others = ArrayRef(Members).drop_front();
  if (Others.empty())
    return Notes;
  std::string Text = "one edit here mends them all; the others are at ";
  ListSeparator Comma;
  for (const Diagnostic *Item : Others.take_front(Named))
    Text += formatv("{0}{1}:{2}", StringRef(Comma), Show(Item->Loc.File.str()),
                    Item->Loc.Line);
  if (Others.size() > Named)
    Text += formatv(" and {0} more places", Others.size() - Named);
  Notes.insert(Notes.begin(), {first().Cause, Text});
  return Notes;
}

std::vector<const IdentifiedDiagnostic *>
worstFirst(ArrayRef<IdentifiedDiagnostic> Findings) {
  std::vector<const IdentifiedDiagnostic *> Sorted;
  append_range(Sorted, make_pointer_range(Findings));
  stable_sort(Sorted, [](const Diagnostic *A, const Diagnostic *B) {
    return A->Level > B->Level;
  });
  return Sorted;
}

std::vector<Group> groupByCause(ArrayRef<IdentifiedDiagnostic> Findings) {
  std::vector<Group> Groups;
  std::map<std::tuple<Check, FindingKind, Location>, size_t> Indices;
  for (const IdentifiedDiagnostic *Item : worstFirst(Findings)) {
    const size_t Index =
        Item->Cause.isValid()
            ? Indices
                  .try_emplace({Item->Id, Item->Kind, Item->Cause},
                               Groups.size())
                  .first->second
            : Groups.size();
    if (Index == Groups.size())
      Groups.emplace_back();
    Groups[Index].Members.push_back(Item);
  }
  return Groups;
}

template <class Key>
static std::vector<std::pair<Key, size_t>>
mostFirst(const std::map<Key, size_t> &Counts) {
  std::vector<std::pair<Key, size_t>> Sorted(Counts.begin(), Counts.end());
  stable_sort(Sorted,
              [](const auto &A, const auto &B) { return A.second > B.second; });
  return Sorted;
}

Tally::Tally(ArrayRef<IdentifiedDiagnostic> Findings) {
  std::map<Check, size_t> Checks;
  std::map<Symbol, size_t> Files;
  for (const Diagnostic &Item : Findings) {
    ++ByLevel[size_t(Item.Level)];
    ++Checks[Item.Id];
    ++Files[Item.Loc.File];
  }
  ByCheck = mostFirst(Checks);
  ByFile = mostFirst(Files);
}

std::string Tally::levels() const {
  return join_items(", ", counted(at(Severity::Error), "error"),
                    counted(at(Severity::Warning), "warning"),
                    counted(at(Severity::Note), "note"));
}

} // namespace cudatidy
